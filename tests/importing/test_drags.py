"""Drags in an import, a merge and a baseline."""

import pytest
from msgspec.structs import replace

from hitbox.analysis.figures import Withheld
from hitbox.core.actions import Answer
from hitbox.core.geometry import centre
from hitbox.runs.folder import read_run
from hitbox.runs.importers import import_run
from hitbox.runs.merge import merge
from support.layouts import SAVE, load, own, pro_annotation, write
from support.simulation import answers, run_of, save, singles, summarise

TO = (120, 60, 160, 90)
DRAGS = singles(6, action="drag", to=TO)


def dragging(items):
    return [row.judged(Answer.at(centre(row.target), centre(row.to))) for row in rows_for(items)]


def rows_for(items):
    return answers(items, lambda item: (0, 0))


def test_a_log_of_points_cannot_judge_a_drag(tmp_path):
    drag = "drag from (20, 30) to (130, 70)"
    stored = {
        "click": ({}, [20, 30], "(20, 30)"),
        "first point": ({"to": TO}, [20, 30], drag),
        "unread": ({"to": TO}, None, drag),
        "refused": ({"to": TO}, [-1, -1], "(-1, -1)"),
        "absent": ({"action": "drag", "target": None}, [-1, -1], "(-1, -1)"),
    }
    items = [SAVE | {"id": name, "instruction": name} | each[0] for name, each in stored.items()]
    log = [
        pro_annotation(id=name, instruction=name, pred=point, raw_response=reply)
        for name, (_, point, reply) in stored.items()
    ]
    files, dataset = (
        [write(tmp_path, {"log.jsonl": log}) / "log.jsonl"],
        load(own(tmp_path, *items)),
    )
    run = import_run(files, tmp_path, dataset)
    assert [row.outcome for row in run.rows] == ["hit", "error", "error", "invalid", "hit"]
    assert "--space" in run.rows[1].reason
    assert isinstance(summarise(run).results[0].score, Withheld)
    run = import_run(files, tmp_path, dataset, convention={"space": "pixel"})
    assert [row.outcome for row in run.rows] == ["hit", "hit", "hit", "invalid", "hit"]


def test_a_merge_keeps_each_drag(tmp_path):
    rows = dragging([replace(item, ordered=False) for item in DRAGS])
    for number in (1, 2):
        shard = run_of(rows, tmp_path / str(number), shard=(number, 2))
        shard.rows = rows[number - 1 :: 2]
        save(shard)
    assert merge([read_run(tmp_path / each) for each in "21"], tmp_path).rows == rows


@pytest.mark.parametrize(
    ("change", "part"), [({"to": (120, 60, 170, 90)}, "end"), ({"ordered": False}, "order")]
)
def test_a_changed_drag_is_not_paired_with_its_baseline(change, part):
    def gate(items):
        run = run_of(dragging(items), baseline=run_of(dragging(DRAGS)))
        return next(check for check in summarise(run).checks if check.name == "gate")

    assert "changed since" not in gate(DRAGS).message
    changed = gate([replace(DRAGS[0], **change), *DRAGS[1:]])
    assert changed.verdict != "pass"
    assert "1 item changed since the baseline" in changed.message
    assert part in changed.message
