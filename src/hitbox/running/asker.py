"""`ask` is the one way to a model. It resizes, shares identical requests, retries and logs."""

import asyncio
import random
import time
from typing import Any

import msgspec

from hitbox.core.errors import (
    FatalError,
    RequestError,
    TransientError,
    UnreachableError,
    UsageError,
)
from hitbox.core.files import digest_of
from hitbox.core.images import Picture
from hitbox.core.limits import MAX_REPLY_CHARACTERS
from hitbox.core.text import count
from hitbox.models.backends.base import Backend, Reply
from hitbox.models.cards.prompts import Prompt, most_it_costs
from hitbox.models.frames.view import View
from hitbox.running.controller import Controller
from hitbox.running.pictures import Pictures

FIRST_WAIT = 0.25
LONGEST_WAIT = 8.0
LONGEST_RETRY_AFTER = 300.0


class Asker:
    def __init__(
        self, backend: Backend, controller: Controller, pictures: Pictures, owner: str
    ) -> None:
        self.backend = backend
        self.card = backend.card
        self.sending: set[asyncio.Task[Any] | None] = set()  # each has a request with the model
        self._controller = controller
        self._pictures = pictures
        self._owner = owner

    async def ask(self, view: View, prompt: Prompt) -> Reply:
        size = self.card.sent_size(view.size)
        reading = self._pictures.file(view.file) if view.file else None
        file = await reading if reading else None
        # Stored runs resume by this hash, so what goes into it must stay as it is.
        pixels = (file and file.digest, view.canvas, view.region, view.painting)
        request = digest_of((self.card.name, pixels, size, prompt))
        reply = await self._controller.claim(request, self.card.name, self._owner)
        if reply:
            return reply
        failure = None
        try:
            rendering = self._pictures.picture(view, file, size)  # held, so that others share it
            picture = await rendering
            await self._controller.admit(request, most_it_costs(self.card, size, prompt))
            self.sending.add(asyncio.current_task())
            reply = self._to_keep(await self._with_retries(request, picture, prompt))
            return reply
        except Exception as error:
            known = isinstance(error, RequestError | UsageError)
            failure = self.backend.without_secrets(str(error) if known else repr(error))
            raise (FatalError if isinstance(error, FatalError) else RequestError)(failure) from None
        finally:
            await self._controller.settle(request, reply, failure)
            self.sending.discard(asyncio.current_task())

    async def _with_retries(self, request: str, picture: Picture, prompt: Prompt) -> Reply:
        attempts = 0
        while True:
            attempts += 1
            try:
                return await self._attempt(picture, prompt)
            except TransientError as error:
                cause, told = self.backend.without_secrets(str(error)), error.retry_after or 0.0
                if attempts > self.card.retries:
                    kind = FatalError if isinstance(error, UnreachableError) else RequestError
                    raise kind(f"no answer in {count(attempts, 'attempt')}: {cause}") from None
            if told > LONGEST_RETRY_AFTER:
                raise FatalError(f"the server asks for a wait of {told:.0f} s: {cause}")
            # The jitter keeps requests that failed together from coming back together.
            backoff = min(FIRST_WAIT * 2 ** min(attempts - 1, 16), LONGEST_WAIT)
            await self._controller.retry(
                request, cause, max(told, backoff * random.uniform(0.75, 1))
            )

    async def _attempt(self, picture: Picture, prompt: Prompt) -> Reply:
        card, started = self.card, time.perf_counter()
        try:
            async with asyncio.timeout(card.timeout if card.served else None):
                reply = await self.backend.reply(picture, prompt)
        except TimeoutError:
            raise TransientError(
                f"no reply within the card's timeout of {card.timeout:g} s"
            ) from None
        # A backend that queues requests times them itself.
        seconds = reply.seconds or time.perf_counter() - started
        return msgspec.structs.replace(reply, seconds=round(seconds, 4))

    def _to_keep(self, reply: Reply) -> Reply:
        text = self.backend.without_secrets(reply.text)
        return msgspec.structs.replace(
            reply,
            text=text[:MAX_REPLY_CHARACTERS],
            stop="length" if len(text) > MAX_REPLY_CHARACTERS else reply.stop,
            cost=reply.cost_under(self.card),
        )
