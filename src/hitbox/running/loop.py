"""Requests stay in flight on another thread, while the main one runs tests and takes Ctrl-C."""

import asyncio
import contextlib
import signal
import threading
from collections.abc import Coroutine, Iterator
from concurrent.futures import Future, wait
from typing import Any, TypeVar

T = TypeVar("T")


class BackgroundLoop:
    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="hitbox", daemon=True)
        self._thread.start()
        self.call = self._loop.call_soon_threadsafe

    def start(self, work: Coroutine[Any, Any, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    def run(self, work: Coroutine[Any, Any, T]) -> T:
        return self.start(work).result()

    def run_unless(self, cut_short: threading.Event, work: Coroutine[Any, Any, None]) -> None:
        future = self.start(work)
        while not (wait([future], timeout=0.05).done or cut_short.is_set()):
            pass
        if not future.cancel():
            future.result()

    def close(self) -> None:
        self.run(_cancel_others())
        self.call(self._loop.stop)
        self._thread.join()
        self._loop.close()


async def _cancel_others() -> None:
    others = asyncio.all_tasks() - {asyncio.current_task()}
    for task in others:
        task.cancel()
    await asyncio.gather(*others, return_exceptions=True)


@contextlib.contextmanager
def hold_interrupt(pressed: threading.Event | None = None) -> Iterator[None]:
    """Holds one Ctrl-C back until the block ends, or with `pressed` only sets that.

    An import that is broken off leaves its package unusable, and the reports need theirs.
    """
    usual = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(usual):
        yield
        return
    noted = pressed or threading.Event()

    def note(*_: object) -> None:
        signal.signal(signal.SIGINT, usual)
        noted.set()

    signal.signal(signal.SIGINT, note)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
        if noted.is_set() and not pressed:
            usual(signal.SIGINT, None)
