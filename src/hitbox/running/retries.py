"""Asking again after a fault that may pass."""

import asyncio
import random
import time

import msgspec

from hitbox.core.errors import FatalError, RequestError, TransientError, UnreachableError
from hitbox.core.images import Picture
from hitbox.core.text import count
from hitbox.models.backends.base import Backend, Reply
from hitbox.models.cards.prompts import Prompt

FIRST_WAIT = 0.25
LONGEST_WAIT = 8.0
LONGEST_RETRY_AFTER = 300.0


async def reply_with_retries(backend: Backend, picture: Picture, prompt: Prompt) -> Reply:
    attempts = 0
    while True:
        attempts += 1
        try:
            return await _attempt(backend, picture, prompt)
        except TransientError as error:
            if attempts > backend.card.retries:
                kind = FatalError if isinstance(error, UnreachableError) else RequestError
                raise kind(f"no answer in {count(attempts, 'attempt')}: {error}") from None
            told = error.retry_after or 0.0
            if told > LONGEST_RETRY_AFTER:
                raise FatalError(f"the server asks for a wait of {told:.0f} s: {error}") from None
            # The jitter keeps requests that failed together from coming back together.
            backoff = min(FIRST_WAIT * 2 ** min(attempts - 1, 16), LONGEST_WAIT)
            await asyncio.sleep(max(told, backoff * random.uniform(0.75, 1)))


async def _attempt(backend: Backend, picture: Picture, prompt: Prompt) -> Reply:
    card = backend.card
    started = time.perf_counter()
    try:
        async with asyncio.timeout(card.timeout if card.served else None):
            reply = await backend.reply(picture, prompt)
    except TimeoutError:
        raise TransientError(f"no reply within the card's timeout of {card.timeout:g} s") from None
    # A backend that queues requests times them itself.
    seconds = reply.seconds or time.perf_counter() - started
    return msgspec.structs.replace(reply, seconds=round(seconds, 4))
