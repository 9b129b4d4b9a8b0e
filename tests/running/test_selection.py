import json
import os
import subprocess
import sys

import pytest

from support.command import environment, hitbox, rows
from support.results import outcomes
from support.server import Response, sees_squares
from support.swatches import write_dataset


def test_a_model_that_sees_the_target_hits_every_item(run, tmp_path):
    finished = run()
    assert finished.code == 0, finished.output
    assert outcomes(tmp_path / "run") == {"hit": 24}
    assert "24 passed" in finished.output
    written = {path.name for path in (tmp_path / "run").iterdir()}
    assert written >= {"results.jsonl", "calls.jsonl", "run.json", "summary.json", "summary.md"}
    assert written >= {"report.html", "metrics.csv"}


def test_durations_lists_every_wait_for_a_reply(run):
    listed = run("--durations=0", "--durations-min=0").output.splitlines()
    assert sum("s setup " in line and "test_click[" in line for line in listed) == 24


@pytest.mark.parametrize("workers", [0, 2])
def test_progress_counts_the_cases_and_not_the_tests_of_the_parser(run, workers):
    finished = run("-k", "containment or parsing", f"-n{workers}")
    assert "tests of the reply parser" in finished.output
    assert "12 of 12 cases, 0 errors" in finished.output


def test_a_large_run_keeps_no_finished_test_and_slows_no_later_run(run, tmp_path):
    (tmp_path / "watch.py").write_text(
        "import weakref\n"
        "alive = weakref.WeakSet()\n"
        "def pytest_runtest_setup(item): alive.add(item)\n"
        "def pytest_sessionfinish(): print(f'{len(alive)} tests are in memory')\n"
    )
    path = os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])
    finished = run("-p", "watch", env={"PYTHONPATH": path})
    assert "0 tests are in memory" in finished.output.splitlines()
    stored_ids = tmp_path / ".pytest_cache/v/cache/nodeids"
    assert not stored_ids.exists()
    assert run("--nf", folder="again").code == 0
    assert len(json.loads(stored_ids.read_text())) >= 24


@pytest.mark.parametrize("selector", ["-k", "-m"])
def test_a_primitive_selects_its_items_under_every_condition(run, tmp_path, selector):
    assert run(selector, "containment", "--condition=blur").code == 0
    found = rows(tmp_path / "run")
    assert len(found) == 24
    assert {(row["primitive"], row["condition"]) for row in found} == {
        ("containment", "plain"),
        ("containment", "blur"),
    }


def test_plain_runs_even_when_another_condition_is_selected(run, tmp_path):
    finished = run("-k", "blank and proximity", "--controls")
    assert finished.code == 0
    found = [(row["condition"], row["primitive"]) for row in rows(tmp_path / "run")]
    assert found == [("plain", "proximity")] * 12 + [("blank", "proximity")] * 12


def test_tags_select_items(tmp_path, reference_data):
    dataset = f"--dataset={reference_data / 'real-screens'}"
    listed = hitbox(
        "run", dataset, "-k", "jupyterlab and icon", "--collect-only", "-q", cwd=tmp_path
    )
    assert listed.output.count("::test_click[") == 4


def test_a_search_gets_its_own_table_by_group(tmp_path, server, reference_data):
    server.model = lambda request: "click(349, 13)"
    options = (server.option(), f"--dataset={reference_data / 'real-screens'}")
    finished = hitbox("run", *options, "--condition=reground", "-v", cwd=tmp_path)
    assert "By group (frame audit skipped), under reground" in finished.output
    assert finished.output.count("average per group") == 2


def test_limit_takes_whole_screenshots(run, tmp_path):
    assert run("--limit", "2").code == 0
    found = rows(tmp_path / "run")
    assert len(found) == 8
    assert len({row["screenshot"] for row in found}) == 2


def test_parsing_needs_no_model_and_writes_no_run(tmp_path):
    (tmp_path / "own.jsonl").write_text('{"id": "own", "reply": "(3, 4)", "expect": [3, 5]}\n')
    down = "--model=backend=openai,model=m,base_url=http://127.0.0.1:1/v1"
    finished = hitbox("run", "-k", "parsing", down, "--replies=own.jsonl", cwd=tmp_path)
    assert finished.code == 1
    assert "1 failed" in finished.output
    assert "test_parsing[own]" in finished.output
    assert not (tmp_path / "reports").exists()


def test_collecting_loads_no_heavy_library(request):
    command = [sys.executable, "-X", "importtime", "-m", "pytest", "--collect-only", "-q", "-s"]
    listed = subprocess.run(
        [*command, "--model=qwen25vl", "--model=gpt-4o"],
        cwd=request.config.rootpath.parent,
        env=environment(),
        capture_output=True,
        text=True,
    )
    assert listed.stdout.count("::test_click[") == 2 * 994
    imported = {line.rpartition("|")[2].strip() for line in listed.stderr.splitlines()}
    assert "hitbox.running" in imported
    assert not imported & {"torch", "transformers", "openai", "anthropic", "numpy", "rapidocr"}


def test_controls_send_what_they_say(run, server, squares, tmp_path):
    assert run("--controls").code == 0
    by_condition = {}
    for row in rows(tmp_path / "run"):
        by_condition.setdefault(row["condition"], []).append(row)
    assert all(row["outcome"] == "invalid" for row in by_condition["blank"] + by_condition["blur"])
    targets = {
        (row["instruction"], row["screenshot"]): row["target"] for row in by_condition["plain"]
    }
    for row in by_condition["shuffled"]:
        x, y = row["point"]
        shown = {
            name
            for (text, name), box in targets.items()
            if text == row["instruction"] and box[:2] == [x - 10, y - 10]
        }
        assert shown - {row["screenshot"]}
    assert any(
        request.image.getcolors() == [(320 * 200, (255, 255, 255))] for request in server.requests
    )
    own_bytes = {path.read_bytes() for path in squares.glob("*.png")}
    assert own_bytes <= {request.image_bytes for request in server.requests}


def test_a_control_that_cannot_be_built_says_so(tmp_path, server):
    write_dataset(tmp_path / "one", screens=1)
    finished = hitbox("run", server.option(), "--dataset", "one", "--controls", cwd=tmp_path)
    assert finished.code == 0
    assert "shuffled cannot be built" in finished.output


def test_options_can_stand_in_pytest_ini(tmp_path, server, squares):
    (tmp_path / "pytest.ini").write_text(
        f"[pytest]\naddopts = {server.option()} --dataset=squares --limit=1 --report-dir=run\n"
    )
    assert hitbox("run", cwd=tmp_path).code == 0
    assert outcomes(tmp_path / "run") == {"hit": 4}


def test_last_failed_alone_cannot_pass_and_with_resume_it_can(run, server, tmp_path):
    server.model = lambda r: Response(400) if "red" in r.text else sees_squares(r)
    assert run("--min-accuracy=50%").code == 1
    server.model = sees_squares
    shrunk = run("--min-accuracy=50%", "--lf", folder="shrunk")
    assert shrunk.code == 1
    assert outcomes(tmp_path / "shrunk") == {"hit": 6}
    (part,) = json.loads((tmp_path / "shrunk/run.json").read_bytes())["plan"]
    assert len(part["items"]) == 24
    assert run("--min-accuracy=50%", "--lf", "--resume").code == 0
    assert outcomes(tmp_path / "run") == {"hit": 24}


@pytest.mark.parametrize("workers", ["-n0", "-n2"])
def test_stopping_at_the_first_error_passes_nothing(run, server, workers):
    server.model = lambda r: Response(400) if "green" in r.text else sees_squares(r)
    finished = run("-x", "--min-accuracy=10%", workers, concurrency=1)
    assert finished.code == 1
    assert "INCONCLUSIVE" in finished.output


def test_a_selection_with_no_item_cannot_pass_a_check(run):
    finished = run("-k", "json", "--min-accuracy=10%")
    assert finished.code == 4
    assert "no item is selected" in finished.output
    assert run("-k", "parsing", "--min-accuracy=10%").code == 0


def test_shards_split_by_screenshot_and_merge_into_the_whole(run, tmp_path):
    assert run("--shard=1/2", folder="a").code == 0
    assert run("--shard=2/2", folder="b").code == 0
    a, b = ({row["screenshot"] for row in rows(tmp_path / name)} for name in "ab")
    assert len(a) == len(b) == 3
    assert not a & b
    assert hitbox("merge", "a", "b", "--report-dir=whole", cwd=tmp_path).code == 0
    assert outcomes(tmp_path / "whole") == {"hit": 24}


def test_a_lone_shard_cannot_pass_a_floor(run):
    finished = run("--shard=1/2", "--min-accuracy=10%")
    assert finished.code == 1
    assert "INCONCLUSIVE" in finished.output
