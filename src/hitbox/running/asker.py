"""Resize, share identical requests, wait for a place, retry, and log the reply on arrival."""

import msgspec

from hitbox.core.errors import RequestError
from hitbox.core.files import digest_of
from hitbox.core.geometry import Size
from hitbox.core.limits import MAX_REPLY_CHARACTERS
from hitbox.models.backends.base import Backend, Reply
from hitbox.models.cards.cost import cost_of, estimate_input_tokens
from hitbox.models.cards.prompts import Prompt
from hitbox.models.frames.view import View
from hitbox.running.ledger import Ledger
from hitbox.running.pictures import Pictures
from hitbox.running.retries import reply_with_retries

# A shorter "key" is a placeholder such as EMPTY, and could be part of an honest reply.
SHORTEST_SECRET = 8


class Asker:
    def __init__(self, backend: Backend, ledger: Ledger, pictures: Pictures, owner: str) -> None:
        self.backend = backend
        self.card = backend.card
        self._ledger = ledger
        self._pictures = pictures
        self._owner = owner
        self._secrets = [text for text in self.card.secrets() if len(text) >= SHORTEST_SECRET]

    async def ask(self, view: View, prompt: Prompt) -> Reply:
        size = self.card.sent_size(view.size)
        file = self._pictures.file(view.file) if view.file else None
        pixels = ((await file).digest if file else None, view.canvas, view.region, view.painting)
        request = digest_of((self.card.name, pixels, size, prompt))
        reply = await self._ledger.claim(request, self.card.name, self._owner)
        if reply:
            return reply
        failure = None
        try:
            rendering = self._pictures.picture(view, size)  # held, so that others share it
            picture = await rendering
            await self._ledger.admit(request, self._most_it_costs(size, prompt))
            reply = self._to_keep(await reply_with_retries(self.backend, picture, prompt))
            return reply
        except RequestError as error:
            failure = self.without_secrets(str(error))
            raise type(error)(failure) from None
        finally:
            await self._ledger.settle(request, reply, failure)

    def without_secrets(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "[secret]")
        return text.encode(errors="replace").decode()  # JSON can carry half a surrogate pair

    def _most_it_costs(self, size: Size, prompt: Prompt) -> float:
        if self.card.prices is None:
            return 0.0
        tokens = estimate_input_tokens(self.card, size, prompt)
        return cost_of(self.card, tokens, prompt.max_tokens, cache_write_tokens=tokens) or 0.0

    def _to_keep(self, reply: Reply) -> Reply:
        text = self.without_secrets(reply.text)
        cost = cost_of(
            self.card,
            reply.input_tokens,
            reply.output_tokens,
            reply.cached_tokens,
            reply.cache_write_tokens,
        )
        return msgspec.structs.replace(
            reply,
            text=text[:MAX_REPLY_CHARACTERS],
            stop="length" if len(text) > MAX_REPLY_CHARACTERS else reply.stop,
            cost=cost,
        )
