"""Defines summary.json's figures on flips, image sizes and languages. Intervals hold 95%."""

from typing import Literal

from hitbox.analysis.figures import Figure, Sound
from hitbox.core.geometry import Size

MARGIN = 0.02  # what a smaller image may cost
# Whether a size costs less than the margin. It is `shown` only by the gate's test.
Standing = Literal["shown", "observed", "costs more", "not smaller"]
# The card's rule for an image; the server's count of all input; a token for each 28x28 pixels.
TokenSource = Literal["card", "server", "guess"]


class Estimate(Figure, frozen=True):
    value: float
    low: float
    high: float


class Flips(Figure, frozen=True, kw_only=True):
    """Compares two answers to each item. The estimates are shares of `n`, by screenshot."""

    n: int  # items with both answers
    before: float  # accuracy on those items: under `plain`, or of the originals
    after: float
    change: Estimate  # after - before
    flipped: Estimate  # lost + gained
    lost: Estimate  # right before, wrong after
    gained: Estimate
    sampled: bool  # the model's temperature is not 0, so some items flip by themselves
    unchanged: int  # items that a resize left at the size that `plain` sends


class Language(Figure, frozen=True, kw_only=True):
    """Sets the items in one language against those that they translate."""

    language: str
    items: int  # in this run, with or without their originals
    flips: Flips | None  # None: the run has none of their originals


class SizePoint(Figure, frozen=True, kw_only=True):
    """Holds the score at one size. Sizes are those sent, after the card's own resize."""

    condition: str
    pixels: float  # the mean for an item
    largest: Size
    tokens: float  # the mean for an item
    score: Sound
    drop: float  # from `plain`
    most_drop: float  # its one-sided 95% bound, as the gate has it
    worse: list[str]  # the slices that would fail the gate
    standing: Standing


class SizeChoice(Figure, frozen=True, kw_only=True):
    point: SizePoint
    max_pixels: int  # under this cap, no screenshot is sent smaller than at that point
    exact: bool  # nor larger


class SizeCurve(Figure, frozen=True, kw_only=True):
    """Follows accuracy down the sizes. No choice lies below a size that did worse than it."""

    points: list[SizePoint]  # the largest first, `plain` among them
    tokens_from: TokenSource
    card_takes_cap: bool  # its resize rule can have a `max_pixels`
    withheld: list[str]  # conditions with no point. No size below one is chosen
    shown: SizeChoice | None  # the smallest size that is shown to cost less than the margin
    observed: SizeChoice | None  # a smaller one that cost less here, which may be luck
