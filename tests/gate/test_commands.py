"""`hitbox compare` and `hitbox run --baseline`, as users type them."""

import json
import shutil

import pytest
from PIL import Image

from support.command import hitbox
from support.server import Server, sees_squares
from support.simulation import CARD, answer, answers, benchmark, missing, right, run_of, save
from support.swatches import write_dataset

ITEMS = benchmark(30)
LOST = [item.id for item in ITEMS if item.relation == "inside"][:15]


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    folder, good = tmp_path_factory.mktemp("runs"), answers(ITEMS, right)
    save(run_of(good, folder / "good"))
    save(run_of(answers(ITEMS, missing(LOST), model="next"), folder / "worse"))
    save(run_of([answer(ITEMS[0], "error"), *good[1:]], folder / "cut"))
    save(run_of(good, folder / "odd", cards={"m": CARD | {"space": "inches"}}))
    save(run_of(answers(ITEMS, right, condition="marks"), folder / "marks"))
    return folder


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        ("worse good", 0, "PASS gate"),
        ("good worse", 1, "containment -25.0"),
        ("good worse --max-drop=25%", 1, "but it may be chance: containment"),
        ("good worse --max-drop=25% --max-drop=containment:100%", 0, "Ignored, as --max-drop asks"),
        ("good worse --max-drop=contain:5%", 2, "did you mean 'containment'"),
        ("worse worse --min-accuracy=containment:80%", 1, "75.0% (45 of 60) is below"),
        ("good cut", 1, "INCONCLUSIVE gate: the run is incomplete"),
        ("cut good", 1, "INCONCLUSIVE gate: the baseline is incomplete"),
        ("good worse --max-drop=25", 2, "write 25% or 0.25"),
        ("good worse --min-accuracy=contain:5%", 2, "did you mean 'containment'"),
        ("good nowhere", 2, "nowhere is not a run folder"),
        ("odd good", 2, "unknown space 'inches'"),
        ("good marks", 2, "no `plain` rows"),
    ],
)
def test_compare(runs, arguments, code, said):
    result = hitbox("compare", *arguments.split(), cwd=runs)
    assert (result.code, said in " ".join(result.output.split())) == (code, True), result.output


def test_compare_leads_with_its_verdict_names_every_flip_under_v_and_writes_nothing(runs):
    before = {path: path.stat().st_mtime_ns for path in runs.rglob("*")}
    brief, full = (hitbox("compare", "good", "worse", *v, cwd=runs).output for v in ([], ["-v"]))
    assert brief.split()[:2] == full.split()[:2] == ["FAIL", "gate:"]
    assert (sum(item in brief for item in LOST), "and 11 more" in brief) == (4, True)
    assert all(item in full for item in LOST)
    assert {path: path.stat().st_mtime_ns for path in runs.rglob("*")} == before


@pytest.fixture(scope="module")
def gated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gated")
    write_dataset(folder / "data", screens=24, size=(320, 200), side=20)
    with Server() as server:
        result = hitbox("run", server.option(), "--dataset=data", "--report-dir=old", cwd=folder)
    assert result.code == 0, result.output
    return folder


def run_against_old(folder, server):
    options = ("--dataset=data", "--baseline=old", "--report-dir=new")
    return hitbox("run", server.option("next"), *options, cwd=folder)


@pytest.mark.parametrize(("blind_to", "code"), [("no colour", 0), ("red square", 1)])
def test_a_live_run_is_gated(gated, tmp_path, blind_to, code):
    shutil.copytree(gated, tmp_path, dirs_exist_ok=True)
    with Server(lambda r: "No idea." if blind_to in r.text else sees_squares(r)) as server:
        result = run_against_old(tmp_path, server)
    assert result.code == code, result.output
    assert result.output.count("accuracy went from") == 1
    assert ("1 failed" in result.output) == bool(code)
    summary = json.loads((tmp_path / "new/summary.json").read_bytes())
    assert summary["checks"][-1]["verdict"] == ("fail" if code else "pass")
    assert summary["spent"]["next"]["input_tokens"] == 96 * 1000


def drop_a_row(folder):
    lines = (folder / "old/results.jsonl").read_text().splitlines(keepends=True)
    (folder / "old/results.jsonl").write_text("".join(lines[1:]))


def edit_items(old, new):
    def edit(folder):
        path = folder / "data/items.jsonl"
        path.write_text(path.read_text().replace(old, new, 1))

    return edit


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda folder: (folder / "old/run.json").unlink(), "not a run folder"),
        (drop_a_row, "the baseline is incomplete"),
        (edit_items("red-0", "new-0"), "lacks 1 item"),
        (edit_items("the red", "a red"), "the instruction of 'red-0'"),
        (lambda folder: Image.new("RGB", (320, 200)).save(folder / "data/3.png"), "the pixels of"),
    ],
)
def test_a_bad_baseline_is_refused_before_the_first_request(gated, tmp_path, spoil, said):
    shutil.copytree(gated, tmp_path, dirs_exist_ok=True)
    spoil(tmp_path)
    with Server() as server:
        result = run_against_old(tmp_path, server)
    assert (result.code, said in result.output, server.requests) == (4, True, []), result.output
