"""Activation steering: push a local model's hidden states from its misses towards its hits."""

import math
import re
from typing import ClassVar

import msgspec

from hitbox.core.errors import UsageError
from hitbox.models.cards.prompts import Steering
from hitbox.models.replies.answers import Answer
from hitbox.running.conditions.base import Condition, Trial

# GUI-Primitives steers these layers of a decoder of this depth, Qwen2.5-VL-7B's.
PAPER_LAYERS = range(12, 20)
PAPER_DEPTH = 28

_SPAN = re.compile(r"([0-9]{1,3})(?:-([0-9]{1,3}))?")


class Steer(Condition, frozen=True):
    """The plain question, with `strength` times a fitted vector added to each of `layers`."""

    needs_hidden_states: ClassVar[bool] = True

    layers: str | None = None  # counted from 0: 16, 12-19 or 4+8+12-14
    strength: float = 4.0

    def __post_init__(self) -> None:
        if not math.isfinite(self.strength):
            raise ValueError("strength must be a finite number")
        if self.layers is not None:
            _read_layers(self.layers)

    def layers_of(self, depth: int) -> list[int]:
        """The layers to steer in a decoder that has `depth` of them."""
        if self.layers is None:
            if depth >= PAPER_LAYERS.stop:
                return list(PAPER_LAYERS)
            return sorted({layer * depth // PAPER_DEPTH for layer in PAPER_LAYERS})
        layers = _read_layers(self.layers)
        if layers[-1] >= depth:
            raise UsageError(
                f"steer:layers={self.layers} names a layer that the model lacks: "
                f"choose from 0 to {depth - 1}."
            )
        return layers

    async def answer(self, trial: Trial) -> Answer:
        assert trial.vectors, "the vectors are fitted before the first item"
        steering = Steering(trial.vectors, self.strength)
        prompt = msgspec.structs.replace(trial.prompt(trial.screen), steering=steering)
        return await trial.ground(trial.screen, prompt)


def _read_layers(setting: str) -> list[int]:
    layers: set[int] = set()
    for part in setting.split("+"):
        span = _SPAN.fullmatch(part.strip())
        numbers = span and range(int(span[1]), int(span[2] or span[1]) + 1)
        if not numbers:
            raise ValueError("layers are written as 16, 12-19 or 4+8+12-14")
        layers.update(numbers)
    return sorted(layers)
