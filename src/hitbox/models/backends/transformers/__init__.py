"""A checkpoint run in this process, on the CPU or a GPU. torch loads in `check` at the earliest."""

import asyncio
from collections.abc import Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING

from hitbox.core.errors import UsageError
from hitbox.core.images import Picture
from hitbox.models.backends.local import Abandoned, Answers, LocalBackend
from hitbox.models.cards.card import Card
from hitbox.models.cards.prompts import Prompt

if TYPE_CHECKING:
    from hitbox.models.backends.transformers.checkpoint import Checkpoint

_EXTRA = ("torch", "torchvision", "transformers", "accelerate")


class TransformersBackend(LocalBackend):
    checkpoint: "Checkpoint"

    def __init__(self, card: Card) -> None:
        super().__init__(card)
        if missing := [package for package in _EXTRA if not find_spec(package)]:
            raise UsageError(
                f"the model {card.name} needs {missing[0]}, which is not installed: "
                "run pip install '.[local]' in a clone of hitbox, or name a server with --base-url."
            )
        if card.temperature:
            raise UsageError(
                f"the card {card.name} has temperature {card.temperature:g}, but the transformers "
                "backend decodes greedily: set it to 0, or name a server with --base-url."
            )

    async def check(self) -> None:
        from hitbox.models.backends.transformers.checkpoint import examine

        await asyncio.to_thread(examine, self.card)

    def load(self) -> None:
        from hitbox.models.backends.transformers.checkpoint import load

        self.checkpoint = load(self.card)

    def unload(self) -> None:
        from hitbox.models.backends.transformers.memory import release_memory

        del self.checkpoint
        release_memory()

    def answer(self, picture: Picture, prompts: Sequence[Prompt], abandoned: Abandoned) -> Answers:
        from hitbox.models.backends.transformers.generation import generate_replies

        return generate_replies(self.checkpoint, picture.open(), prompts, abandoned)
