import shutil

import pytest
from msgspec.structs import replace

from hitbox.core.errors import UsageError
from hitbox.running.rescore import rescore
from hitbox.runs.folder import read_run
from support import swatches
from support.command import hitbox, rows
from support.server import Server
from support.simulation import run_of


def in_thousandths(request):
    box = swatches.find_square(request.image, request.text)
    if box is None:
        return "I cannot see it."
    across, down = request.image.size
    return f"({(box[0] + box[2]) * 500 / across:.0f}, {(box[1] + box[3]) * 500 / down:.0f})"


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """One model, under its right card and under a wrong one. Neither server nor data remain."""
    folder = tmp_path_factory.mktemp("runs")
    swatches.write_dataset(folder / "data", screens=5)
    conditions = "--condition=zoom,narrow,reground:crop=200,marks,blur"
    with Server(in_thousandths) as server:
        for name, space in (("right", "thousand"), ("wrong", "pixel")):
            options = (server.option(space=space), conditions, f"--report-dir={name}")
            hitbox("run", "--dataset=data", *options, cwd=folder)
    shutil.rmtree(folder / "data")
    return folder


def of(run, condition):
    return [row for row in run.rows if row.condition == condition]


def test_rescoring_changes_nothing_by_itself(runs):
    finished = hitbox("rescore", "right", "--report-dir=again", cwd=runs)
    assert finished.code == 0, finished.output
    assert rows(runs / "again") == rows(runs / "right")
    for name in (
        "calls.jsonl",
        *(p.relative_to(runs / "right") for p in runs.glob("right/screenshots/*")),
    ):
        assert (runs / "again" / name).read_bytes() == (runs / "right" / name).read_bytes()


def test_a_wrong_space_is_mended_but_for_rows_with_other_crops(runs):
    before = rows(runs / "wrong")
    finished = hitbox("rescore", "wrong", "--space=Thousand", "--report-dir=mended", cwd=runs)
    mended, right = read_run(runs / "mended"), read_run(runs / "right")
    assert (finished.code, mended.info.cards["m"]["space"]) == (1, "thousand")
    assert [row.outcome for row in of(mended, "plain") + of(mended, "marks")] == ["hit"] * 40
    assert any("never shown" in (row.reason or "") for row in of(mended, "narrow"))
    for row in mended.rows:  # what is not withheld is what a run with the right card gets
        assert row.outcome == "error" or row.point == right.by_key[row.key].point
    assert rows(runs / "wrong") == before


def test_a_click_that_moves_but_picks_the_same_crops_stands(runs):
    right = read_run(runs / "right")
    nudged = rescore(right, runs, {"space": 1001.0})
    kept = [row for row in of(nudged, "zoom") if row.outcome == "hit"]
    assert kept
    assert all(row.point != right.by_key[row.key].point for row in kept)


def test_withheld_rows_return_under_the_first_reading(runs):
    right = read_run(runs / "right")
    swapped = rescore(right, runs, {"order": "yx"})
    assert not swapped.complete
    restored = rescore(swapped, runs, {"order": "xy"})
    assert [row.point for row in restored.rows] == [row.point for row in right.rows]


def reread(row, card):
    return rescore(run_of([row]), None, card).rows[0]


def test_a_search_that_ended_at_an_unread_reply_would_now_go_on(runs):
    row = of(read_run(runs / "right"), "plain")[0]
    ended = replace(row, condition="reground:crop=200", outcome="invalid", point=None)
    assert reread(ended, {"space": "thousand"}).outcome == "error"


def test_a_chosen_mark_a_cut_off_reply_and_an_error(runs):
    row = of(read_run(runs / "right"), "marks")[0]
    letter = next(letter for letter, box in row.marks.items() if box == row.distractor)
    card = {"space": "thousand"}
    assert "on the distractor" in reread(replace(row, reply=letter), card).reason
    assert reread(replace(row, stop="length"), card).outcome == "invalid"
    assert reread(row.failed("HTTP 500"), card).reason == "HTTP 500"


def test_only_the_named_model_changes(runs):
    right = read_run(runs / "right")
    right.info.cards["other"] = {"space": "unit"}
    assert rescore(right, runs, {"space": "pixel"}, "other").rows == right.rows
    with pytest.raises(UsageError, match="did you mean 'other'"):
        rescore(right, runs, {}, "othre")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["right", "--report-dir=right"], "already holds a run"),
        (["right", "--space=thousands", "--report-dir=new"], "did you mean 'thousand'"),
        ([".", "--report-dir=new"], "not a run folder"),
    ],
)
def test_bad_usage(runs, arguments, said):
    finished = hitbox("rescore", *arguments, cwd=runs)
    assert (finished.code, (runs / "new").exists()) == (2, False)
    assert said in finished.output
