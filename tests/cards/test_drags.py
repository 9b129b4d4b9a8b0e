"""Cards ask for drags and offer refusals, through the real SDKs, to stand-ins for their models."""

import json
import re

import msgspec
import pytest
from PIL import Image

from hitbox import UsageError, evaluate, from_function, load_run
from hitbox.core.geometry import whole
from hitbox.datasets.catalog import load_datasets
from hitbox.datasets.item import Item
from hitbox.datasets.manifest import write_dataset
from hitbox.models.cards.loading import bundled_cards, load_card
from hitbox.models.cards.prompts import write_prompt
from hitbox.models.replies.answers import HALF_A_DRAG, read_reply
from hitbox.running.dry_run import dry_run_lines
from hitbox.running.options import Options
from hitbox.running.rescore import rescore
from hitbox.running.setup import prepare
from hitbox.runs.folder import read_run
from support import publishers
from support.agents import Agent, family_of, right_path, tool_call
from support.command import hitbox
from support.server import Server, completion
from support.services import KEY, refuse

CARDS = {name: load_card(name) for name in bundled_cards()}
DRAGGERS = [name for name, card in CARDS.items() if family_of(card.model)]
ONE_OF_EACH_FORM = {CARDS[name].drag_answer: name for name in DRAGGERS}.values()
SIZE = (320, 200)
A, B, C = (20, 120, 50, 150), (240, 30, 270, 60), (150, 150, 180, 180)
ITEMS = {
    "press": {"target": A},
    "move": {"action": "drag", "target": A, "to": B},
    "mark": {"action": "drag", "target": B, "to": C, "ordered": False},
    "press-nothing": {"target": None},
    "move-nothing": {"action": "drag", "target": None},
}
OFFER = "If nothing on the screen fits"


def write(folder, offer_refusal=True):
    folder.mkdir()
    Image.new("RGB", SIZE, "white").save(folder / "a.png")
    items = [
        Item(id=name, screenshot="a.png", size=SIZE, instruction=f"Do <{name}>", **labels)
        for name, labels in ITEMS.items()
    ]
    write_dataset(folder, folder.name, "1", items, offer_refusal=offer_refusal)
    return next(load_datasets([str(folder)]))


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    return write(tmp_path_factory.mktemp("data") / "small")


@pytest.fixture(scope="module")
def server():
    with Server() as server:
        yield server


@pytest.fixture
def run(server, small, monkeypatch):
    monkeypatch.setenv("TEST_KEY", KEY)

    def run(spec, model=None, dataset=None, **options):
        server.model = model or Agent(load_card(spec).model, small)
        server.requests.clear()
        spec += ",api_key_env=TEST_KEY,retries=0,processor=null"
        return evaluate(spec, dataset or small.root, base_url=server.url, **options)

    return run


def only(*names):
    return lambda item: item.id in names


@pytest.fixture(scope="module")
def sample():
    """Takes one item of each kind from the bundled `actions`."""
    dataset = next(load_datasets(["actions"]))
    smallest_last = sorted(dataset.items, key=lambda item: (item.size, item.screenshot))[::-1]
    kinds = {(item.action, item.ordered, item.target is None): item for item in smallest_last}
    return dataset, list(kinds.values())


@pytest.mark.parametrize(
    ("name", "swapped"),
    [*((name, False) for name in DRAGGERS), *((name, True) for name in ONE_OF_EACH_FORM)],
)
def test_right_answers_all_hit_and_swapped_ends_lose_the_ordered_items(run, sample, name, swapped):
    dataset, items = sample
    agent = Agent(CARDS[name].model, dataset, swaps_ends=swapped)

    result = run(name, agent, "actions", select=items.__contains__)

    lost = {item.id for item in items if swapped and item.to and item.ordered}
    assert {row.item for row in result.rows if row.outcome != "hit"} == lost
    assert result.accuracy == pytest.approx(1 - len(lost) / len(items))
    assert all("the wrong way round" in row.reason for row in result.rows if row.item in lost)


@pytest.mark.parametrize("name", CARDS)
def test_a_card_can_drag_if_its_family_can_and_its_form_is_read_back(name):
    card = CARDS[name]
    assert card.can_drag == (card.drag_answer is not None) == (name in DRAGGERS)
    if card.can_drag:
        reply = card.drag_answer
        for key, number in {"x": 100, "y": 200, "x2": 300, "y2": 400}.items():
            reply = reply.replace(f"{{{key}}}", str(number))
        in_pixels = msgspec.structs.replace(card, space="pixel")
        answer = read_reply(in_pixels, reply, "end", whole(SIZE), SIZE, None, action="drag")
        assert answer.action.path == ((100, 200), (300, 400))


@pytest.mark.parametrize("name", ["gpt-4o", "gpt-6-luna", "claude-opus-5-5", "qwen3vl", "opencua"])
def test_a_path_keeps_every_point(run, small, name):
    class Winding(Agent):
        def path(self, image, text):
            start, end = super().path(image, text)
            return [start, [start[0], end[1]], end]

    (row,) = run(name, Winding(CARDS[name].model, small), select=only("move")).rows

    assert (row.outcome, len(row.path)) == ("hit", 3)
    assert row.path[1] == pytest.approx((35, 45), abs=1)


def test_two_structured_tool_calls_are_one_drag(run):
    steps = [("mouse_move", [35, 135]), ("left_click_drag", [255, 45])]
    arguments = (json.dumps({"action": act, "coordinate": at}) for act, at in steps)
    calls = [{"function": {"name": "computer_use", "arguments": each}} for each in arguments]

    def model(request):
        return completion(None, "tool_calls", tool_calls=calls)

    assert run("qwen25vl,resize=null", model, select=only("move")).accuracy == 1


@pytest.mark.parametrize("name", ["qwen3vl", "opencua"])
def test_a_model_that_stops_after_the_first_of_two_calls_goes_on(run, small, tmp_path, name):
    agent, folder = Agent(CARDS[name].model, small), tmp_path / "run"

    def one_call_in_a_turn(request):
        whole = agent.reply(request.image, request.text)
        half = max(whole.rfind("<tool_call>"), whole.rfind("pyautogui"))
        goes_on = request.body["messages"][-1]["role"] == "assistant"
        return whole[half:] if goes_on else f"<think>Hm.</think>{whole[:half]}"

    rows = run(name, one_call_in_a_turn, select=only("move", "mark"), report_dir=folder).rows

    assert [(row.outcome, row.calls) for row in rows] == [("hit", 2)] * 2
    assert rescore(read_run(folder), tmp_path / "new", {}).rows == rows


@pytest.mark.parametrize("name", ["qwen3vl", "gpt-4o"])
def test_drags_under_neutral_changes_hit_resume_and_rescore(run, server, small, tmp_path, name):
    agent, folder = Agent(CARDS[name].model, small), tmp_path / "run"
    options = {"condition": "border:px=40,scale,jpeg", "report_dir": folder}

    def model(request):
        width, height = request.image.size
        if request.image.getpixel((0, 0)) != (0, 0, 0):
            return agent(request)
        across, down = (1000, 1000) if name == "qwen3vl" else (width, height)
        (item,) = (item for item in small.items if item.instruction in request.text)
        path = [[(x + 40) / 400 * across, (y + 40) / 280 * down] for x, y in right_path(item)]
        return agent.family.drag(*path) if item.to else agent.family.refusal

    def failing(request):
        return refuse(400, "no") if "<move>" in request.text else model(request)

    select = only("move", "mark", "move-nothing")
    assert run(name, failing, select=select, **options).withheld
    rows = run(name, model, select=select, resume=True, **options).rows

    assert all("<move>" in request.text for request in server.requests)
    assert [row.outcome for row in rows] == ["hit"] * 12
    assert rescore(read_run(folder), tmp_path / "new", {}).rows == rows


def test_a_dry_run_counts_the_scaled_image_and_a_second_call(small):
    def bill(spec, *conditions):
        setup = prepare(Options(models=[spec], datasets=[small], conditions=conditions))
        return " ".join(dry_run_lines(setup, setup.cases[-5:]))

    def tokens(*conditions):
        return int(
            re.search(r"about (\S+) tokens", bill("gpt-4o", *conditions))[1].replace(",", "")
        )

    assert tokens("scale:factor=2") - tokens() == 5 * 170  # one more tile for each item
    assert "5 rows from at most 8 calls" in bill("qwen3vl")


def at(kind, *point):
    return {"type": kind, "coordinate": list(point)}


DOWN, UP, END = {"type": "left_mouse_down"}, {"type": "left_mouse_up"}, (255, 45)
ONLY_A_CLICK = "clicked (35, 135), but the item asks for a drag"


@pytest.mark.parametrize("name", ["claude-opus-5-5", "claude-sonnet-4-6"])
@pytest.mark.parametrize(
    ("turns", "reason"),
    [
        ([[at("mouse_move", 35, 135)], [at("left_click_drag", *END)]], None),
        (
            [[at("left_click", 35, 135)], [{"type": "screenshot"}, at("left_click_drag", *END)]],
            None,
        ),
        ([[at("mouse_move", 35, 135)], [DOWN], [at("mouse_move", *END)], [UP]], None),
        ([[at("left_click_drag", *END)]], HALF_A_DRAG),
        ([[DOWN, at("mouse_move", *END), UP]], HALF_A_DRAG),
        ([[at("left_click", 35, 135)], ["Done, from (1, 2) to (3, 4)."]], ONLY_A_CLICK),
        ([[at("left_click", 35, 135)], [at("left_click", *END)]], ONLY_A_CLICK),
        ([[at("mouse_move", 35, 135), DOWN, UP]], ONLY_A_CLICK),
    ],
)
def test_a_drag_may_take_several_turns_of_a_computer_tool(run, small, name, turns, reason):
    agent = Agent(CARDS[name].model, small)
    agent.turn = lambda talk: turns[len(talk.results)]

    (row,) = run(name, agent, select=only("move")).rows

    assert row.reason == reason


@pytest.mark.parametrize("spec", ["uground", "holo2", "molmo"])
def test_a_model_that_only_points_is_refused_before_any_request(run, server, spec):
    with pytest.raises(UsageError, match=f'{spec} cannot drag.* 3 drag items.*-m "not drag"'):
        run(spec, publishers.answer)
    assert not server.requests


@pytest.mark.parametrize("spec", ["ocr", "backend=ocr,model=rapidocr"])
def test_the_baseline_is_refused_too(small, spec):
    with pytest.raises(UsageError, match="cannot drag"):
        evaluate(spec, small.root)


def test_the_way_out_selects_only_clicks(small, tmp_path):
    options = ("run", "--model=uground", f"--dataset={small.root}", "--dry-run")
    refused, clicks = (hitbox(*options, *more, cwd=tmp_path) for more in ([], ["-m", "not drag"]))

    assert (refused.code, "cannot drag" in refused.output) == (4, True)
    assert (clicks.code, "uground: 2 rows" in clicks.output) == (0, True)
    assert OFFER in clicks.output


@pytest.mark.parametrize(
    ("spec", "asks"),
    [
        ("backend=openai,model=m", "drag(x1, y1, x2, y2)"),
        ("backend=openai,model=m,prompt={instruction}", None),
        ("backend=openai,model=m,prompt={instruction},drag_prompt=Pull {instruction}", "Pull it"),
        ("qwen3vl,system=Mine", "Mine"),
        ("qwen3vl,drag_prompt=null", None),
        ("gpt-4o,prompt=In thousandths: {instruction},space=thousand", None),
    ],
)
def test_a_users_card_drags_if_it_is_known_how_to_ask(spec, asks):
    card = load_card(spec)
    assert card.can_drag == bool(asks)
    assert not asks or asks in write_prompt(card, "it", SIZE, action="drag").text


def test_the_papers_prompt_has_a_drag_for_those_that_can(run):
    assert run("gpt-4o", prompt="paper").accuracy == 1
    assert not load_card("uground", prompt="paper").can_drag


@pytest.mark.parametrize(
    ("key", "message"),
    [
        ("drag_prompt=Drag it", "the drag_prompt has no {instruction}"),
        ("drag_answer=drag({x1} {y1} {x2} {y2})", "drag_answer must hold {x} and {y}"),
    ],
)
def test_a_bad_key_is_explained(key, message):
    with pytest.raises(UsageError, match=message):
        load_card(f"gpt-4o,{key}")


def test_a_function_gets_the_bare_instruction_and_returns_points(small):
    paths = {item.instruction: right_path(item) for item in small.items}

    def model(image, instruction):
        path = paths[instruction]
        return path[0] if len(path) == 1 else path

    assert evaluate(model, small.root).accuracy == 1
    (row,) = evaluate(lambda *_: (35, 135, 255, 45), small.root, select=only("move")).rows
    assert row.reason == "clicked (145, 90), but the item asks for a drag"


def test_each_dataset_decides_the_offer_for_all_its_items(run, small, tmp_path):
    silent = write(tmp_path / "silent", offer_refusal=False)

    def offers(spec, **options):
        result = run(spec, dataset=[small.root, silent.root], **options)
        found = {(row.dataset, row.prompt.count(OFFER)) for row in result.rows}
        return sorted(found), "offers no way to" in str(result)

    assert offers("gpt-4o") == ([("silent", 0), ("small", 1)], True)
    assert offers("gpt-4o", select=only("press"))[0] == [("silent", 0), ("small", 1)]
    assert offers("gpt-4o,offer_refusal=true") == ([("silent", 1), ("small", 1)], False)
    assert offers("gpt-4o,offer_refusal=false") == ([("silent", 0), ("small", 0)], True)
    assert offers("ui-venus") == ([("silent", 0), ("small", 0)], False)
    assert "offers no way to" not in str(run("gpt-4o"))


def test_a_function_with_a_prompt_is_offered_the_refusal(small):
    model = from_function(lambda image, text: text, prompt="Find {instruction}")
    assert all(OFFER in row.prompt for row in evaluate(model, small.root).rows)


def test_a_baseline_that_was_not_offered_the_refusal_is_told_apart(run, tmp_path):
    def changed(baseline):
        (*_, gate) = run("gpt-4o", baseline=baseline).checks
        return [setting.name for setting in gate.evidence.settings]

    assert changed(run("gpt-4o,offer_refusal=false")) == ["offer_refusal"]
    assert changed(run("gpt-4o,offer_refusal=true")) == []


def test_drags_resume_and_rescore(run, server, small, tmp_path):
    agent, folder = Agent(CARDS["qwen3vl"].model, small), tmp_path / "run"

    def failing(request):
        return refuse(400, "no") if "<move>" in request.text else agent(request)

    assert run("qwen3vl,space=pixel", failing, report_dir=folder).withheld
    with pytest.raises(UsageError, match="the refusal was offered on small"):
        run("qwen3vl,space=pixel,offer_refusal=false", report_dir=folder, resume=True)
    run("qwen3vl,space=pixel", report_dir=folder, resume=True)
    assert len(server.requests) == 1

    mended = rescore(read_run(folder), tmp_path / "new", {"space": "thousand"})
    assert [row.outcome for row in load_run(folder).rows].count("miss") == 3
    assert {row.outcome for row in mended.rows} == {"hit"}
    assert mended.rows[1].path[1] == pytest.approx(END, abs=1)


@pytest.mark.parametrize(
    ("reply", "verdict", "words"),
    [
        (tool_call(action="left_click_drag", coordinate=[1, 2]), "pass", "normal text"),
        ("drag(x1, y1, x2, y2)", "pass", "normal text"),
        ("drag(1, 2, 3, 4)", "pass", "none of 2"),
        ("click(1, 2)", "pass", "none of 2"),
        ("Action: drag(start_box='', end_box='')", "fail", "special tokens"),
        ("drag(10, 20, 30)", "fail", "cannot read"),
        ("a, b = 120, 300\npyautogui.dragTo(a, b)", "fail", "cannot read"),
        ('{"p": [10, 20], "q": [30, 40]}', "fail", "cannot read"),
        ("Error: 502 from (10, 0) to (0, 1)", "fail", "error text"),
    ],
)
def test_the_reply_audit_tells_a_poor_drag_from_a_fault(small, reply, verdict, words):
    result = evaluate(lambda *_: reply, small.root, select=only("move", "mark"))
    (audit,) = (check for check in result.checks if check.name == "reply_audit")
    assert (audit.verdict, words in audit.message) == (verdict, True)


def test_a_server_that_finds_nothing_anywhere_gets_no_score(run):
    def blind(request):
        return "There is no such element on this screen."

    result = run("gpt-4o", blind)
    assert (result.accuracy, result.withheld) == (None, "reply audit failed")
    assert "dropped the image" in " ".join(str(result).split())
    only_absent = run("gpt-4o", blind, select=lambda item: item.target is None)
    assert "reply audit skipped" in only_absent.caveats
