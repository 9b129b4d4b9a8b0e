"""The words of a request."""

import re
from typing import NamedTuple

import msgspec

from hitbox.core.geometry import Size
from hitbox.models.cards.card import Card

_PLACEHOLDER = re.compile(r"\{(instruction|width|height)\}")


class Steering(NamedTuple):
    vectors: bytes  # safetensors, one vector for each layer
    strength: float


class Prompt(msgspec.Struct, frozen=True, kw_only=True):
    """All that a backend sends beside the image and the card's own fields."""

    system: str | None = None
    before_image: str = ""
    after_image: str = ""
    prefill: str | None = None
    max_tokens: int
    steering: Steering | None = None
    sample: int | msgspec.UnsetType = msgspec.UNSET  # numbers the repeats of a sampled request

    @property
    def text(self) -> str:
        """For people to read."""
        parts = (self.system, f"{self.before_image}<image>{self.after_image}", self.prefill)
        return "\n\n".join(part for part in parts if part)


def write_prompt(card: Card, instruction: str, sent_size: Size) -> Prompt:
    values = {"instruction": instruction, "width": sent_size[0], "height": sent_size[1]}

    def fill(template: str) -> str:
        # Not str.format: the braces of a tool schema, or of an instruction, stay as they are.
        return _PLACEHOLDER.sub(lambda match: str(values[match[1]]), template)

    before, _, after = card.prompt.rpartition("{image}")
    if card.offer_refusal:
        after += f"\nIf nothing on the screen fits, answer {card.refusal} instead."
    return Prompt(
        system=card.system and fill(card.system),
        before_image=fill(before),
        after_image=fill(after),
        prefill=card.prefill,
        max_tokens=card.max_tokens,
    )
