import json
import shutil
from dataclasses import replace as with_fields

import pytest
from msgspec.structs import replace

from hitbox.core.errors import UsageError
from hitbox.runs.folder import read_run
from hitbox.runs.merge import merge
from hitbox.runs.run import Criteria, DatasetInfo
from support import swatches
from support.command import hitbox, read_lines, rows
from support.layouts import write
from support.server import Server


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs")
    swatches.write_dataset(folder / "data", screens=30, colours=2)
    with Server() as server:
        run = ("run", server.option(), "--dataset=data")
        hitbox(*run, "--report-dir=whole", cwd=folder)
        for n in (1, 2):
            hitbox(*run, "--baseline=whole", f"--shard={n}/2", f"--report-dir={n}", cwd=folder)
    return folder


def answers(folder):
    return [(row["item"], row["point"], row["outcome"]) for row in rows(folder)]


def test_shards_merge_into_the_whole_run(runs, tmp_path):
    second = write(shutil.copytree(runs / "2", tmp_path / "2"), {"steering/m.safetensors": b"v"})
    finished = hitbox("merge", second, runs / "1", "--report-dir=merged", cwd=tmp_path)
    merged = tmp_path / "merged"
    assert finished.code == 0, finished.output
    assert answers(merged) == answers(runs / "whole") == answers(merged / "baseline")
    assert len(read_lines(merged / "calls.jsonl")) == 60
    assert len(list(merged.glob("screenshots/*"))) == 30
    assert [path.name for path in merged.glob("steering/*")] == ["m.safetensors"]
    assert read_run(merged).info.shard is None
    assert not read_run(merged).info.resumable


def test_a_missing_shard_leaves_the_run_incomplete(runs, tmp_path):
    finished = hitbox("merge", runs / "2", "--report-dir=merged", cwd=tmp_path)
    assert finished.code == 1
    assert "1 shard is missing, starting with 1/2" in finished.output
    assert json.loads((tmp_path / "merged/summary.json").read_bytes())["complete"] is False
    assert read_run(tmp_path / "merged").info.resumable


@pytest.fixture
def shards(runs):
    return [read_run(runs / name) for name in "12"]


def changed(run, **fields):
    return with_fields(run, info=replace(run.info, **fields))


def test_shards_of_different_runs_are_refused(shards, tmp_path):
    first, second = shards
    others = {
        "different model cards": changed(
            second, cards={"m": first.info.cards["m"] | {"model": "n"}}
        ),
        "different datasets": changed(second, datasets={"data": DatasetInfo(digest="0")}),
        "different plans": changed(second, plan=()),
        "different criteria": changed(second, criteria=Criteria(max_drop=0.5)),
        "different baselines": with_fields(second, baseline=None),
        "different numbers of shards": changed(second, shard=(2, 3)),
        "is not a shard": changed(second, shard=None),
        "both shard 1/2": first,
        "so does another shard": changed(first, shard=(2, 2)),
    }
    for said, other in others.items():
        with pytest.raises(UsageError, match=said):
            merge([first, other], tmp_path)


def test_shards_may_use_different_servers_and_the_summary_says_so(shards, tmp_path):
    first, second = shards
    elsewhere = first.info.cards["m"] | {"base_url": "http://127.0.0.1:1/v1", "concurrency": 2}
    merged = merge([first, changed(second, cards={"m": elsewhere})], tmp_path)
    assert merged.complete
    assert "more than one base_url" in merged.info.notes[-1]
