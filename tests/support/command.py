"""Run hitbox as a user does, and read what it wrote."""

import json
import os
import resource
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

HITBOX = [sys.executable, "-m", "hitbox"]


@dataclass
class Finished:
    code: int
    output: str  # stdout and stderr together


def environment(extra=None):
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("PYTEST_")}
    return {**inherited, "COLUMNS": "120", **(extra or {})}


def hitbox(*arguments, cwd, env=None):
    process = subprocess.run(
        [*HITBOX, *map(str, arguments)],
        cwd=cwd,
        env=environment(env),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    assert "Traceback" not in process.stdout, process.stdout
    assert "PytestAssertRewriteWarning" not in process.stdout, process.stdout
    return Finished(process.returncode, process.stdout)


def read_lines(path):
    return [json.loads(line) for line in Path(path).read_bytes().splitlines()]


def rows(folder):
    return read_lines(Path(folder) / "results.jsonl")


def start(cwd, *options, largest_file=resource.RLIM_INFINITY):
    """`hitbox run` into the folder `run`, in a process group of its own."""

    def prepare():
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a shell's background job ignores it
        resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))

    return subprocess.Popen(
        [*HITBOX, "run", "--report-dir=run", *options],
        cwd=cwd,
        env=environment(),
        start_new_session=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        preexec_fn=prepare,
    )
