"""Works through cases ahead of the tests that wait for them."""

import asyncio
import contextlib
from collections.abc import Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any

from hitbox.core.errors import FatalError, RequestError, UsageError
from hitbox.models.backends import create_backend
from hitbox.running.asker import Asker
from hitbox.running.conditions.base import Model, Trial
from hitbox.running.keeper import Keeper
from hitbox.running.loop import BackgroundLoop
from hitbox.running.pictures import Pictures
from hitbox.running.rows import answered_row, error_row
from hitbox.running.setup import Case, Setup
from hitbox.running.vectors import Vectors
from hitbox.runs.row import Key, Row

GRACE_SECONDS = 5  # for replies in flight when a run stops: they are paid for
LOCAL_WINDOW = 128  # cases under way for a local model: all the questions of a few screenshots


class Runner:
    """The public methods are for threads other than the loop's."""

    def __init__(self, setup: Setup, keeper: Keeper, loop: BackgroundLoop, name: str = "") -> None:
        self.vectors: Vectors = {}
        self._setup = setup
        self._keeper = keeper
        self._loop = loop
        self._name = name
        self._pictures = Pictures(keeper.read)
        self._askers: dict[str, Asker] = {}
        self._rows: dict[Key, Future[Row]] = {}
        self._waiting: asyncio.Queue[Case] = asyncio.Queue()
        self._under_way: set[asyncio.Task[None]] = set()
        self._one_ended = asyncio.Event()
        self._stopped: Future[str] = Future()
        self._feeder = loop.start(self._feed())
        self._feeder.add_done_callback(self._feeder_ended)

    def check_models(self) -> None:
        for name in self._setup.every_card:
            asker = self._asker(name)
            try:
                self._loop.run(asker.backend.check())
            except (UsageError, RequestError) as error:
                raise UsageError(asker.without_secrets(str(error))) from None

    def model(self, name: str) -> Model:
        asker = self._asker(name)
        return Model(asker.card, asker.ask)

    def look_ahead(self, cases: Iterable[Case]) -> None:
        new = []
        for case in cases:
            future: Future[Row] = Future()
            if self._rows.setdefault(case.key, future) is future:
                new.append(case)
        if new:
            self._loop.start(self._enqueue(new))

    def row(self, case: Case) -> Row:
        """Wait for a case. Raises FatalError once the run has stopped."""
        if case.key not in self._rows:
            self.look_ahead([case])
        future = self._rows[case.key]
        either: list[Future[Any]] = [future, self._stopped]
        wait(either, return_when=FIRST_COMPLETED)
        if not future.done():
            raise FatalError(self._stopped.result())
        return future.result()

    def close(self, *, at_once: bool = False) -> None:
        served = any(card.served for card in self._setup.every_card.values())
        self._loop.run(self._close(GRACE_SECONDS if served and not at_once else 0))

    def _asker(self, name: str) -> Asker:
        if name not in self._askers:
            backend = create_backend(self._setup.every_card[name])
            self._askers[name] = Asker(backend, self._keeper, self._pictures, self._name)
        return self._askers[name]

    async def _enqueue(self, cases: list[Case]) -> None:
        for case in cases:
            self._waiting.put_nowait(case)

    async def _feed(self) -> None:
        """Keep a window of cases under way. One that hangs holds up no other."""
        current = None
        while True:
            case = await self._waiting.get()
            card = self._setup.cards[case.model]
            if current and current != card and not current.served:
                await self._wait_until_fewer_than(1)
                await self._asker(current.name).backend.close()  # make room for the next weights
            current = card
            # Twice the concurrency, so that a picture is ready for each place that comes free.
            await self._wait_until_fewer_than(2 * card.concurrency if card.served else LOCAL_WINDOW)
            task = asyncio.create_task(self._run(case))
            self._under_way.add(task)
            task.add_done_callback(self._ended)

    async def _wait_until_fewer_than(self, limit: int) -> None:
        while len(self._under_way) >= limit:
            self._one_ended.clear()
            await self._one_ended.wait()

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._under_way.discard(task)
        self._one_ended.set()

    async def _run(self, case: Case) -> None:
        try:
            row = await self._try(case)
            await self._keeper.add_row(row)
        except FatalError as error:
            await self._stop(str(error))
        except Exception as error:  # a fault in hitbox itself: the waiting test shows it
            self._rows[case.key].set_exception(error)
        else:
            self._rows[case.key].set_result(row)

    async def _try(self, case: Case) -> Row:
        setup = self._setup
        dataset = setup.datasets[case.dataset]
        trial = Trial(
            case.item,
            dataset,
            self.model(case.model),
            planner=self.model(setup.planner.name) if setup.planner else None,
            vectors=self.vectors.get((case.model, case.condition)),
        )
        file = self._pictures.file(dataset.root / case.item.screenshot)
        image_hash = None
        try:
            image_hash = (await file).digest
            answer = await setup.conditions[case.condition].answer(trial)
        except FatalError:
            raise
        except (RequestError, UsageError) as error:
            return error_row(case, trial, image_hash, str(error))
        return answered_row(case, trial, image_hash, answer)

    def _feeder_ended(self, feeder: Future[None]) -> None:
        if not feeder.cancelled():
            self._loop.start(self._stop(f"a model could not be unloaded: {feeder.exception()!r}"))

    async def _stop(self, reason: str) -> None:
        """Start nothing more. Requests that have left are still awaited."""
        self._feeder.cancel()
        with contextlib.suppress(FatalError):  # the controller may be what is gone
            await self._keeper.stop(reason)
        if not self._stopped.done():
            self._stopped.set_result(reason)

    async def _close(self, grace: float) -> None:
        self._feeder.cancel()
        if self._under_way and grace:
            await self._stop("pytest ended it early, as -x does.")
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._wait_until_fewer_than(1), grace)
        for task in self._under_way:
            task.cancel()
        await asyncio.gather(*self._under_way, return_exceptions=True)
        for asker in self._askers.values():
            with contextlib.suppress(Exception):  # the results must still be written
                await asker.backend.close()
        self._pictures.close()
