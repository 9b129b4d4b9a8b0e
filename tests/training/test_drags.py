"""Drags are exported in a card's own form, and rewarded as a run scores them."""

import json
import math
import re

import pytest

import hitbox
from hitbox.models.cards.loading import bundled_cards, load_card
from support.exports import PLAIN, answer_in, card_with, exported, item
from support.layouts import load, own, png, write
from support.server import Server

FROM, TO = [20, 10, 60, 30], [120, 60, 160, 90]
MOVE = item(FROM, "move", to=TO)
HORSESHOE = [[10, 10], [30, 10], [30, 70], [70, 70], [70, 10], [90, 10], [90, 90], [10, 90]]
ITEMS = [
    MOVE,
    item([300.1, 200.1, 300.3, 200.3], "tiny", to=[498, 298, 500, 300], ordered=False),
    item(None, "path", waypoints=[HORSESHOE, [TO, FROM]], banned=[[130, 0, 150, 99]]),
    item(FROM, "banned-click", banned=[[30, 0, 50, 99]]),
    item(None, "absent-drag", action="drag"),
    item(None, "absent-click"),
]
CARDS = [
    name
    for name in bundled_cards()
    if load_card(name).drag_answer and not re.match("claude|gpt-5.6|gpt-6", name)
]

pytestmark = pytest.mark.usefixtures("without_built_in_datasets")


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("drags") / "mixed"
    return own(folder, *ITEMS, size=(500, 300), manifest={"offer_refusal": True, "pixels": True})


@pytest.mark.parametrize("name", CARDS)
def test_each_card_writes_a_right_answer(name, mixed, tmp_path):
    rows = exported(mixed, tmp_path / "out", name)
    assert [hitbox.reward(answer_in(row), row["ground_truth"]) for row in rows] == [1] * 6


@pytest.mark.parametrize("name", ["qwen25vl", "mai-ui", "ui-tars-1.5"])
def test_a_run_asks_what_was_exported(name, mixed, tmp_path):
    def words(row):
        return tuple(part.get("text") for turn in row["messages"][:-1] for part in turn["content"])

    answers = {words(row): answer_in(row) for row in exported(mixed, tmp_path / "out", name)}
    with Server(lambda asked: answers[tuple(part.get("text") for part in asked.parts)]) as server:
        result = hitbox.evaluate(f"{name},backend=openai,base_url={server.url},retries=0", mixed)
    assert [row.outcome for row in result.rows] == ["hit"] * 6


@pytest.mark.parametrize(
    ("keys", "answer"),
    [
        ({}, "drag(40, 20, 140, 75)"),
        ({"space": "unit"}, "drag(0.200, 0.200, 0.700, 0.750)"),
        ({"order": "yx"}, "drag(20, 40, 75, 140)"),
        ({"order": "yx", "drag_answer": "drag({y}, {x}, {y2}, {x2})"}, "drag(20, 40, 75, 140)"),
        ({"drag_answer": "put {x2},{y2} <- {x},{y}"}, "put 140,75 <- 40,20"),
    ],
)
def test_the_answer_is_in_the_cards_frame(keys, answer, tmp_path):
    card = {"drag_prompt": "{instruction}", "drag_answer": "drag({x}, {y}, {x2}, {y2})"}
    card = card_with(**card | {"answer": "({x}, {y})"} | keys)
    (row,) = exported(own(tmp_path / "data", MOVE), tmp_path / "out", card)
    assert answer_in(row) == answer


def test_what_cannot_be_written_is_left_out(tmp_path, capsys):
    data = own(tmp_path / "data", item(FROM), MOVE, item(None, "long", waypoints=[FROM, TO, FROM]))
    assert [row["id"] for row in exported(data, tmp_path / "a")] == ["it", "move"]
    assert "(long), since the item is a path of more than two" in capsys.readouterr().out
    rows = exported(
        data, tmp_path / "b", card_with(prompt="Find {instruction}", answer="({x}, {y})")
    )
    assert [row["id"] for row in rows] == ["it"]
    assert "(move, long), since the item is a drag" in capsys.readouterr().out


def test_a_trainer_with_no_system_turn_gets_the_drags_own(mixed, tmp_path):
    import pyarrow.parquet

    card = card_with(system="You click.", drag_system="You drag.")
    exported(mixed, tmp_path / "out", card, "--format=easyr1")
    problems = pyarrow.parquet.read_table(tmp_path / "out/train.parquet")["problem"].to_pylist()
    assert [each.partition(".")[0][4:] for each in problems] == [
        *["drag"] * 3,
        "click",
        "drag",
        "click",
    ]
    assert load_card(str(tmp_path / "out/card.yaml")).drag_prompt.startswith("You drag.")


def test_the_validation_set_keeps_the_offer_and_its_translations(tmp_path):
    items = [MOVE | {"id": str(n), "screenshot": f"{n}.png"} for n in range(8)]
    items[4:] = [each | {"translates": str(n)} for n, each in enumerate(items[4:])]
    images = {f"{n}.png": png(colour=(n, 0, 0)) for n in range(8)}
    data = write(own(tmp_path / "data", *items, manifest={"offer_refusal": True}), images)
    exported(data, tmp_path / "out", PLAIN, "--validation=25%")
    kept = load(tmp_path / "out/validation")
    original, translation = kept.items
    assert (kept.offer_refusal, translation.translates) == (True, original.id)


def test_rewards(tmp_path):
    items = (MOVE, MOVE | {"id": "either", "ordered": False}, item(FROM, banned=[TO]))
    rows = exported(own(tmp_path / "data", *items), tmp_path / "out")
    move, either, click = (row["ground_truth"] for row in rows)
    assert json.loads(click).keys().isdisjoint({"action", "to", "ordered", "drag_answer"})
    ten_off = 0.5 * math.exp(-5 / (0.1 * math.hypot(200, 100)))
    for reply, truth, plain, shaped in [
        ("drag(40, 20, 140, 75)", move, 1, 1),
        ("drag(140, 75, 40, 20)", either, 1, 1),
        ("drag(40, 20, 170, 75)", move, 0, ten_off),
        ("drag(170, 75, 40, 20)", either, 0, ten_off),
        ("click(40, 20)", move, 0, 0),
        ("click(140, 75)", click, 0, 0),
    ]:
        earned = (hitbox.reward(reply, truth), hitbox.shaped_reward(reply, truth))
        assert earned == pytest.approx((plain, shaped)), reply
    assert 0 < hitbox.shaped_reward("drag(140, 75, 40, 20)", move) < 0.02
