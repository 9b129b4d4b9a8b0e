"""Spreads work over the processor's cores, and gives the results in order."""

import itertools
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")

TASKS_AHEAD = 3  # for each process: few enough that waiting results take little memory


def map_in_processes(
    work: Callable[[Task], Result], tasks: Iterable[Task], processes: int
) -> Generator[Result, None, None]:
    """Works like `map`, a few tasks ahead of its reader. Close it to end the processes."""
    if processes <= 1:
        yield from map(work, tasks)
        return
    # Forking is unsafe beside threads, such as a progress bar's, and Windows cannot do it.
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _follow_parent)
    waiting: deque[Future[Result]] = deque()
    tasks = iter(tasks)
    try:
        while True:
            with _interrupts_held():
                more = itertools.islice(tasks, TASKS_AHEAD * processes - len(waiting))
                waiting.extend(pool.submit(work, task) for task in more)
            if not waiting:
                return
            yield waiting.popleft().result()
    except BrokenProcessPool:
        raise ChildProcessError(
            "a worker process died, perhaps for lack of memory: free some, and try again."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Holds Ctrl-C back. A process that starts meanwhile inherits that, and prints no traceback."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _follow_parent() -> None:
    """Leaves Ctrl-C to the parent, and ends this process if the parent is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
