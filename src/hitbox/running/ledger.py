"""The ledger accounts for a run's requests. There is one, however many workers ask."""

import asyncio
import contextlib
import math
import time
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from hitbox.core.errors import FatalError
from hitbox.core.text import count
from hitbox.models.backends.base import Reply
from hitbox.models.cards.card import Card
from hitbox.running.controller import ENDED_EARLY
from hitbox.runs.row import Call

SECONDS_BETWEEN_NOTICES = 15.0


@dataclass
class _Claim:
    owner: str
    model: str
    has_place: bool = False  # under the model's `concurrency`
    has_left: bool = False
    estimate: float = 0.0
    queuing: asyncio.Task[Any] | None = None
    settled: asyncio.Event = field(default_factory=asyncio.Event)


class Budget:
    """Under --max-cost, a request leaves only if its dearest reply would still fit."""

    def __init__(self, limit: float | None) -> None:
        self.limit = limit
        self.spent = 0.0
        self._dearest: float | None = None  # corrects an estimate that proves too low
        self._reserved: dict[str, float] = {}
        self._changed = asyncio.Event()

    async def reserve(self, request: str, estimate: float) -> None:
        if self.limit is None or estimate == 0:
            return
        while True:
            most = max(estimate, self._dearest or 0.0)
            fits = self.spent + sum(self._reserved.values()) + most <= self.limit
            # The first request goes alone, to test the estimate against a real bill.
            if fits and (self._dearest is not None or not self._reserved):
                self._reserved[request] = most
                return
            if not self._reserved:
                raise FatalError(
                    f"${self.spent:.4f} is spent and the next request could cost ${most:.4f}, "
                    f"which would pass --max-cost={self.limit:g}: raise it to go on."
                )
            self._changed.clear()
            await self._changed.wait()

    def settle(self, request: str, cost: float | None) -> None:
        if self._reserved.pop(request, None) is not None and cost is not None:
            self.spent += cost
            self._dearest = max(self._dearest or 0.0, cost)
        self._changed.set()


class Ledger:
    """`Controller` says what it means to claim, admit, retry and settle a request."""

    def __init__(
        self,
        cards: Iterable[Card],
        max_cost: float | None,
        say: Callable[[str], None],
        log: Callable[[Call], None],
    ) -> None:
        self.stopped: str | None = None
        self.reused: set[str] = set()
        self._log = log
        self._say = say
        self._served = {card.name: card for card in cards if card.served}
        self._places = {name: asyncio.Semaphore(c.concurrency) for name, c in self._served.items()}
        self._replies: dict[str, Reply] = {}
        self._earlier: set[str] = set()
        self._claims: dict[str, _Claim] = {}
        self._budget = Budget(max_cost)
        self._failures_in_a_row: Counter[str] = Counter()
        self._halted = asyncio.Event()
        self._last_notice = -math.inf

    def recall(self, calls: list[Call], spent: float) -> None:
        """Takes in the replies that the run received before it was resumed."""
        self._replies |= {call.request: call.reply for call in calls}
        self._earlier = set(self._replies)
        self._budget.spent = spent

    async def claim(self, request: str, model: str, owner: str) -> Reply | None:
        while request in self._claims:
            self._raise_if_stopped()
            await self._claims[request].settled.wait()
        if request in self._earlier:
            self.reused.add(request)
        if request not in self._replies:
            self._claims[request] = _Claim(owner, model)
        return self._replies.get(request)

    async def admit(self, request: str, most_it_costs: float) -> None:
        claim = self._claims[request]
        claim.queuing, claim.estimate = asyncio.current_task(), most_it_costs
        try:
            if claim.model in self._places:
                await self._places[claim.model].acquire()
                claim.has_place = True
            await self._budget.reserve(request, most_it_costs)
        finally:
            claim.queuing = None
        self._raise_if_stopped()
        claim.has_left = claim.has_place

    async def retry(self, request: str, cause: str, seconds: float) -> None:
        if not self.stopped and time.monotonic() - self._last_notice >= SECONDS_BETWEEN_NOTICES:
            self._last_notice = time.monotonic()
            self._say(f"Retrying a request to {self._claims[request].model}: {cause}")
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._halted.wait(), seconds)
        self._raise_if_stopped()

    def settle(self, request: str, reply: Reply | None, failure: str | None) -> None:
        claim = self._claims.pop(request)
        if claim.queuing:  # a worker gave up waiting, and the place would be held for ever
            claim.queuing.cancel()
        cost = None
        if reply:
            self._replies[request] = reply
            self._failures_in_a_row[claim.model] = 0
            cost = claim.estimate if reply.cost is None else reply.cost
            estimated = reply.cost is None and claim.estimate > 0
            self._log(Call(request, claim.model, reply, claim.estimate if estimated else None))
        elif failure and claim.has_place:
            self._count_failure(claim.model, failure)
        self._budget.settle(request, cost)
        if claim.has_place:
            self._places[claim.model].release()
        claim.settled.set()

    def halt(self, reason: str) -> None:
        if self.stopped:
            return
        self.stopped = reason
        self._halted.set()
        if in_flight := self._in_flight():
            self._say(
                f"Stopping, once the server has answered {count(in_flight, 'request')} in flight. "
                "Press Ctrl-C to stop now and lose those replies."
            )
        for claim in self._claims.values():  # wakes those who wait for another's reply
            claim.settled.set()

    def abandon(self, owner: str) -> None:
        """Lets others take over what a lost worker had claimed."""
        for request in [key for key, claim in self._claims.items() if claim.owner == owner]:
            self.settle(request, None, None)

    async def drain(self) -> None:
        """Waits for the requests that have left, since they are paid for."""
        while self._in_flight():
            self.halt(ENDED_EARLY)
            await asyncio.sleep(0.02)

    async def watch(self) -> None:
        """Says so while a server is silent, since its timeout may be minutes away."""
        silent, replies = 0.0, len(self._replies)
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_NOTICES)
            waiting = self._in_flight() if len(self._replies) == replies else 0
            silent = silent + SECONDS_BETWEEN_NOTICES if waiting else 0.0
            replies = len(self._replies)
            if waiting:
                self._say(f"No reply for {silent:.0f} s: waiting on {count(waiting, 'request')}.")

    def _in_flight(self) -> int:
        return sum(claim.has_left for claim in self._claims.values())

    def _raise_if_stopped(self) -> None:
        if self.stopped:
            raise FatalError(self.stopped)

    def _count_failure(self, model: str, failure: str) -> None:
        self._failures_in_a_row[model] += 1
        patience = max(64, 2 * self._served[model].concurrency)
        if self._failures_in_a_row[model] == patience:
            self.halt(f"{patience} requests in a row failed, the last: {failure}")
