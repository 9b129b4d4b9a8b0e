"""What every backend is: pixels and text in, text out."""

from abc import ABC, abstractmethod
from typing import Literal

import msgspec

from hitbox.core.images import Picture
from hitbox.models.cards.card import Card
from hitbox.models.cards.prompts import Prompt

Stop = Literal["end", "length", "refusal"]


class Reply(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    text: str  # with any prefill before it, and any tool call after it as JSON
    stop: Stop = "end"
    input_tokens: int | None = None  # all of them, cached or not
    output_tokens: int | None = None  # reasoning included
    cached_tokens: int = 0
    cache_write_tokens: int = 0
    seconds: float = 0.0  # `ask` fills in these two
    cost: float | None = None


class Backend(ABC):
    def __init__(self, card: Card) -> None:
        """Raise UsageError for a missing key or extra. Connect to nothing, and load no weights."""
        self.card = card

    async def check(self) -> None:  # noqa: B027
        """Before any work, raise UsageError if the server or the checkpoint is not there."""

    @abstractmethod
    async def reply(self, picture: Picture, prompt: Prompt) -> Reply:
        """Make one attempt. Without an answer, raise the RequestError that says what to do next."""

    async def close(self) -> None:  # noqa: B027
        """Free connections and weights. A later `reply` takes them up again."""
