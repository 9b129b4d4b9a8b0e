"""A Python function can be a model: `model: my_module:my_function`."""

import asyncio
import contextlib
import inspect
import pkgutil
import reprlib
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Annotated, Any, ClassVar

from msgspec import Meta

from hitbox.core.errors import RequestError, UsageError
from hitbox.core.images import Picture
from hitbox.models.backends.base import Backend, Reply
from hitbox.models.backends.local import LINGER_SECONDS
from hitbox.models.cards.card import About, Card
from hitbox.models.cards.prompts import Prompt

Function = Callable[..., Any]
_Question = tuple[Picture, Prompt, asyncio.Future[Reply]]


class PythonCard(Card, frozen=True, kw_only=True):
    declines_unasked: ClassVar[bool] = True
    drags_unasked: ClassVar[bool] = True
    reads_only_prompt: ClassVar[bool] = True

    batched: bool = False
    """Whether the function takes a list of images and a list of texts, and returns a list."""
    batch_size: Annotated[int, Meta(ge=1, le=4096), About.PACE] = 16
    """The most items in one call of a batched function."""

    @property
    def window(self) -> int:
        return max(super().window, 2 * self.batch_size)

    def create_backend(self) -> Backend:
        if str(Path.cwd()) not in sys.path:
            sys.path.append(str(Path.cwd()))
        try:
            function = pkgutil.resolve_name(self.model)
        except (Exception, SystemExit) as error:  # the user's module may raise anything as it loads
            raise UsageError(
                f"{self.model} cannot be loaded ({error}): write model=module:function, "
                "for a module in this folder or an installed one."
            ) from None
        return PythonBackend(self, function)


class PythonBackend(Backend):
    """Calls `function(image, text)`, which returns a reply, a point, a box, a path or None."""

    card: PythonCard

    def __init__(self, card: PythonCard, function: Function) -> None:
        super().__init__(card)
        if not callable(function) or inspect.iscoroutinefunction(function):
            raise UsageError(f"{card.model} is not a plain function: name one made with `def`.")
        self._function = function
        self._decoded = lru_cache(4)(Picture.open)  # the questions of a screenshot come together
        self._most = card.batch_size if card.batched else 1
        self._waiting: SimpleQueue[_Question] = SimpleQueue()
        self._thread: ThreadPoolExecutor | None = None  # one: the function need not be thread-safe

    async def reply(self, picture: Picture, prompt: Prompt) -> Reply:
        future: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        self._waiting.put((picture, prompt, future))
        self._thread = self._thread or ThreadPoolExecutor(1)
        self._thread.submit(self._answer_next)
        return await future

    async def close(self) -> None:
        if self._thread:
            self._thread.shutdown(wait=False)  # a call under way cannot be stopped, and may be long
        self._thread = None

    def _answer_next(self) -> None:
        batch: list[_Question] = []
        with contextlib.suppress(Empty):
            while len(batch) < self._most:
                question = self._waiting.get(block=bool(batch), timeout=LINGER_SECONDS)
                if not question[2].cancelled():
                    batch.append(question)
        for (_, _, future), outcome in zip(batch, self._outcomes(batch), strict=True):
            if not future.cancelled():
                future.get_loop().call_soon_threadsafe(_settle, future, outcome)

    def _outcomes(self, batch: list[_Question]) -> Sequence[Reply | RequestError]:
        try:
            return self._call(batch) if batch else []
        except BaseException as error:  # sys.exit() would otherwise end the event loop
            failure = RequestError(f"{self.card.model} raised {error!r}")
            return [error if isinstance(error, RequestError) else failure] * len(batch)

    def _call(self, batch: list[_Question]) -> list[Reply]:
        images = [self._decoded(picture).copy() for picture, _, _ in batch]
        texts = [prompt.before_image + prompt.after_image for _, prompt, _ in batch]
        started = time.perf_counter()
        if self.card.batched:
            results = self._function(images, texts)
            if not _is_list(results) or len(results) != len(batch):
                raise self._refusal(results, "a list with one answer for each image")
        else:
            results = [self._function(images[0], texts[0])]
        seconds = time.perf_counter() - started
        return [
            Reply(text=self._as_text(result, bool(prompt.drags)), seconds=seconds)
            for result, (_, prompt, _) in zip(results, batch, strict=True)
        ]

    def _as_text(self, result: Any, drags: bool) -> str:
        if isinstance(result, str):
            return result
        if result is None or (_is_list(result) and len(result) == 0):
            return self.card.refusal
        with contextlib.suppress(TypeError, ValueError):
            if drags and _is_list(result) and _is_list(result[0]):
                places = ", ".join(map(_written, result))
                return f"drag({places})" if len(result) > 1 else places
            return _written(result)
        places = "a list of points (x, y)" if drags else "(x, y), (x1, y1, x2, y2)"
        raise self._refusal(result, f"text, {places} or None")

    def _refusal(self, result: object, wanted: str) -> RequestError:
        return RequestError(f"{self.card.model} returned {reprlib.repr(result)}: return {wanted}.")


def _settle(future: asyncio.Future[Reply], outcome: Reply | RequestError) -> None:
    if future.cancelled():
        return
    if isinstance(outcome, Reply):
        future.set_result(outcome)
    else:
        future.set_exception(outcome)


def _written(place: Any) -> str:
    if not _is_list(place) or len(place) not in (2, 4):
        raise ValueError("neither a point nor a box")
    return f"[{', '.join(f'{float(number):f}' for number in place)}]"


def _is_list(value: object) -> bool:
    """Accepts arrays and tensors too, without importing their libraries."""
    return isinstance(value, list | tuple) or bool(getattr(value, "shape", None))
