import cProfile
import json
import math
import pstats
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hitbox import parse_click
from hitbox.models.replies import says_absent
from hitbox.models.replies.cases import bundled_files, load_cases
from support import hard_replies
from support.command import read_lines
from support.replies import CLICKS, HOSTILE, NO_CLICKS

SCREEN = (1920, 1080)


def of_each_kind(replies):
    return [
        pytest.param(reply, id=f"{kind}-{number}")
        for kind in replies
        for number, reply in enumerate(replies[kind])
    ]


def test_the_bundled_replies_give_their_clicks():
    cases = [case for path in bundled_files() for case in load_cases(path)]
    assert len({case.id for case in cases}) == 246
    for case in (case for case in cases if case.action == "click"):
        click = parse_click(case.reply, case.size, case.space, case.order)
        assert click == (case.expect and pytest.approx(case.expect)), case.id


@pytest.mark.parametrize("reply", of_each_kind(CLICKS | hard_replies.CLICKS))
def test_a_fresh_reply_gives_its_click(reply):
    assert parse_click(reply, SCREEN) == (640, 360)


@pytest.mark.parametrize(
    "call",
    [
        "NAME(640, 360)",
        "NAME(x=640, y=360)\ntime.sleep(1)",
        "Action: NAME(start_box='(640,360)')",
        '{"action": "NAME", "point": [640, 360]}',
        '{"name": "NAME", "arguments": {"position": [640, 360], "confidence": 0.9, "step": 1}}',
        '{"name": "NAME", "arguments": {"x1": 600, "y1": 350, "x2": 680, "y2": 370}}',
    ],
)
def test_a_place_is_a_click_under_any_name_but_that_of_another_act(call):
    for name in ("tap_at", "interact", "gui", "activate_element", "input_tap", "klick"):
        assert parse_click(call.replace("NAME", name), SCREEN) == (640, 360), name
    for name in ("scroll_at", "image_zoom_in_tool", "left_click_drag", "input_text"):
        assert parse_click(call.replace("NAME", name), SCREEN) is None, name


@pytest.mark.parametrize("thought", hard_replies.THOUGHTS)
def test_a_click_in_any_familys_thinking_tags_is_no_answer(thought):
    thought = thought.format("Maybe click(100, 700).")
    assert parse_click(f"{thought}It is at (640, 360).", SCREEN) == (640, 360)
    assert parse_click(f"{thought}I cannot find it.", SCREEN) is None


@pytest.mark.parametrize("reply", of_each_kind(NO_CLICKS))
def test_a_fresh_reply_gives_no_click(reply):
    assert parse_click(reply, SCREEN) is None


@pytest.mark.parametrize(
    ("reply", "size", "convention", "click"),
    [
        ("(250, 500)", (800, 600), ["thousand"], (200, 300)),
        ("(100,200),(300,400)", SCREEN, ["thousand"], (384, 324)),
        ("[[100, 200, 300, 400]]", SCREEN, ["thousand"], (384, 324)),
        ("[[100, 200, 300, 400]", SCREEN, ["thousand"], (384, 324)),
        ("(0.625, 0.25)", SCREEN, ["unit"], (1200, 270)),
        ("(.625, .25)", SCREEN, ["Unit"], (1200, 270)),
        ("(999, 333)", SCREEN, [999], (1920, 360)),
        ("(333, 999)", SCREEN, ["999", "YX"], (1920, 360)),
        ("click(1,204, 97)", SCREEN, [], (1204, 97)),
        ("(1920, 1080)", SCREEN, [], (1920, 1080)),
        ("It is at (0, 0).", SCREEN, [], (0, 0)),
        ("window(0,0),(1920,1080)", SCREEN, [], (960, 540)),
    ],
)
def test_the_declared_convention_decides(reply, size, convention, click):
    assert parse_click(reply, size, *convention) == pytest.approx(click)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"space": "pixels"}, "unknown space 'pixels': did you mean 'pixel'"),
        ({"space": 0}, "A grid is a number from 1"),
        ({"space": math.nan}, "unknown space 'nan'"),
        ({"space": True}, "unknown space 'true'"),
        ({"order": "x"}, "unknown order 'x': choose from xy, yx"),
        ({"size": (0, 600)}, "no image size"),
    ],
)
def test_a_bad_convention_is_refused_whatever_the_reply(arguments, message):
    with pytest.raises(ValueError, match=message):
        parse_click("", **{"size": SCREEN, **arguments})


@pytest.mark.parametrize(
    ("reply", "absent"),
    [
        ("NOT_FOUND", True),
        ("**NOT\\_FOUND**", True),
        ("Not found.", True),
        ('{"label": "NOT_FOUND"}', True),
        ("<think>Maybe (1, 2).</think>NOT_FOUND", True),
        ("Home is at (40, 96), with none above it, so NOT_FOUND.", True),
        ("click(1, 2)\nNo, that is Undo.\nAnswer: NOT_FOUND", True),
        ("<think>Should I say NOT_FOUND?</think>(1, 2)", False),
        ("No need for NOT_FOUND: it is at (1, 2).", False),
        ("click(1, 2)\nOtherwise I would have said NOT_FOUND.", False),
        ("(50, 50)", False),
        ("please wait", False),
        ("", False),
    ],
)
def test_absence_is_the_answer_or_it_does_not_count(reply, absent):
    assert says_absent(reply, "NOT_FOUND") is absent


def test_the_word_for_absence_is_a_whole_word():
    assert says_absent("None.", "none")
    assert not says_absent("Nonetheless, look left.", "none")


def test_real_replies_of_mai_ui_give_their_stored_points(reference_data):
    served = read_lines(reference_data / "mai-ui-8b/server.jsonl")
    local = json.loads((reference_data / "mai-ui-8b/local.json").read_bytes())["details"]
    sizes = {record["id"]: record["img_size"] for record in served}
    assert len(served + local) == 3162
    for record in served + local:
        click = parse_click(record["raw_response"], sizes[record["id"]], "thousand")
        assert click == pytest.approx(record["pred"]), record["id"]


def test_real_replies_of_claude_give_their_stored_points(reference_data):
    records = read_lines(reference_data / "gui-primitives/claude-opus-4-7/diagnostic.jsonl")
    assert len(records) == 196
    for record in records:
        click = parse_click(record["raw_text"], record["meta"]["image_wh"])
        scale = record["meta"].get("rescaled_anthropic", 1)  # the release's own factor
        assert (click and [side * scale for side in click]) == (
            record["pred_xy"] and pytest.approx(record["pred_xy"])
        )


FRAGMENTS = st.sampled_from([*HOSTILE, *")]}<>.,:=-\n\"'e", "y=", "1e308", "answer: ", "x1"])
FORMS = ["click({}, {})", "[{}, {}]", '{{"x": {}, "y": {}}}', "<point>{} {}</point>", "x={}, y={}"]
NUMBERS = st.integers(-9999, 9999) | st.floats(-9999, 9999)
PROSE = st.text("abcdefg ,.\n", max_size=80)


@given(st.text() | st.lists(FRAGMENTS, max_size=30).map("".join))
def test_any_text_gives_a_finite_click_or_none(reply):
    click = parse_click(reply, SCREEN, "unit")
    assert click is None or all(map(math.isfinite, click))


@given(st.sampled_from(FORMS), NUMBERS, NUMBERS, PROSE, st.lists(FRAGMENTS, max_size=9))
def test_a_click_survives_any_reasoning_before_it(form, x, y, prose, thought):
    thought = "".join(thought).replace("think>", "")
    reply = f"<think>{thought}</think>{prose}\n{form.format(x, y)}"
    assert parse_click(reply, SCREEN) == pytest.approx((x, y))


@given(st.sampled_from(FORMS[:4]), st.integers(10, 999), st.integers(10, 999), st.data())
def test_a_reply_that_breaks_off_gives_no_other_click(form, x, y, data):
    reply = form.format(x, y)
    cut = data.draw(st.integers(0, len(reply)))
    assert parse_click(reply[:cut], SCREEN) in (None, (x, y))


@pytest.mark.parametrize("unit", HOSTILE, ids=ascii)
def test_work_grows_no_faster_than_the_reply(unit):
    """This counts calls. The benchmarks time what goes on inside the patterns."""

    def calls(repeats):
        with cProfile.Profile() as profile:
            parse_click(unit * repeats, SCREEN)
        return pstats.Stats(profile).total_calls

    assert calls(2000) <= 11 * calls(200)


def test_importing_the_parser_loads_no_library():
    code = "import sys, hitbox; print(*{'numpy', 'PIL', 'msgspec', 'pytest'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
