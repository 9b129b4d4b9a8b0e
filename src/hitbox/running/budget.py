"""--max-cost: a request leaves only if its dearest reply would still fit."""

import asyncio

from hitbox.core.errors import FatalError
from hitbox.models.backends.base import Reply


class Budget:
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

    def settle(self, request: str, reply: Reply | None) -> None:
        reserved = self._reserved.pop(request, None)
        if reserved is None:
            return
        if reply:
            cost = reserved if reply.cost is None else reply.cost
            self.spent += cost
            self._dearest = max(self._dearest or 0.0, cost)
        self._changed.set()
