"""Counts the cores that this process may use, by which every pool of workers is sized."""

import math
import os
from contextlib import suppress
from pathlib import Path

CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")  # a container's share, as in "200000 100000"
MOST_PROCESSES = 61  # Windows allows no more


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with suppress(OSError, ValueError):  # there is no quota
        quota, period = map(int, CPU_QUOTA.read_text().split())
        cores = min(cores or 1, math.ceil(quota / period))
    return min(cores or 1, MOST_PROCESSES)
