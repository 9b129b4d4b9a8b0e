"""Datasets and run folders of format 1 open whole. README.md says how they were made."""

import csv
import json
import re
import shutil
from pathlib import Path

import pytest

from hitbox.core.actions import NO_CLICK, SAYS_ABSENT
from released.record import PRICES, UNFINISHED, fallible
from support.command import hitbox, read_lines, rows
from support.results import outcomes, summary
from support.server import Server

STORED = Path(__file__).parent / "format-1"
SOUND = ["finished", "gated", "two-datasets", "imported"]
WITHHELD = ["wrong-frame", "shard-1", "shard-2", "unfinished"]

COUNTS = ("n", "hits", "misses", "invalid", "errors", "not_run")
FIGURES = {*COUNTS, "planned", "answered", "complete", "passed", "accuracy", "low", "high"}
FIGURES |= {"before", "after", "lost", "gained", "calls", "input_tokens", "output_tokens"}
NAMES = ("model", "dataset", "condition", "name", "slice", "facet", "within", "item")
ROW_FIELDS = [field for field in rows(STORED / "finished")[0] if field != "seconds"]


@pytest.fixture
def copy(tmp_path):
    """Copies the stored data without its reports, so that none can pass for a rebuilt one."""
    reports = shutil.ignore_patterns("summary.json", "metrics.csv")
    return shutil.copytree(STORED, tmp_path / "copy", ignore=reports)


@pytest.fixture
def command(copy):
    def command(*arguments, code=0):
        finished = hitbox(*arguments, cwd=copy)
        assert finished.code == code, finished.output
        return finished.output

    return command


@pytest.fixture
def server(copy):
    """Serves the recorded model, and points the copied cards at its port."""
    with Server(fallible) as server:
        for path in copy.rglob("run.json"):
            text = path.read_text("utf-8")
            path.write_text(re.sub(r"http://127\.0\.0\.1:\d+/v1", server.url, text), "utf-8")
        yield server


def run_json(folder):
    return json.loads((folder / "run.json").read_bytes())


def metrics(folder):
    return list(csv.reader((folder / "metrics.csv").read_text("utf-8").splitlines()))


def paired(old, new, path=()):
    """Yields each leaf of `old` with its path and its value in `new`, which may hold more."""
    if isinstance(old, dict):
        for key in old:
            assert key in new, (*path, key)
            yield from paired(old[key], new[key], (*path, key))
    elif isinstance(old, list) and old and isinstance(old[0], dict):
        left = list(new)
        for record in old:
            names = {key: record[key] for key in NAMES if key in record}
            matches = [each for each in left if names.items() <= each.items()]
            assert matches, (*path, names)
            left.remove(matches[0])
            yield from paired(record, matches[0], (*path, names))
    else:
        yield path, old, new


def counts(folder):
    return {
        (result["dataset"], result["condition"]): [result["score"][key] for key in COUNTS]
        for result in summary(folder)["results"]
    }


def check(folder, name):
    (found,) = (each for each in summary(folder)["checks"] if each["name"] == name)
    return found


def answers(folder):
    return [(row["condition"], row["item"], row["outcome"], row["point"]) for row in rows(folder)]


def assert_same_rows(folder, expected):
    """Compares all that format 1 stored but the time. `folder` may hold more."""
    assert answers(folder) == answers(expected)
    wanted = [{field: row[field] for field in ROW_FIELDS} for row in rows(expected)]
    for path, old, new in paired(wanted, rows(folder)):
        # Format 1 did not know a refusal in the model's own words.
        assert new == old or (old, new) == (NO_CLICK, SAYS_ABSENT), path


@pytest.mark.parametrize("name", SOUND)
def test_a_report_has_every_stored_key_and_the_same_figures(command, copy, name):
    command("report", name)
    assert (copy / name / "report.html").exists()

    for path, old, new in paired(summary(STORED / name), summary(copy / name)):
        if (name, path) == ("imported", ("complete",)):  # it was imported without --dataset
            assert new is None
        elif path[-1] in FIGURES:
            assert new == pytest.approx(old), path

    header, *lines = metrics(STORED / name)
    new_header, *new_lines = (line[: len(header)] for line in metrics(copy / name))
    assert new_header == header
    assert [line for line in new_lines if line in lines] == lines


@pytest.mark.parametrize("name", WITHHELD)
def test_a_report_of_a_withheld_score_has_the_same_counts(command, copy, name):
    command("report", name)
    assert counts(copy / name) == counts(STORED / name)
    old, new = summary(STORED / name), summary(copy / name)
    for key in ("complete", "passed", "planned", "answered", "errors", "not_run", "shard"):
        assert new[key] == old[key], key


def test_a_leaderboard_ranks_the_sound_runs_and_lists_the_others(command, copy):
    runs = ("gated", "gated/baseline", "wrong-frame", "unfinished", "imported")
    command("report", *runs, "--report-dir=board")
    boards = json.loads((copy / "board/leaderboard.json").read_bytes())["boards"]
    (board,) = (each for each in boards if each["dataset"] == "squares")
    ranked = [(each["model"], each["score"]["hits"]) for each in board["ranked"]]
    assert ranked == [("m (baseline)", 17), ("m (gated)", 10)]
    assert {each["model"] for each in board["unranked"]} == {"m (wrong-frame)", "m (unfinished)"}
    assert len(boards) == 2


def test_compare_finds_the_items_that_the_stored_gate_lost(command):
    output = command("compare", "gated/baseline", "gated", "--max-drop=2%", "-v", code=1)
    lost = {flip["item"] for flip in check(STORED / "gated", "gate")["evidence"]["lost"]}
    assert set(re.findall(r"(?:red|green)-\d", output)) == lost


def test_a_new_run_finds_no_changed_setting_in_a_stored_baseline(command, copy, server):
    gate = ("--baseline=gated", "--max-drop=60%")  # 19 items can rule out no smaller drop
    command("run", server.option(), "--dataset=squares", *gate, "--report-dir=new")
    assert check(copy / "new", "gate")["verdict"] == "pass"
    evidence = check(copy / "new", "gate")["evidence"]
    assert (len(evidence["lost"]), len(evidence["gained"])) == (0, 7)
    changed = [setting["name"] for setting in evidence["settings"]]
    assert [name for name in changed if not name.endswith(" version")] == []


@pytest.mark.parametrize(("name", "code"), [("finished", 0), ("gated", 1), ("imported", 0)])
def test_rescoring_changes_no_outcome(command, copy, name, code):
    command("rescore", name, "--report-dir=new", code=code)
    assert answers(copy / "new") == answers(STORED / name)
    if name == "gated":
        assert check(copy / "new", "gate")["verdict"] == "fail"
        assert check(copy / "new", "min_accuracy")["verdict"] == "pass"


def test_rescoring_mends_the_wrong_frame(command, copy):
    command("rescore", "wrong-frame", "--report-dir=same", code=1)
    assert check(copy / "same", "frame_audit")["verdict"] == "fail"
    command("rescore", "wrong-frame", "--space=thousand", "--report-dir=mended")
    assert outcomes(copy / "mended") == {"hit": 19}


def test_shards_merge_into_the_whole_run(command, copy):
    command("merge", "shard-1", "shard-2", "--report-dir=whole")
    assert_same_rows(copy / "whole", STORED / "gated/baseline")
    assert summary(copy / "whole")["spent"]["m"]["calls"] == 19
    assert len(list((copy / "whole/screenshots").iterdir())) == 9


def test_resuming_asks_only_for_what_is_missing(command, copy, server):
    run = ("run", server.option(concurrency=1, **PRICES), *UNFINISHED)
    command(*run, "--report-dir=clean")
    needed = len(server.requests)
    server.requests.clear()
    command(*run, "--resume", "--max-cost=1", "--report-dir=unfinished")
    assert len(server.requests) == needed - len(read_lines(STORED / "unfinished/calls.jsonl")) > 0
    assert_same_rows(copy / "unfinished", copy / "clean")
    resumed, clean = (summary(copy / name)["spent"]["m"] for name in ("unfinished", "clean"))
    assert resumed["cost"] == pytest.approx(clean["cost"])


def test_a_run_of_a_card_that_has_changed_is_finished_as_the_refusal_says(command, copy, server):
    options = (f"--base-url={server.url}", "--dataset=squares")
    resume = (*options, "--resume", "--report-dir=qwen25vl")
    refusal = command("run", "--model=qwen25vl", *resume, code=4)
    assert "changed in prompt, system" in refusal
    command("run", *re.findall(r"--model=\S+", refusal), *resume)
    assert len(server.requests) == 19 - len(read_lines(STORED / "qwen25vl/calls.jsonl")) > 0
    assert all("bbox_2d" in row["prompt"] for row in rows(copy / "qwen25vl"))

    gate = ("--baseline=qwen25vl", "--max-drop=60%", "--report-dir=new")
    assert "prompt" in command("run", "--model=qwen25vl", *options, *gate)
    changed = {each["name"] for each in check(copy / "new", "gate")["evidence"]["settings"]}
    assert {"prompt", "system"} <= changed


def test_a_stored_shard_merges_with_one_whose_card_has_newer_keys(command, copy, server):
    command("run", server.option(), "--dataset=squares", "--shard=2/2", "--report-dir=new")
    info = run_json(copy / "new") | {"versions": run_json(copy / "shard-1")["versions"]}
    (copy / "new/run.json").write_text(json.dumps(info))
    command("merge", "shard-1", "new", "--report-dir=whole")
    assert answers(copy / "whole") == answers(STORED / "gated/baseline")


def test_resuming_finds_the_stored_replies_of_every_condition(command, copy, server):
    # As if it had been killed with every reply logged and no row written.
    killed = run_json(copy / "finished") | {"resumable": True}
    (copy / "finished/run.json").write_text(json.dumps(killed))
    (copy / "finished/results.jsonl").write_bytes(b"")
    options = ("--dataset=squares", "--limit=2", "--controls")
    conditions = "--condition=marks,cot,reground:crop=64"
    command("run", server.option(), *options, conditions, "--resume", "--report-dir=finished")
    assert not server.requests
    assert_same_rows(copy / "finished", STORED / "finished")


def test_the_datasets_load_with_their_stored_digests(command, copy, server):
    datasets = [f"--dataset={path}" for path in ("squares", "drawn", "sheet/labels.csv")]
    command("run", server.option(), *datasets, "--max-invalid=100%", "--report-dir=new")
    old = run_json(STORED / "gated")["datasets"] | run_json(STORED / "two-datasets")["datasets"]
    new = run_json(copy / "new")["datasets"]
    assert {name: {key: new[name][key] for key in old[name]} for name in new} == old
    assert [result["score"]["n"] for result in summary(copy / "new")["results"]] == [19, 14, 2]
