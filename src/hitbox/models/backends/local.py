"""Backends that compute in this process take one picture's questions together."""

import asyncio
import threading
import time
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field

import msgspec

from hitbox.core.errors import FatalError, RequestError, UsageError
from hitbox.core.images import Picture
from hitbox.core.text import first_line
from hitbox.models.backends.base import Backend, Reply
from hitbox.models.cards.card import Card
from hitbox.models.cards.prompts import Prompt

LINGER_SECONDS = 0.02  # the questions about one picture arrive a little apart

Abandoned = Callable[[], bool]
Answers = Iterator[tuple[Prompt, Reply | RequestError]]


@dataclass
class _Batch:
    picture: Picture
    waiting: dict[Prompt, list[Future[Reply]]] = field(default_factory=dict)
    last_arrival: float = field(default_factory=time.monotonic)

    def add(self, prompt: Prompt) -> Future[Reply]:
        future: Future[Reply] = Future()
        self.waiting.setdefault(prompt, []).append(future)
        self.last_arrival = time.monotonic()
        return future

    def wanted(self) -> list[Prompt]:
        waiting = self.waiting.items()
        return [prompt for prompt, futures in waiting if not all(map(Future.cancelled, futures))]

    def abandoned(self) -> bool:
        return all(future.cancelled() for futures in self.waiting.values() for future in futures)

    def settle(self, prompt: Prompt, answer: Reply | BaseException) -> None:
        for future in self.waiting.pop(prompt):
            if future.set_running_or_notify_cancel():
                if isinstance(answer, Reply):
                    future.set_result(answer)
                else:
                    future.set_exception(answer)


class LocalBackend(Backend):
    """A batch takes in questions until a thread is free for it. Batches go in order of arrival."""

    def __init__(self, card: Card, threads: int = 1) -> None:
        super().__init__(card)
        self._threads = threads
        self._pool: ThreadPoolExecutor | None = None
        self._open: dict[str, _Batch] = {}
        self._gathering = threading.Lock()
        self._loading = threading.Lock()
        self._loaded = False
        self._load_failure: FatalError | None = None

    @abstractmethod
    def load(self) -> None:
        """Takes up the weights. It is called before the first answer, and again after `unload`."""

    @abstractmethod
    def unload(self) -> None: ...

    @abstractmethod
    def answer(self, picture: Picture, prompts: Sequence[Prompt], abandoned: Abandoned) -> Answers:
        """Answers each prompt once, in any order. Long work may stop early when `abandoned()`."""

    async def reply(self, picture: Picture, prompt: Prompt) -> Reply:
        with self._gathering:
            if picture.digest not in self._open:
                self._open[picture.digest] = batch = _Batch(picture)
                self._pool = self._pool or ThreadPoolExecutor(self._threads, self.card.backend)
                self._pool.submit(self._work_on, batch)
            future = self._open[picture.digest].add(prompt)
        return await asyncio.wrap_future(future)

    async def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            await asyncio.to_thread(pool.shutdown)
        self.release()

    def ensure_loaded(self) -> None:
        with self._loading:
            if not (self._loaded or self._load_failure):
                try:
                    self.load()
                    self._loaded = True
                except UsageError as error:
                    self._load_failure = FatalError(str(error))
                except Exception as error:  # libraries fail on a bad checkpoint in every way
                    self._load_failure = FatalError(
                        f"{self.card.model} cannot be loaded ({first_line(error)}): "
                        f"check its files, and the card {self.card.name}."
                    )
            if self._load_failure:
                raise self._load_failure

    def release(self) -> None:
        if self._loaded:
            self._loaded = False
            self.unload()

    def _work_on(self, batch: _Batch) -> None:
        try:
            try:
                self.ensure_loaded()
            finally:
                self._stop_gathering(batch)
            if batch.abandoned():
                return
            started = time.monotonic()  # the wait behind other pictures says nothing of the model
            for prompt, answer in self.answer(batch.picture, batch.wanted(), batch.abandoned):
                if isinstance(answer, Reply):
                    answer = msgspec.structs.replace(answer, seconds=time.monotonic() - started)
                batch.settle(prompt, answer)
                if batch.abandoned():
                    return
        except Exception as error:
            for prompt in list(batch.waiting):
                batch.settle(prompt, error)

    def _stop_gathering(self, batch: _Batch) -> None:
        while (pause := batch.last_arrival + LINGER_SECONDS - time.monotonic()) > 0:
            time.sleep(pause)
        with self._gathering:
            del self._open[batch.picture.digest]
