"""Measures a desktop's own time, which stands still while its programs wait for a processor.

On a busy machine, a screen that has not changed for a second proves nothing. It does once the
programs have had that second to work in, or have slept through it.
"""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

TICK = 0.02  # seconds, like the next two
ROLL_CALL = 1.0  # between two searches for the desktop's processes
MOST_DELAY = 30  # that is added to one pause, since a process may never run again
_HELD_UP = (b"R", b"D", b"T")  # a thread wants a processor, awaits the disk, or is stopped


class Clock:
    def __init__(self, find_processes: Callable[[], Iterable[int]]) -> None:
        self._find_processes = find_processes
        self._processes: list[int] = []
        self._next_roll_call = self._now = 0.0

    def pause(self, seconds: float) -> None:
        end, latest = self._now + seconds, time.monotonic() + seconds + MOST_DELAY
        _, used_before = self._activity()
        while self._now < end and time.monotonic() < latest:
            time.sleep(TICK)
            has_work, used = self._activity()
            self._now += min(max(used - used_before, 0), TICK) if has_work else TICK
            used_before = used
        self._now = max(self._now, end)

    def wait_until(self, found: Callable[[], T], seconds: float, pause: float = TICK) -> T:
        """Returns the first result that is true, or the last one when the time is up."""
        end, latest = self._now + seconds, time.monotonic() + seconds + 4 * MOST_DELAY
        while not (result := found()) and self._now < end and time.monotonic() < latest:
            self.pause(pause)
        return result

    def _activity(self) -> tuple[bool, float]:
        """Tells whether any thread has work to do, and the processor time that all have used."""
        if time.monotonic() > self._next_roll_call:
            self._processes = list(self._find_processes())
            self._next_roll_call = time.monotonic() + ROLL_CALL
        threads = [thread for process in self._processes for thread in _threads(process)]
        ticks = sum(int(fields[11]) + int(fields[12]) for fields in threads)
        return any(fields[0] in _HELD_UP for fields in threads), ticks / os.sysconf("SC_CLK_TCK")


def _threads(process: int) -> Iterator[list[bytes]]:
    """Yields the fields of each thread's status, from its state on, as proc(5) lists them."""
    with suppress(OSError):  # it has ended
        for thread in Path(f"/proc/{process}/task").iterdir():
            if fields := (thread / "stat").read_bytes().rpartition(b")")[2].split():
                yield fields
