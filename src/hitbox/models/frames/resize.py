"""Rules give the sizes at which models take images. A receiver keeps its own rule's result."""

import bisect
import math
from typing import Annotated

import msgspec

from hitbox.core.geometry import Size
from hitbox.core.limits import MAX_IMAGE_PIXELS

Side = Annotated[int, msgspec.Meta(ge=1, le=8192)]
Pixels = Annotated[int, msgspec.Meta(ge=1)]


class Rule(msgspec.Struct, frozen=True):
    def fit(self, size: Size) -> Size:
        raise NotImplementedError

    def tokens(self, size: Size) -> int | None:
        """Returns what an image that fits costs, where the rule decides that."""
        return None

    @property
    def takes_cap(self) -> bool:
        """Tells whether a card can add `max_pixels` to this rule."""
        return False

    def capped(self, size: Size, max_pixels: int) -> Size:
        """Returns the size to give `fit`, so that it acts as it would under a further cap."""
        return Resize(max_pixels=max_pixels).fit(size)


class Resize(Rule, frozen=True, kw_only=True, omit_defaults=True):
    """A card spells out this rule. With no field set, it changes nothing."""

    factor: Annotated[int, msgspec.Meta(ge=1, le=1024)] | None = None
    """Each side becomes a multiple of this number."""
    min_pixels: Annotated[int, msgspec.Meta(ge=1, le=MAX_IMAGE_PIXELS)] | None = None
    """A smaller image is enlarged to this many pixels."""
    max_pixels: Pixels | None = None
    """A larger image is shrunk to this many pixels. It counts pixels, not tokens."""
    min_side: Side | None = None
    """The image is enlarged until its longer side is this long."""
    max_side: Pixels | None = None
    """The image is shrunk until its longer side is this long."""
    stretch: tuple[Side, Side] | None = None
    """The image is stretched to exactly this width and height."""

    def __post_init__(self) -> None:
        by_area = self.factor or self.min_pixels or self.max_pixels
        if sum(map(bool, (by_area, self.min_side or self.max_side, self.stretch))) > 1:
            raise ValueError(
                "Give one of max_side and min_side, stretch, or factor with its pixel limits"
            )
        if self.min_side and self.max_side and self.min_side > self.max_side:
            raise ValueError("min_side is above max_side")
        if self.min_pixels and self.max_pixels and self.min_pixels > self.max_pixels:
            raise ValueError("min_pixels is above max_pixels")

    def fit(self, size: Size) -> Size:
        if self.stretch:
            return self.stretch
        if self.min_side and max(size) < self.min_side:
            return _scaled(size, self.min_side)
        if self.max_side:
            return _within(size, self.max_side)
        return self._on_grid(size)

    def tokens(self, size: Size) -> int | None:
        # With these two factors, Qwen's and its fine-tunes', a cell of the grid is one token.
        return patches(size, self.factor) if self.factor in (28, 32) else None

    @property
    def takes_cap(self) -> bool:
        return not (self.min_side or self.max_side or self.stretch)

    def capped(self, size: Size, max_pixels: int) -> Size:
        if not self.takes_cap:
            return super().capped(size, max_pixels)
        cap = max(min(max_pixels, self.max_pixels or max_pixels), self.min_pixels or 1)
        return msgspec.structs.replace(self, max_pixels=cap).fit(size)

    def _on_grid(self, size: Size) -> Size:
        """Follows Qwen's rule, in their order of divisions, so that floats round as theirs do."""
        factor = self.factor or 1
        least = self.min_pixels or (4 * factor**2 if self.factor else 0)
        cells = [round(side / factor) for side in size]
        area = math.prod(cells) * factor**2
        if self.max_pixels and area > self.max_pixels:
            shrink = math.sqrt(math.prod(size) / self.max_pixels)
            cells = [math.floor(side / shrink / factor) for side in size]
        elif area < least:
            enlarge = math.sqrt(least / math.prod(size))
            cells = [math.ceil(side * enlarge / factor) for side in size]
        return (max(cells[0], 1) * factor, max(cells[1], 1) * factor)


class Claude(Rule, frozen=True):
    """Takes the largest size of the same shape within a cap on each side and a cap on tokens."""

    max_side: int
    max_tokens: int

    def fit(self, size: Size) -> Size:
        sides = range(1, min(max(size), self.max_side) + 1)
        longest = bisect.bisect_right(
            sides, self.max_tokens, key=lambda side: self.tokens(_within(size, side))
        )
        return _within(size, longest)

    def tokens(self, size: Size) -> int:
        return patches(size, 28)


class OpenAITiles(Rule, frozen=True):
    """Fits an image into 2048 pixels, and then takes its short side down to 768."""

    def fit(self, size: Size) -> Size:
        width, height = _within(size, 2048)
        short = max(min(width, height), 768)
        return (width * 768 // short, height * 768 // short)

    def tokens(self, size: Size) -> int:
        return 85 + 170 * patches(size, 512)


class OpenAIPatches(Rule, frozen=True):
    """Fits an image within a cap on each side, then within a budget of 32-pixel patches."""

    max_side: int
    max_patches: int

    def fit(self, size: Size) -> Size:
        width, height = size = _within(size, self.max_side)
        if self.tokens(size) <= self.max_patches:
            return size
        scale = math.sqrt(32**2 * self.max_patches / (width * height))
        # Whichever side loses more in becoming whole patches sets the scale, kept as a ratio.
        new, old = min(
            ((max(math.floor(side * scale / 32), 1) * 32, side) for side in size),
            key=lambda ratio: ratio[0] / ratio[1],
        )
        return (max(width * new // old, 1), max(height * new // old, 1))

    def tokens(self, size: Size) -> int:
        return patches(size, 32)


class InternVLTiles(Rule, frozen=True):
    """Stretches an image to the grid of up to twelve tiles that is nearest in shape."""

    def fit(self, size: Size) -> Size:
        def error(canvas: Size) -> float:
            return abs(size[0] / size[1] - canvas[0] / canvas[1])

        canvases = _canvases(448, 12)
        least = min(map(error, canvases))
        nearest = [canvas for canvas in canvases if error(canvas) == least]
        half_filled = [canvas for canvas in nearest if 2 * math.prod(size) > math.prod(canvas)]
        return max([nearest[0], *half_filled], key=math.prod)


class LlamaTiles(Rule, frozen=True):
    """Fits an image into up to four tiles. The model pads the rest, below and to the right."""

    def fit(self, size: Size) -> Size:
        # One pass can give a size for which the model would choose other tiles.
        while (fitted := self._fit_once(size)) != size:
            size = fitted
        return size

    def _fit_once(self, size: Size) -> Size:
        width, height = size

        def distortion(canvas: Size) -> tuple[bool, float]:
            scale = min(canvas[0] / width, canvas[1] / height)
            return (scale < 1, abs(scale - 1))

        canvas = min(_canvases(560, 4), key=distortion)
        across, down = (min(max(side, 560), cap) for side, cap in zip(size, canvas, strict=True))
        if across / width < down / height:
            return (across, min(math.floor(height * (across / width)) or 1, down))
        return (min(math.floor(width * (down / height)) or 1, across), down)


# What a service or a server does to a large image, unasked. A card may name one as its `resize`.
DOWNSCALES: dict[str, Rule] = {
    "claude-1568": Claude(max_side=1568, max_tokens=1568),
    "claude-2576": Claude(max_side=2576, max_tokens=4784),
    "openai-tiles": OpenAITiles(),
    "openai-high": OpenAIPatches(max_side=2048, max_patches=2500),
    "openai-original": OpenAIPatches(max_side=6000, max_patches=10_000),
    "openai-largest": OpenAIPatches(max_side=65_535, max_patches=30_000),  # more is refused
    "qwen-default": Resize(factor=28, max_pixels=1_003_520),
    "internvl-tiles": InternVLTiles(),
    "llama-tiles": LlamaTiles(),
}


def rule_of(resize: Resize | str | None) -> Rule:
    return DOWNSCALES[resize] if isinstance(resize, str) else resize or Resize()


def patches(size: Size, side: int) -> int:
    return math.ceil(size[0] / side) * math.ceil(size[1] / side)


def _within(size: Size, max_side: int) -> Size:
    return _scaled(size, max_side) if max(size) > max_side else size


def _scaled(size: Size, longer_side: int) -> Size:
    longest = max(size)
    width, height = (max(round(side * longer_side / longest), 1) for side in size)
    return (width, height)


def _canvases(tile: int, most: int) -> list[Size]:
    """Lists every grid of at most so many tiles, the smallest first."""
    grids = [(x, y) for x in range(1, most + 1) for y in range(1, most // x + 1)]
    return [(across * tile, down * tile) for across, down in sorted(grids, key=math.prod)]
