"""Ctrl-C, a stop with replies in flight, a silent server and a closed pipe."""

import os
import signal
import subprocess
import sys
import threading
import time

import pytest

from hitbox import evaluate
from hitbox.running import ledger
from support.command import HITBOX, environment, read_lines, start
from support.results import outcomes
from support.server import Response, completion, sees_squares

# Sends Ctrl-C from the middle of numpy's import, where its C code would make an ImportError of it.
PRESSES_CTRL_C = """
import os, signal, sys, time
from hitbox.cli import main

class Presser:
    def find_spec(self, name, *_):
        if name == "numpy._core._multiarray_umath":
            sys.meta_path.remove(self)
            try:
                os.kill(os.getpid(), signal.SIGINT)
                time.sleep(0.2)
            except KeyboardInterrupt:
                raise ImportError("numpy is broken") from None

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Presser())
sys.exit(main())
"""


def until_said(process, words):
    said = ""
    while words not in said:
        line = process.stdout.readline()
        assert line, said
        said += line
    return said


@pytest.fixture
def held(server):
    """The server answers nothing until this is set."""
    release = threading.Event()
    server.model = lambda request: release.wait(60) and sees_squares(request)
    yield release
    release.set()


def interrupted(tmp_path, server, workers):
    process = start(tmp_path, server.option(concurrency=8), "--dataset=squares", workers)
    while server.in_flight < 8:
        assert process.poll() is None
        time.sleep(0.02)
    os.killpg(process.pid, signal.SIGINT)
    assert "8 requests in flight" in until_said(process, "Press Ctrl-C")
    return process


@pytest.mark.usefixtures("squares")
@pytest.mark.parametrize("workers", ["-n0", "-n2"])
class TestCtrlC:
    def test_it_waits_for_the_replies_that_are_paid_for(self, tmp_path, server, held, workers):
        process = interrupted(tmp_path, server, workers)
        time.sleep(1)
        held.set()
        output = process.communicate()[0]
        assert (process.returncode, "Traceback" in output) == (2, False), output
        assert len(read_lines(tmp_path / "run/calls.jsonl")) == len(server.requests) == 8

    def test_a_second_one_ends_the_wait(self, tmp_path, server, held, workers):
        process = interrupted(tmp_path, server, workers)
        time.sleep(1)
        os.killpg(process.pid, signal.SIGINT)
        output = process.communicate(timeout=40)[0]
        assert (process.returncode, "Traceback" in output) == (2, False), output
        assert "--resume" in output
        assert not held.is_set()


@pytest.mark.parametrize("workers", ["-n0", "-n2"])
def test_a_quota_stop_waits_for_slow_replies(run, server, tmp_path, workers):
    first = threading.Lock()

    def model(request):
        refused = first.acquire(blocking=False)
        time.sleep(1 if refused else 12)
        return Response(402) if refused else sees_squares(request)

    server.model = model
    finished = run(workers)
    assert (finished.code, "in flight" in finished.output) == (1, True)
    assert len(read_lines(tmp_path / "run/calls.jsonl")) == len(server.requests) - 1 > 1


def test_a_stop_does_not_wait_out_a_retry(run, server):
    slow_down = Response(429, headers=[("Retry-After", "200")])
    server.model = lambda r: time.sleep(1) or Response(402) if "red" in r.text else slow_down
    assert run().code == 1
    assert len(server.requests) <= 24


@pytest.mark.parametrize("command", ["run", "report"])
def test_ctrl_c_while_numpy_is_imported_is_a_clean_stop(run, server, tmp_path, command):
    options = [server.option(), "--dataset=squares", "--report-dir=run"]
    if command == "report":
        run()
        options = ["run"]
    finished = subprocess.run(
        [sys.executable, "-c", PRESSES_CTRL_C, command, *options],
        cwd=tmp_path,
        env=environment(),
        capture_output=True,
        text=True,
    )
    assert (finished.returncode, finished.stderr.count("Error")) == (
        {"run": 2}.get(command, 130),
        0,
    )
    assert (tmp_path / "run/summary.json").exists()


@pytest.mark.parametrize("workers", ["-n0", "-n2"])
def test_a_timeout_is_said_while_the_run_goes_on(tmp_path, server, squares, held, workers):
    process = start(tmp_path, server.option(timeout=1), "--dataset=squares", workers)
    assert "timeout of 1 s" in until_said(process, "Retrying a request to m")
    held.set()
    process.communicate()
    assert outcomes(tmp_path / "run") == {"hit": 24}


def test_a_silent_server_is_said_before_its_timeout(server, squares, monkeypatch, capsys):
    monkeypatch.setattr(ledger, "SECONDS_BETWEEN_NOTICES", 1)
    server.model = lambda request: time.sleep(3.5) or sees_squares(request)
    assert evaluate(server.option().removeprefix("--model="), squares).accuracy == 1
    assert "No reply for 2 s: waiting on 24 requests." in capsys.readouterr().err


@pytest.mark.parametrize(("floor", "code"), [("50%", 0), ("proximity:100%", 1)])
def test_a_closed_pipe_changes_neither_the_run_nor_its_exit_code(
    tmp_path, server, squares, floor, code
):
    server.model = lambda request: "(1, 1)" if "blue" in request.text else sees_squares(request)
    options = [server.option(), "--dataset=squares", f"--min-accuracy={floor}", "--report-dir=run"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    process = subprocess.Popen([*HITBOX, "run", *options], cwd=tmp_path, env=environment(), **pipes)
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", code)
    assert outcomes(tmp_path / "run") == {"hit": 18, "miss": 6}


@pytest.mark.parametrize("first", [["--max-cost=2"], []], ids=["capped", "uncapped"])
def test_max_cost_covers_resumes_when_the_server_reports_no_usage(run, server, first):
    def model(request):
        response = completion(sees_squares(request))
        del response.body["usage"]
        return Response(402) if not first and len(server.requests) == 8 else response

    server.model = model
    card = {"prices.input": 1000, "prices.output": 1000, "concurrency": 1}
    assert run(*first, **card).code == 1
    sent = len(server.requests)
    assert 4 < sent < 24
    resumed = run("--max-cost=2", "--resume", **card)
    assert (resumed.code, "--max-cost" in resumed.output) == (1, True)
    assert len(server.requests) == sent
