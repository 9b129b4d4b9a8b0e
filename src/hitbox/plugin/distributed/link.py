"""Calls from a worker to the run's one Keeper.

They have their own channel, since test reports leave in order: a reply that rode on one would
wait behind a request that hangs.
"""

import asyncio
import itertools
import pickle
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from execnet import Channel

from hitbox.core.errors import FatalError
from hitbox.running.keeper import Keeper
from hitbox.running.loop import BackgroundLoop


class Caller:
    """The worker's end. It stands in for the Keeper, whose coroutines it calls by name."""

    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._numbers = itertools.count()
        self._awaited: dict[int, Future[Any]] = {}
        channel.setcallback(self._receive, endmarker=None)

    def __getattr__(self, method: str) -> Callable[..., Awaitable[Any]]:
        async def call(*arguments: object) -> Any:
            number = next(self._numbers)
            result = self._awaited[number] = Future()
            try:
                self._channel.send(pickle.dumps((number, method, arguments)))
            except OSError:
                raise FatalError("the controller is gone") from None
            return await asyncio.wrap_future(result)

        return call

    def _receive(self, message: bytes | None) -> None:
        if message is None:
            gone = FatalError("the controller is gone")
            outcomes = [(number, None, gone) for number in list(self._awaited)]
        else:
            outcomes = [pickle.loads(message)]
        for number, value, error in outcomes:
            result = self._awaited.pop(number)
            if result.set_running_or_notify_cancel():
                result.set_exception(error) if error else result.set_result(value)


class Answerer:
    """The controller's end."""

    def __init__(self, channel: Channel, keeper: Keeper, loop: BackgroundLoop, worker: str) -> None:
        self._channel = channel
        self._keeper = keeper
        self._worker = worker
        self._under_way: set[asyncio.Task[Any] | None] = set()
        self._sender = ThreadPoolExecutor(1)
        channel.setcallback(lambda message: loop.start(self._answer(message)))

    async def hang_up(self) -> None:
        """Drop what a departed worker waited for, and let others take over its requests."""
        waiting = list(filter(None, self._under_way))
        for task in waiting:
            task.cancel()
        await asyncio.gather(*waiting, return_exceptions=True)
        await self._keeper.abandon(self._worker)

    async def _answer(self, message: bytes) -> None:
        number, method, arguments = pickle.loads(message)
        self._under_way.add(asyncio.current_task())
        outcome: tuple[int, object, Exception | None]
        try:
            outcome = (number, await getattr(self._keeper, method)(*arguments), None)
        except Exception as error:
            outcome = (number, None, error)
        finally:
            self._under_way.discard(asyncio.current_task())
        # Off the loop: a send to a host that has vanished blocks until ssh gives up.
        self._sender.submit(self._channel.send, pickle.dumps(outcome))
