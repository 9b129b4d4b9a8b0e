"""What export writes is what a run asks, and scores as a hit."""

import json
import re
import runpy
import sys
from types import SimpleNamespace

import pyarrow.parquet
import pytest
from PIL import Image

import hitbox
from hitbox.cli import main
from hitbox.models.cards.loading import bundled_cards, load_card
from support.command import read_lines
from support.exports import PLAIN, answer_in, card_with, exported, item, refusal
from support.layouts import own, png, write
from support.server import Server
from support.swatches import write_dataset

BOX = [20, 10, 60, 30]
HORSESHOE = [[10, 10], [30, 10], [30, 70], [70, 70], [70, 10], [90, 10], [90, 90], [10, 90]]
REFUSED = {  # as docs/reference lists them
    "cogagent|molmo|paligemma": "does not state the form of its answer",
    "claude|gpt-5.6|gpt-6": "no plain text",
}
CORNERS = "[{x1}, {y1}, {x2}, {y2}]"

pytestmark = pytest.mark.usefixtures("without_built_in_datasets")


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    items = [
        item(BOX, "plain"),
        item([300.1, 200.1, 300.3, 200.3], "tiny"),
        item([0, 0, 2, 2], "first-corner"),
        item([498, 298, 500, 300], "last-corner"),
        item(None, "horseshoe", polygon=HORSESHOE),
        item(None, "absent"),
    ]
    folder = tmp_path_factory.mktemp("export") / "awkward"
    return own(folder, *items, size=(500, 300), manifest={"pixels": True})


@pytest.fixture
def squares(tmp_path):
    return write_dataset(tmp_path / "squares", screens=10, size=(160, 100), side=10, colours=2)


@pytest.fixture(scope="module")
def server():
    with Server() as running:
        yield running


@pytest.mark.parametrize("name", bundled_cards())
def test_for_every_card_each_answer_is_a_hit_in_a_run(name, awkward, server, tmp_path, capsys):
    for names, words in REFUSED.items():
        if re.match(names, name):
            assert words in refusal(capsys, awkward, tmp_path / "out", name)
            return
    rows = exported(awkward, tmp_path / "out", f"{name},offer_refusal=true")
    assert len(rows) == 6
    for row in rows:
        stripped = re.sub(r"<\|\w+\|>", "", answer_in(row))
        for reply in (answer_in(row), row["messages"], stripped):
            assert hitbox.reward(reply, row["ground_truth"]) == 1

    def words(row):
        parts = (part for turn in row["messages"][:-1] for part in turn["content"])
        return tuple(part.get("text") for part in parts)

    # The server knows an answer only for the very words and pixels that were exported.
    answers = {(words(r), (tmp_path / "out" / r["images"][0]).read_bytes()): r for r in rows}
    server.model = lambda asked: answer_in(
        answers[tuple(part.get("text") for part in asked.parts), asked.image_bytes]
    )
    served = f"{name},offer_refusal=true,backend=openai,base_url={server.url},retries=0"
    unserved = ",processor=null" if getattr(load_card(name), "processor", None) else ""
    result = hitbox.evaluate(served + unserved, awkward)
    assert [row.outcome for row in result.rows] == ["hit"] * 6


@pytest.mark.parametrize(
    ("keys", "answer"),
    [
        ({}, "click(40, 20)"),
        ({"resize": {"max_side": 100}}, "click(20, 10)"),
        ({"space": "unit"}, "click(0.200, 0.200)"),
        ({"space": "percent"}, "click(20.0, 20.0)"),
        ({"space": 999}, "click(200, 200)"),
        ({"order": "yx", "answer": "[{x}, {y}]"}, "[20, 40]"),
        ({"order": "yx", "answer": "x={x} y={y}"}, "x=40 y=20"),
        ({"answer": '{"y": {y}, "x": {x}}'}, '{"y": 20, "x": 40}'),
        ({"answer": CORNERS}, "[20, 10, 60, 30]"),
        ({"answer": CORNERS, "order": "yx"}, "[10, 20, 30, 60]"),
        (
            {"answer": "<loc{y1}><loc{x1}><loc{y2}><loc{x2}>", "order": "yx", "space": "loc1024"},
            "<loc0102><loc0102><loc0307><loc0307>",
        ),
        ({"answer": CORNERS, "order": "xywh"}, "[20, 10, 40, 20]"),
        ({"answer": CORNERS, "order": "cxcywh"}, "[40, 20, 40, 20]"),
        ({"space": "thousand-of-centred-square"}, "click(200, 350)"),
        ({"prefill": "Action: click("}, "Action: click(40, 20)"),
        ({"prefill": "<think></think>"}, "<think></think>click(40, 20)"),
    ],
)
def test_the_answer_follows_the_card(keys, answer, tmp_path):
    (row,) = exported(own(tmp_path / "d", item(BOX)), tmp_path / "out", card_with(**keys))
    assert answer_in(row) == answer
    completion = answer.removeprefix(keys.get("prefill", ""))
    assert hitbox.reward(completion, row["ground_truth"]) == 1


def test_only_a_tiny_target_gets_decimals_and_an_absent_one_needs_a_refusal(
    awkward, tmp_path, capsys
):
    answers = {row["id"]: answer_in(row) for row in exported(awkward, tmp_path / "out")}
    assert (answers["plain"], answers["tiny"]) == ("click(40, 20)", "click(300.2, 200.2)")
    assert re.search(r"Left out 1 item \(absent\).*offer_refusal=true", capsys.readouterr().out)


@pytest.mark.parametrize(
    ("card", "options", "words"),
    [
        (card_with(prefill="<think>"), [], "no reply in the card's form is read as a hit"),
        (card_with(tools=[{"name": "a"}]), ["--format=verl"], "this trainer drops them"),
        ("uground-llava,tools=[{name: a}]", [], "no plain text"),
        (PLAIN, ["--validation=50%"], "all on one screenshot"),
        (PLAIN, ["--validation=100%"], "nothing to train on"),
        (PLAIN, ["--validation=10"], "write 10% or 0.1"),
    ],
)
def test_what_cannot_be_exported_is_refused(card, options, words, tmp_path, capsys):
    dataset = own(tmp_path / "d", item(BOX))
    assert words in refusal(capsys, dataset, tmp_path / "out", card, *options)


def test_a_damaged_image_leaves_nothing_and_a_folder_is_never_overwritten(
    squares, tmp_path, capsys
):
    exported(squares, tmp_path / "out")
    before = (tmp_path / "out/train.jsonl").read_bytes()
    assert main(["export", str(squares), "--model=uground", f"--out={tmp_path}/out"]) == 2
    assert (tmp_path / "out/train.jsonl").read_bytes() == before
    (squares / "7.png").write_bytes((squares / "7.png").read_bytes()[:-40])
    assert "7.png is no whole" in refusal(capsys, squares, tmp_path / "other")


def test_trained_on_withholds_the_training_screenshots_and_their_copies(squares, tmp_path):
    out = tmp_path / "out"
    rows = exported(squares, out, card_with(resize={"max_side": 80}), "--validation=30%")
    kept = [row["id"] for row in read_lines(out / "validation.jsonl")]
    assert (len(rows), len(kept)) == (14, 6)
    copies = write(out, {"copies.jsonl": [item(BOX, screenshot=rows[0]["images"][0])]})

    def scored(dataset):
        return hitbox.evaluate(lambda image, text: (1, 1), dataset, trained_on=out)

    assert "train" in scored(squares).withheld
    assert "train" in scored(copies / "copies.jsonl").withheld
    validation = scored(out / "validation")
    assert (validation.accuracy, sorted(row.item for row in validation.rows)) == (0, sorted(kept))
    assert {row.size for row in validation.rows} == {(160, 100)}


def test_copies_and_twins_stay_on_one_side_whatever_the_seed(tmp_path):
    files = {f"{n}.png": png(colour=(n, 0, 0)) for n in range(6)}
    items = [item(BOX, f"i{n}", screenshot=f"{n}.png") for n in range(7)]
    items[1]["pair"] = items[2]["pair"] = "twins"
    dataset = write(tmp_path / "d", {"items.jsonl": items, **files})
    Image.open(dataset / "2.png").save(dataset / "6.png", compress_level=0)

    def trained(seed, name):
        rows = exported(dataset, tmp_path / name, PLAIN, "--validation=0.4", f"--seed={seed}")
        return frozenset(row["id"] for row in rows)

    splits = [trained(seed, str(seed)) for seed in range(8)]
    assert {len(split & {"i1", "i2", "i6"}) for split in splits} == {0, 3}
    assert trained(0, "again") == splits[0]


@pytest.fixture
def two(tmp_path):
    """A dataset with a placeholder in one instruction, and a card with every kind of turn."""
    dataset = own(tmp_path / "d", item(BOX), item(BOX, "tag", instruction="the <image> tag"))
    keys = {"system": "Be exact.", "prompt": "Find {instruction}{image}?", "prefill": "So: "}
    return dataset, tmp_path / "out", card_with(**keys, answer="tap({x}, {y})")


TURNS = [
    {"role": "system", "content": "Be exact."},
    {"role": "user", "content": "Find it<image>?"},
    {"role": "assistant", "content": "So: tap(40, 20)"},
]


def test_llama_factory_gets_its_description_and_one_placeholder(two, capsys):
    (row,) = exported(*two, "--format=llama-factory")
    assert row["messages"] == TURNS
    info = json.loads((two[1] / "dataset_info.json").read_text())["train"]
    assert (info["file_name"], info["tags"]["user_tag"]) == ("train.jsonl", "user")
    printed = capsys.readouterr().out
    assert "Left out 1 item (tag), since the text holds <image>" in printed
    assert "image_min_pixels=20000 image_max_pixels=20000" in printed


def test_ms_swift_gets_a_plugin(two, monkeypatch):
    (row,) = exported(*two, "--format=ms-swift")
    assert row["messages"] == TURNS
    monkeypatch.setitem(sys.modules, "swift.rewards", SimpleNamespace(orms=(orms := {})))
    runpy.run_path(two[1] / "reward.py")
    replies = ["tap(40, 20)", "tap(40, 20)", "tap(70, 20)"]
    columns = {"ground_truth": [row["ground_truth"]] * 3, "is_truncated": [False, True, False]}
    assert orms["hitbox"](args=None)(replies, trainer_state=None, **columns) == [1, 0, 0]
    assert orms["hitbox_shaped"]()(replies, **columns) == [1, 0, pytest.approx(0.32, abs=0.01)]


def test_verl_gets_a_prompt_without_the_answer(two):
    exported(*two, "--format=verl")
    (row,) = pyarrow.parquet.read_table(two[1] / "train.parquet").to_pylist()
    assert (row["prompt"], row["images"]) == (TURNS[:2], [{"bytes": png()}])
    scores = hitbox.verl_reward(
        data_source=row["data_source"],
        solution_str="tap(40, 20)",
        ground_truth=row["reward_model"]["ground_truth"],
        extra_info=row["extra_info"],
    )
    assert scores == {"score": 1, "acc": 1}


def test_easyr1_gets_one_turn_and_the_card_that_asks_so(two, capsys):
    exported(*two, "--format=easyr1")
    (row,) = pyarrow.parquet.read_table(two[1] / "train.parquet").to_pylist()
    assert row["problem"] == "Be exact.\n\nFind it<image>?"
    card = load_card(str(two[1] / "card.yaml"))
    assert (card.system, card.prefill) == (None, None)
    assert card.prompt == "Be exact.\n\nFind {instruction}{image}?"
    assert f"--model={two[1]}/card.yaml" in capsys.readouterr().out
    reward = runpy.run_path(two[1] / "reward.py")["compute_score"]
    given = {"response": "tap(40, 20)", "ground_truth": row["answer"]}
    batch = [given | {"response_length": length} for length in (255, 256)]
    assert reward(batch) == [{"overall": 1, "accuracy": 1}, {"overall": 0, "accuracy": 0}]


def test_a_parquet_file_of_many_row_groups_is_whole(squares, tmp_path, monkeypatch):
    monkeypatch.setattr("hitbox.training.export._GROUP_BYTES", 1000)
    exported(squares, tmp_path / "out", PLAIN, "--format=easyr1")
    file = pyarrow.parquet.ParquetFile(tmp_path / "out/train.parquet")
    assert file.num_row_groups > 2
    assert file.read()["id"].to_pylist() == [r["id"] for r in read_lines(squares / "items.jsonl")]
