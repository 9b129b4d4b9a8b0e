import pytest
from PIL import Image, ImageChops

from hitbox.core.actions import SAYS_ABSENT
from hitbox.core.errors import RequestError
from hitbox.models.backends.base import Reply
from hitbox.models.frames.view import View
from hitbox.running.conditions.seeker import (
    NO_PLAN,
    NOT_FOUND,
    Seeker,
    centrality,
    dilate,
    suppress,
)
from hitbox.running.conditions.seeker.planner import outlined, read_plan, read_verdict
from support.trials import ITEM, attempt, model

SCREEN = (0, 0, 3840, 2160)
LEFT, RIGHT = (0, 116, 1280, 884), (2360, 1116, 3640, 1884)
PLAN = "It is the <element>disk icon</element>, by <neighbor>Open</neighbor> in <area>Tools</area>."
TARGET, ABSENT = '{"verdict": "target"}', '{"verdict": "absent"}'
ELSEWHERE = 'A bin. {"verdict": "elsewhere", "instruction": "the \\"Save\\" icon"}'
# Three votes at the right, and the direct click at the left.
VOTES = ["(500, 500)", "(3000, 1500)", "(3000, 1500)", "(3000, 1500)"]


def search(grounder, planner, condition="seeker"):
    return attempt(condition, model(grounder, prompt="{image}{instruction}"), model(planner))


@pytest.mark.parametrize(
    ("vote", "score"), [((50, 20), 1), ((0, 20), 0.2494), ((100, 40), 0.0622), ((101, 20), 0)]
)
def test_a_vote_counts_by_how_central_it_is(vote, score):
    assert centrality((0, 0, 100, 40), vote, 0.3) == pytest.approx(score, abs=5e-5)


@pytest.mark.parametrize(
    ("box", "patches"),
    [
        ((1900, 1060, 1940, 1100), [(1280, 696, 2560, 1464)]),
        ((400, 1000, 3600, 1100), [(400, 666, 2000, 1434), (2000, 666, 3600, 1434)]),
        ((100, 1060, 140, 1100), [(0, 696, 1280, 1464)]),
        ((3840, 2160, 3840, 2160), [(2560, 1392, 3840, 2160)]),
        ((100, 100, 1600, 700), [(100, 100, 1600, 700)]),
        ((1920, 0, 1920, 2000), [(1280, 0, 2560, 1000), (1280, 1000, 2560, 2000)]),
    ],
)
def test_dilation(box, patches):
    assert dilate(box, SCREEN, (1280, 768), 2.5) == patches


def test_suppression_drops_an_overlap_of_a_half():
    best, half, less = (0, 0, 90, 10), (30, 0, 120, 10), (31, 0, 121, 10)
    assert suppress([best, half, less], 0.5) == [best, less]


def test_patches_are_scored_before_they_are_suppressed_and_ties_keep_their_order():
    points = [(x, 1000, x, 1000) for x in (900, 1000, 1100)]
    assert Seeker().patches(points, SCREEN) == [(360, 616, 1640, 1384)]
    assert Seeker(scoring=False).patches(points, SCREEN) == [(260, 616, 1540, 1384)]


def test_the_view_is_never_its_own_patch():
    assert Seeker().patches([SCREEN], SCREEN) == []


def test_a_whole_search():
    answer, trial = search([*VOTES, "(10, 20)"], [PLAN, TARGET])
    assert answer.point == (2370, 1136)
    assert [(step.role, step.region) for step in trial.steps] == [
        ("plan", SCREEN),
        *[("ground", SCREEN)] * 4,
        ("ground", RIGHT),
        ("check", RIGHT),
    ]
    asked = [step.prompt.removeprefix("<image>") for step in trial.steps[1:6]]
    assert asked == ["save", "disk icon", "Tools", "Open", "save"]
    assert all(step.note for step in trial.steps)


@pytest.mark.parametrize(
    ("first_leaf", "checks"),
    [
        (["(10, 20)"], [ABSENT]),
        (["(10, 20)"], ["Purple monkey dishwasher."]),
        (["(10, 20)"], ['{"verdict": "elsewhere"}']),
        (["(10, 20)", "I cannot."], [ELSEWHERE]),
        (["I cannot."], []),
        (["(5000, 20)"], []),
    ],
)
def test_a_leaf_that_fails_leaves_the_next_to_be_searched(first_leaf, checks):
    answer, trial = search([*VOTES, *first_leaf, "(1, 2)"], [PLAN, *checks, TARGET])
    assert (answer.point, trial.steps[-1].region) == ((1, 118), LEFT)


def test_a_second_try_is_accepted_unchecked():
    answer, trial = search([*VOTES, "(10, 20)", "(30, 40)"], [PLAN, ELSEWHERE])
    assert answer.point == (2390, 1156)
    assert trial.steps[-1].prompt == '<image>the "Save" icon'


def test_if_every_branch_fails_there_is_no_click():
    answer, _ = search([*VOTES, "(1, 2)", "(1, 2)"], [PLAN, ABSENT, ABSENT])
    assert (answer.point, answer.reason) == (None, NOT_FOUND)


@pytest.mark.parametrize(
    ("plan", "reason", "note"),
    [
        ("Purple monkey dishwasher.", NO_PLAN, "unreadable"),
        (Reply(text="It is the <elem", stop="length"), NO_PLAN, "raise seeker:tokens"),
        ("This is a spreadsheet. <absent/>", SAYS_ABSENT, "not in this view"),
    ],
)
def test_a_plan_that_names_nothing_ends_its_branch(plan, reason, note):
    answer, trial = search([], [plan])
    assert (answer.point, answer.reason) == (None, reason)
    assert note in trial.steps[0].note


def test_nonsense_deeper_down_fails_only_that_branch():
    large = "[2000, 1000, 3800, 2100]"
    answer, trial = search(["(500, 500)", large, large, large, "(1, 2)"], [PLAN, "Eh?", TARGET])
    assert answer.point == (1, 118)
    assert (trial.steps[5].region, trial.steps[5].reply) == ((2000, 1000, 3800, 2100), "Eh?")


def nearly_everything(view, prompt):
    return f"[0, 0, {view.size[0] - 10}, {view.size[1] - 10}]"


def agrees(view, prompt):
    return TARGET if view.paints else PLAN


@pytest.mark.parametrize(("condition", "plans"), [("seeker", 3), ("seeker:depth=1", 1)])
def test_depth_ends_the_recursion(condition, plans):
    answer, trial = search(nearly_everything, agrees, condition)
    assert answer.point
    assert [step.role for step in trial.steps].count("plan") == plans


def test_a_screen_that_is_a_leaf_needs_no_plan():
    _, trial = search(["(1, 2)"], [TARGET], "seeker:width=3840:height=2160")
    assert [step.role for step in trial.steps] == ["ground", "check"]


def test_calls_are_bounded_however_much_the_planner_names():
    def scattered(view, prompt):
        x = int(prompt.after_image.replace("save", "0")) * 70
        return f"[{x}, {x / 3}, {x + 1400}, {x / 3 + 800}]"

    def never_satisfied(view, prompt):
        return ABSENT if view.paints else "".join(f"<area>{n}</area>" for n in range(500))

    answer, trial = search(scattered, never_satisfied, "seeker:calls=20")
    assert len(trial.steps) == Seeker(calls=20).most_calls == 20
    assert answer.reason == "the search used all its 20 calls: raise seeker:calls"
    assert [step.role for step in trial.steps[:15]] == ["plan", *["ground"] * 13, "plan"]


def test_without_recursion_the_first_decision_stands():
    answer, trial = search(nearly_everything, [PLAN], "seeker:recursion=false")
    assert answer.point == (1910, 1070)
    assert [step.role for step in trial.steps] == ["plan", *["ground"] * 5]


def test_without_neighbours_none_is_asked_for_or_grounded():
    _, trial = search([*VOTES[:3], "(1, 2)"], [PLAN, TARGET], "seeker:neighbours=false")
    assert "neighbour" not in trial.steps[0].prompt
    assert not any("Open" in step.prompt for step in trial.steps)


def test_the_planner_gets_none_of_its_cards_words_for_clicking():
    prompts = []
    planner = model(lambda _, prompt: prompts.append(prompt) or "", system="Click.", prefill="(")
    attempt("seeker", model([]), planner)
    assert (prompts[0].system, prompts[0].prefill, prompts[0].max_tokens) == (None, None, 2048)


def test_a_failed_request_to_the_planner_is_no_miss():
    def refuses(view, prompt):
        raise RequestError("HTTP 400")

    with pytest.raises(RequestError):
        search([], refuses)


def test_plans_and_verdicts_as_planners_write_them():
    plan = "<think><area>x</area></think><AREA>File > Save\n as</AREA> <area>File > Save as</area>"
    assert read_plan(plan, neighbours=True) == (["File > Save as"], False)
    assert read_verdict(f"Not {ABSENT}, but:\n```json\n{{'verdict': 'Target'}}```")[0] == "target"
    assert read_verdict('{"verdict": "elsewhere", "instruction": "\\ud800"}')[0] is None


@pytest.mark.parametrize(
    ("box", "outline"),
    [
        ((300, 200, 400, 260), (295, 195, 405, 265)),
        ((300, 200, 300, 200), (276, 176, 324, 224)),
        ((100, 100, 100, 100), (100, 100, 124, 124)),
    ],
)
def test_the_check_shows_a_box_or_a_point_within_the_view(box, outline):
    view = outlined(View.of(None, ITEM.size).cropped((100, 100, 900, 600)), box)
    white = Image.new("RGB", (900, 600), "white")
    painted = view.paints[0](white.copy())
    assert ImageChops.difference(painted, white).getbbox() == outline
    assert painted.getpixel((outline[0] + 4, outline[1] + 4)) == (255, 0, 0)
