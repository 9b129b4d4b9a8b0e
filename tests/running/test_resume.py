import json
import os
import random
import signal
import threading
import time

import pytest

from support.command import hitbox, read_lines, rows, start
from support.results import outcomes, timeless_rows
from support.server import Response, sees_squares
from support.swatches import write_dataset


def signal_after(server, process, requests, number):
    """Signal the process and its workers, as a terminal does, when that many more have come."""
    last = len(server.requests) + requests
    once = threading.Lock()

    def model(request):
        if len(server.requests) < last:
            return sees_squares(request)
        if once.acquire(blocking=False):
            os.killpg(process.pid, number)
        if number == signal.SIGINT:  # hitbox waits for these
            time.sleep(0.5)
            return sees_squares(request)
        process.wait()
        return Response(0)

    server.model = model
    output = process.communicate()[0]
    server.settle()
    server.model = sees_squares
    return output


@pytest.mark.parametrize("workers", ["-n0", "-n2"])
def test_a_run_killed_at_random_moments_ends_like_a_clean_one(tmp_path, server, workers):
    write_dataset(tmp_path / "many", screens=30, size=(160, 100), side=10)
    options = (server.option(concurrency=4), "--dataset=many", "--condition=reground:crop=64")
    assert hitbox("run", *options, "--report-dir=clean", cwd=tmp_path).code == 0
    needed = len(server.requests)
    rng = random.Random(workers)
    for attempt, number in enumerate([signal.SIGKILL, signal.SIGINT, signal.SIGKILL]):
        resume = ["--resume"] if attempt else []
        process = start(tmp_path, *options, workers, *resume)
        output = signal_after(server, process, rng.randint(10, 60), number)
        if number == signal.SIGINT:
            assert process.returncode == 2
            assert "--resume" in output
            assert "Traceback" not in output
    logged = (tmp_path / "run/calls.jsonl").read_bytes().count(b"\n")
    assert logged >= len(server.requests) - needed - 2 * 4  # all but those in flight at a kill
    server.requests.clear()
    finished = hitbox("run", *options, workers, "--resume", "--report-dir=run", cwd=tmp_path)
    assert finished.code == 0, finished.output
    assert f"Reused {logged} replies" in finished.output
    assert len(server.requests) == needed - logged
    assert timeless_rows(tmp_path / "run") == timeless_rows(tmp_path / "clean")


def test_a_torn_record_is_dropped_and_asked_again(tmp_path, server):
    write_dataset(tmp_path / "ten", screens=2, colours=5)
    options = (server.option(concurrency=1), "--dataset=ten")
    signal_after(server, start(tmp_path, *options), 7, signal.SIGKILL)
    for name in ("calls.jsonl", "results.jsonl"):
        with (tmp_path / "run" / name).open("ab") as log:
            log.write(b'{"item": "half a rec')
    server.requests.clear()
    assert hitbox("run", *options, "--resume", "--report-dir=run", cwd=tmp_path).code == 0
    assert len(server.requests) == 4
    assert outcomes(tmp_path / "run") == {"hit": 10}
    assert len(read_lines(tmp_path / "run/calls.jsonl")) == 10


def test_a_full_disk_stops_the_run_and_loses_no_logged_reply(tmp_path, server, squares):
    options = (server.option(concurrency=1), "--dataset=squares")
    process = start(tmp_path, *options, "-p", "no:cacheprovider", largest_file=6000)
    output = process.communicate()[0]
    assert process.returncode == 1, output
    assert "cannot be written" in output
    assert "Traceback" not in output
    assert len(server.requests) < 24
    assert hitbox("run", *options, "--resume", "--report-dir=run", cwd=tmp_path).code == 0
    assert len(server.requests) == 24
    assert outcomes(tmp_path / "run") == {"hit": 24}


def test_two_runs_cannot_write_one_folder(run, server, tmp_path):
    second = []
    once = threading.Lock()

    def model(request):
        if once.acquire(blocking=False):
            second.append(run("--resume"))
        return sees_squares(request)

    server.model = model
    assert run().code == 0
    assert second[0].code == 4
    assert "another run is writing" in second[0].output


@pytest.fixture
def unfinished(run, server):
    server.model = lambda r: Response(400) if "red" in r.text else sees_squares(r)
    assert run("--fail-on-miss").code == 1
    server.model, server.requests = sees_squares, []


@pytest.mark.usefixtures("unfinished")
def test_a_run_that_has_changed_is_not_resumed(run, server, squares):
    def refusal(*options, **card):
        finished = run("--resume", *options, **card)
        assert finished.code == 4
        return finished.output

    assert "changed in space" in refusal(space="thousand")
    assert "select other rows" in refusal("--limit=2")
    assert "--min-accuracy" in refusal("--min-accuracy=1%")
    (squares / "1.png").write_bytes((squares / "2.png").read_bytes())
    assert "1.png has changed" in refusal()
    items = squares / "items.jsonl"
    items.write_text(items.read_text().replace("the red", "a red"))
    assert "items of squares have changed" in refusal()
    assert not server.requests


@pytest.mark.usefixtures("unfinished")
def test_a_resumed_run_keeps_its_gate_and_may_change_its_pace(run, server, tmp_path):
    server.model = lambda request: "click(1, 1)"
    assert run("--resume", concurrency=2, timeout=30).code == 1
    assert outcomes(tmp_path / "run") == {"hit": 18, "miss": 6}
    assert json.loads((tmp_path / "run/run.json").read_bytes())["criteria"]["fail_on_miss"]


@pytest.mark.usefixtures("unfinished")
def test_fields_that_a_user_added_are_never_lost(run, tmp_path):
    folder = tmp_path / "run"
    lines = [json.dumps(row | {"ticket": row["item"], "added": 1}) for row in rows(folder)]
    (folder / "results.jsonl").write_text("\n".join(lines) + "\n")
    info = json.loads((folder / "run.json").read_bytes())
    (folder / "run.json").write_text(json.dumps(info | {"team": "vision"}))
    stored = {name: (folder / name).read_bytes() for name in ("results.jsonl", "run.json")}
    assert hitbox("report", "run", cwd=tmp_path).code == 0
    assert {name: (folder / name).read_bytes() for name in stored} == stored
    assert run("--resume").code == 0
    assert hitbox("rescore", "run", "--report-dir=again", cwd=tmp_path).code == 0
    for each in (folder, tmp_path / "again"):
        assert [(r["ticket"] == r["item"], r["added"]) for r in rows(each)] == [(True, 1)] * 24
        assert json.loads((each / "run.json").read_bytes())["team"] == "vision"
