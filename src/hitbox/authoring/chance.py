"""Makes the random choices that must come out the same for a seed on every machine."""

import random
from collections.abc import Sequence
from typing import TypeVar

from hitbox.core.files import digest_of

T = TypeVar("T")


def seeded(*parts: object) -> random.Random:
    return random.Random(digest_of(parts))


def shuffled(rng: random.Random, values: Sequence[T]) -> list[T]:
    return rng.sample(values, len(values))


def turn_of(index: int, apps: Sequence[T], rng: random.Random) -> tuple[list[T], bool]:
    """Returns the applications, starting with the one for this screen, and whether it is dark.

    They take turns in an order that `rng` gives, and each is light and dark on alternate laps.
    """
    order = shuffled(rng, apps)
    lap, turn = divmod(index, len(order))
    return [*order[turn:], *order[:turn]], (lap + turn) % 2 == 1
