"""Works through cases ahead of the tests that wait for them."""

import asyncio
import contextlib
import threading
from collections.abc import Iterable
from pathlib import Path

from hitbox.core.errors import FatalError, RequestError, UsageError
from hitbox.core.geometry import Point
from hitbox.core.images import read_size
from hitbox.datasets.item import Dataset, Item
from hitbox.running.asker import Asker
from hitbox.running.conditions.base import Model, Trial
from hitbox.running.controller import Controller, Vectors
from hitbox.running.loop import BackgroundLoop, hold_interrupt
from hitbox.running.pictures import Pictures
from hitbox.running.setup import Case, Setup
from hitbox.runs.row import Key, Row, row_for, total
from hitbox.runs.run import Plan

_USAGE = ("input_tokens", "output_tokens", "seconds", "cost")


class Runner:
    """Runs cases on `loop`. Its public methods are for other threads."""

    def __init__(
        self, setup: Setup, controller: Controller, loop: BackgroundLoop, name: str
    ) -> None:
        self._vectors: Vectors = {}
        self._setup = setup
        self._controller = controller
        self._loop = loop
        self._name = name
        self._pictures = Pictures(controller.read, several_views=len(setup.conditions) > 1)
        self._askers: dict[str, Asker] = {}
        self._rows: dict[Key, Row | Exception | None] = {}  # None: it is still to come
        self._news = threading.Condition()  # of a row, or of the stop
        self._waiting: asyncio.Queue[list[Case]] = asyncio.Queue()
        self._under_way: set[asyncio.Task[None]] = set()
        self._one_ended = asyncio.Event()
        self._stopped: str | None = None
        self._feeder = loop.start(self._feed())

    def start(self, plan: Plan) -> None:
        """Checks that every model is there, and then has the session begin."""
        self._setup.check_drags(plan)
        for name in self._setup.every_card:
            backend = self._asker(name).backend
            try:
                self._loop.run(backend.check())
            except Exception as error:
                raise UsageError(self._words_of(error)) from None
        self._vectors = self._loop.run(self._controller.begin(plan))

    def click(self, model: str, screenshot: Path, instruction: str) -> Point | None:
        """Puts one question that is in no dataset, and writes no row."""
        size = read_size(screenshot)
        item = Item(
            id="", screenshot=screenshot.name, size=size, instruction=instruction, target=None
        )
        trial = Trial(item, Dataset("", screenshot.parent, [item]), self._model(model))

        async def ask() -> Point | None:
            held = self._pictures.read_again(screenshot)
            await held
            return (await trial.ground(trial.screen)).point

        return self._loop.run(ask())

    def look_ahead(self, cases: Iterable[Case]) -> None:
        with self._news:
            if new := {key: case for case in cases if (key := case.key) not in self._rows}:
                self._rows |= dict.fromkeys(new)
                self._loop.call(self._waiting.put_nowait, list(new.values()))

    def row(self, case: Case) -> Row:
        """Waits for a case, or raises FatalError once the run has stopped."""
        if (key := case.key) not in self._rows:
            self.look_ahead([case])
        with self._news:
            self._news.wait_for(lambda: self._rows[key] or self._stopped is not None)
        outcome = self._rows[key] or FatalError(self._stopped)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def close(self, reason: str, cut_short: threading.Event) -> None:
        """Stops the run if work is left, and waits for the replies that are paid for."""
        self._loop.run_unless(cut_short, self._drain(reason))
        self._loop.run(self._close())

    def _words_of(self, error: BaseException) -> str:
        words = str(error) if isinstance(error, RequestError | UsageError) else repr(error)
        for asker in self._askers.values():
            words = asker.backend.without_secrets(words)
        return words

    def _model(self, name: str) -> Model:
        asker = self._asker(name)
        return Model(asker.card, asker.ask)

    def _asker(self, name: str) -> Asker:
        if name not in self._askers:
            with hold_interrupt():  # a backend imports its libraries
                backend = self._setup.backend(name)
            self._askers[name] = Asker(backend, self._controller, self._pictures, self._name)
        return self._askers[name]

    async def _feed(self) -> None:
        """Keeps a window of cases under way. One that hangs holds up no other."""
        current = None
        while True:
            for case in await self._waiting.get():
                card = self._setup.cards[case.model]
                if current and current is not card and not current.served:
                    await self._wait_until_fewer_than(1)
                    await _unload(self._asker(current.name))  # to make room for the next weights
                current = card
                await self._wait_until_fewer_than(card.window)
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
            await self._controller.add_row(row)
        except FatalError as error:
            await self._stop(self._words_of(error))
        except Exception as error:  # a fault in hitbox itself: the waiting test shows it
            self._hand_over(case, error)
        else:
            self._hand_over(case, row)

    def _hand_over(self, case: Case, outcome: Row | Exception) -> None:
        with self._news:
            self._rows[case.key] = outcome
            self._news.notify_all()

    async def _try(self, case: Case) -> Row:
        setup = self._setup
        dataset = setup.datasets[case.dataset]
        trial = Trial(
            case.item,
            dataset,
            self._model(case.model),
            planner=self._model(setup.planner.name) if setup.planner else None,
            vectors=self._vectors.get((case.model, case.condition)),
        )
        file = self._pictures.file(dataset.path_of(case.item.screenshot))
        image_hash, answer, failure = None, None, "the condition gave no answer"
        try:
            image_hash = (await file).digest
            answer = await setup.conditions[case.condition].answer(trial)
        except FatalError:
            raise
        except BaseException as error:  # another package's code may raise anything
            if (task := asyncio.current_task()) and task.cancelling():
                raise
            failure = self._words_of(error)
        row = row_for(
            case.item,
            case.model,
            case.dataset,
            case.condition,
            image_hash=image_hash,
            marks=trial.marks,
            **trial.traced(answer),
            calls=len(trial.replies),
            **{name: total(getattr(reply, name) for reply in trial.replies) for name in _USAGE},
        )
        return row.judged(answer) if answer else row.failed(failure)

    async def _stop(self, reason: str) -> None:
        """Starts nothing more. Requests that have left are still awaited."""
        self._feeder.cancel()
        with contextlib.suppress(FatalError):  # the controller may be what is gone
            await self._controller.stop(reason)
        with self._news:
            self._stopped = self._stopped or reason
            self._news.notify_all()

    async def _drain(self, reason: str) -> None:
        self._feeder.cancel()
        if self._under_way:
            await self._stop(reason)
        served = [asker for asker in self._askers.values() if asker.card.served]
        while sending := self._under_way & {task for asker in served for task in asker.sending}:
            await asyncio.wait(sending)

    async def _close(self) -> None:
        self._feeder.cancel()
        for task in self._under_way:
            task.cancel()
        await asyncio.gather(*self._under_way, return_exceptions=True)
        for asker in self._askers.values():
            await _unload(asker)
        self._pictures.close()


async def _unload(asker: Asker) -> None:
    with contextlib.suppress(Exception):  # the run must go on, or its results still be written
        await asker.backend.close()
