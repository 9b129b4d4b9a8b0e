"""Timing whole processes against the mock server."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
import urllib.request
from dataclasses import dataclass
from pathlib import Path


@dataclass(order=True)
class Timing:
    seconds: float
    cpu_seconds: float
    peak_mib: float
    started: float
    to_first_request: float = 0
    to_last_reply: float = 0


@contextlib.contextmanager
def mock_server(delay, reply="click(400, 300)"):
    command = [sys.executable, Path(__file__).with_name("mock_server.py"), str(delay), reply]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f"http://127.0.0.1:{int(server.stdout.readline())}"
        finally:
            server.kill()


def timed(command, env=None, cwd=None):
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as output:
        started = time.time()
        process = subprocess.Popen(
            list(map(str, command)),
            cwd=cwd or scratch,
            env={**os.environ, **(env or {})},
            stdout=output,
            stderr=output,
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.time() - started
        if status:
            output.seek(0)
            sys.exit(f"{command} failed:\n{output.read().decode()[-3000:]}")
    return Timing(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, started)


def served(server, requests, command, env=None, cwd=None):
    """A harness that crashes may still exit 0, so its requests are counted."""
    timing = timed(command, env, cwd)
    with urllib.request.urlopen(f"{server}/tally") as response:
        seen = json.load(response)
    if seen["requests"] != requests:
        sys.exit(f"{command} sent {seen['requests']} requests, not {requests}")
    timing.to_first_request = seen["first"] - timing.started
    timing.to_last_reply = seen["last"] - timing.started
    return timing


def median_of(rounds, measure, *arguments):
    return sorted(measure(*arguments) for _ in range(rounds))[rounds // 2]
