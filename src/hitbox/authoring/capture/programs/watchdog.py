"""Runs beside a desktop. When its input closes, it ends the desktop's processes and its folder.

The input closes however hitbox ends, even if it is killed.
"""

import os
import shutil
import sys
import time
from collections.abc import Container
from contextlib import suppress

import psutil

MARK = "HITBOX_DESKTOP"  # a variable that each process inherits, even one that leaves its parent
GRACE_SECONDS = 2.0


def members(folder: str, sessions: Container[int] = ()) -> set[psutil.Process]:
    """Finds the running processes that bear the desktop's mark, or are in one of the sessions."""
    found = set()
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if os.getsid(process.pid) in sessions or process.environ().get(MARK) == folder:
                found.add(process)
    return _running(found)


def _with_descendants(processes: set[psutil.Process]) -> set[psutil.Process]:
    found = set(processes)
    for process in processes:
        with suppress(psutil.Error):
            found.update(process.children(recursive=True))
    return found


def _running(processes: set[psutil.Process]) -> set[psutil.Process]:
    running = set()
    for process in processes:
        with suppress(psutil.Error):
            if process.status() != psutil.STATUS_ZOMBIE:
                running.add(process)
    return running


def clear_away(folder: str) -> None:
    """Asks first, so that the X server can remove its socket."""
    deadline = time.monotonic() + GRACE_SECONDS
    left: set[psutil.Process] = set()
    while left := _running(left | _with_descendants(members(folder))):
        for process in left:
            with suppress(psutil.Error):
                process.terminate() if time.monotonic() < deadline else process.kill()
        time.sleep(0.1)
    shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    sys.stdin.read()
    clear_away(sys.argv[1])
