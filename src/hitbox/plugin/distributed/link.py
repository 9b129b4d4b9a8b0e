"""A worker's calls to the session travel over a channel of their own.

Test reports leave in order, so a reply that rode on one would wait behind a request that hangs.
"""

import asyncio
import itertools
import pickle
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from execnet import Channel

from hitbox.core.errors import FatalError
from hitbox.running.controller import Controller
from hitbox.running.session import Session

P = ParamSpec("P")
T = TypeVar("T")


def _remote(
    method: Callable[Concatenate[Controller, P], Coroutine[Any, Any, T]],
) -> Callable[Concatenate["RemoteController", P], Coroutine[Any, Any, T]]:
    async def call(self: "RemoteController", /, *arguments: P.args, **keywords: P.kwargs) -> T:
        return cast(T, await self.send(method.__name__, arguments, keywords))

    return call


class RemoteController:
    """Stands in for the session at the worker's end."""

    begin = _remote(Controller.begin)
    read = _remote(Controller.read)
    claim = _remote(Controller.claim)
    admit = _remote(Controller.admit)
    retry = _remote(Controller.retry)
    settle = _remote(Controller.settle)
    add_row = _remote(Controller.add_row)
    stop = _remote(Controller.stop)

    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._numbers = itertools.count()
        self._awaited: dict[int, Future[Any]] = {}
        channel.setcallback(self._receive, endmarker=None)

    async def send(self, *call: object) -> object:
        number = next(self._numbers)
        result = self._awaited[number] = Future()
        try:
            self._channel.send(pickle.dumps((number, *call)))
        except OSError:
            raise FatalError("the controller is gone") from None
        return await asyncio.wrap_future(result)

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
    """Answers one worker at the session's end, until that worker is gone."""

    def __init__(self, channel: Channel, session: Session, worker: str) -> None:
        self._channel = channel
        self._session = session
        self._worker = worker
        self._under_way: set[asyncio.Task[Any] | None] = set()
        self._sender = ThreadPoolExecutor(1)
        channel.setcallback(self._receive, endmarker=None)

    def _receive(self, message: bytes | None) -> None:
        work = self._hang_up() if message is None else self._answer(message)
        try:
            self._session.loop.start(work)
        except RuntimeError:  # the session has closed
            work.close()

    async def _hang_up(self) -> None:
        """Drops what a departed worker waited for, and lets others take over its requests."""
        waiting = list(filter(None, self._under_way))
        for task in waiting:
            task.cancel()
        await asyncio.gather(*waiting, return_exceptions=True)
        self._session.ledger.abandon(self._worker)

    async def _answer(self, message: bytes) -> None:
        number, method, arguments, keywords = pickle.loads(message)
        self._under_way.add(asyncio.current_task())
        outcome: tuple[int, object, Exception | None]
        try:
            outcome = (number, await getattr(self._session, method)(*arguments, **keywords), None)
        except Exception as error:
            outcome = (number, None, error)
        finally:
            self._under_way.discard(asyncio.current_task())
        # Off the loop: a send to a host that has vanished blocks until ssh gives up.
        self._sender.submit(self._channel.send, pickle.dumps(outcome))
