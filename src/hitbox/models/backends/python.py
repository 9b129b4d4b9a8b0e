"""A Python function as a model: `model: my_module:my_function`."""

import asyncio
import pkgutil
import sys
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from hitbox.core.errors import RequestError, UsageError
from hitbox.core.images import Picture
from hitbox.models.backends.base import Backend, Reply
from hitbox.models.cards.card import Card
from hitbox.models.cards.prompts import Prompt


class PythonBackend(Backend):
    """Calls `function(image, text)`, which returns a reply, a point, a box or None."""

    def __init__(self, card: Card) -> None:
        super().__init__(card)
        if str(Path.cwd()) not in sys.path:
            sys.path.append(str(Path.cwd()))
        try:
            self._function = pkgutil.resolve_name(card.model)
            if not callable(self._function):
                raise TypeError("it is not a function")
        except (Exception, SystemExit) as error:  # the user's module may raise anything as it loads
            raise UsageError(
                f"{card.model} cannot be loaded ({error}): write model=module:function, "
                "for a module in this folder or an installed one."
            ) from None
        self._thread = ThreadPoolExecutor(1)  # the function need not be thread-safe

    async def reply(self, picture: Picture, prompt: Prompt) -> Reply:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._thread, self._call, picture, prompt)

    def _call(self, picture: Picture, prompt: Prompt) -> Reply:
        image = picture.open()
        started = time.perf_counter()
        try:
            text = self._as_text(self._function(image, prompt.before_image + prompt.after_image))
        except BaseException as error:  # sys.exit() would otherwise end the event loop
            raise RequestError(f"{self.card.model} raised {error!r}") from None
        return Reply(text=text, seconds=time.perf_counter() - started)

    def _as_text(self, result: str | Iterable[float] | None) -> str:
        if result is None:
            return self.card.refusal
        if isinstance(result, str):
            return result
        return f"[{', '.join(f'{float(number):f}' for number in result)}]"
