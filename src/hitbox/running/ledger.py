"""A run's account of its requests. There is one, however many workers ask."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

import msgspec

from hitbox.core.errors import FatalError
from hitbox.models.backends.base import Reply
from hitbox.running.budget import Budget


class Call(msgspec.Struct, frozen=True):
    """A line of calls.jsonl."""

    request: str  # a hash of the model's name, the pixels and the prompt
    model: str
    reply: Reply


@dataclass
class _Claim:
    owner: str
    model: str
    admitted: bool = False
    queuing: asyncio.Task[Any] | None = None
    settled: asyncio.Event = field(default_factory=asyncio.Event)


class Ledger:
    """A request is claimed, admitted, sent by whoever claimed it, and settled."""

    def __init__(self, concurrency: dict[str, int], max_cost: float | None = None) -> None:
        self.stopped: str | None = None
        self.reused: set[str] = set()
        self.on_call: Callable[[Call], None] = lambda call: None
        self._replies: dict[str, Reply] = {}
        self._earlier: set[str] = set()
        self._claims: dict[str, _Claim] = {}
        self._slots = {model: asyncio.Semaphore(limit) for model, limit in concurrency.items()}
        self._budget = Budget(max_cost)
        self._failures_in_a_row: Counter[str] = Counter()
        self._patience = {m: max(64, 2 * n) for m, n in concurrency.items()}

    def recall(self, calls: Iterable[Call]) -> None:
        """Take in the replies that an interrupted run received."""
        for call in calls:
            self._replies[call.request] = call.reply
            self._earlier.add(call.request)
            self._budget.spent += call.reply.cost or 0.0

    async def claim(self, request: str, model: str, owner: str) -> Reply | None:
        """The reply to an identical request. With None, it falls to `owner` to get it."""
        while request in self._claims:
            self._raise_if_stopped()
            await self._claims[request].settled.wait()
        if request in self._earlier:
            self.reused.add(request)
        if request not in self._replies:
            self._claims[request] = _Claim(owner, model)
        return self._replies.get(request)

    async def admit(self, request: str, most_it_costs: float) -> None:
        """Wait until a claimed request may leave. It keeps its place through its retries."""
        claim = self._claims[request]
        claim.queuing = asyncio.current_task()
        try:
            if claim.model in self._slots:
                await self._slots[claim.model].acquire()
                claim.admitted = True
            await self._budget.reserve(request, most_it_costs)
        finally:
            claim.queuing = None
        self._raise_if_stopped()

    async def settle(self, request: str, reply: Reply | None, failure: str | None = None) -> None:
        claim = self._claims.pop(request)
        if claim.queuing:  # a worker gave up waiting, and the place would be held for ever
            claim.queuing.cancel()
        if reply:
            self._replies[request] = reply
            self._failures_in_a_row[claim.model] = 0
            self.on_call(Call(request, claim.model, reply))
        elif failure and claim.admitted:
            self._count_failure(claim.model, failure)
        self._budget.settle(request, reply)
        if claim.admitted:
            self._slots[claim.model].release()
        claim.settled.set()

    async def abandon(self, owner: str) -> None:
        """Let others take over what a lost worker had claimed."""
        for request in [key for key, claim in self._claims.items() if claim.owner == owner]:
            await self.settle(request, None)

    async def stop(self, reason: str) -> None:
        self.halt(reason)

    def halt(self, reason: str) -> None:
        """Admit nothing more, and wake those who wait for another's reply."""
        self.stopped = self.stopped or reason
        for claim in self._claims.values():
            claim.settled.set()

    def _raise_if_stopped(self) -> None:
        if self.stopped:
            raise FatalError(self.stopped)

    def _count_failure(self, model: str, failure: str) -> None:
        self._failures_in_a_row[model] += 1
        if self._failures_in_a_row[model] == self._patience[model]:
            self.halt(f"{self._patience[model]} requests in a row failed, the last: {failure}")
