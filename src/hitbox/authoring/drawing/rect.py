"""Cuts rectangles: each `take` removes a strip from one, and returns the strip."""

from dataclasses import dataclass
from typing import Literal

Side = Literal["left", "right", "top", "bottom"]


@dataclass
class Rect:
    """A rectangle is measured in layout points."""

    x: float
    y: float
    w: float
    h: float

    def take(self, side: Side, length: float, gap: float = 0) -> "Rect":
        strip = self.copy()
        if side in ("left", "right"):
            strip.w = length
            strip.x += self.w - length if side == "right" else 0
            self.x += length + gap if side == "left" else 0
            self.w -= length + gap
        else:
            strip.h = length
            strip.y += self.h - length if side == "bottom" else 0
            self.y += length + gap if side == "top" else 0
            self.h -= length + gap
        return strip

    def copy(self) -> "Rect":
        return self.inset(0)

    def inset(self, across: float, down: float | None = None) -> "Rect":
        down = across if down is None else down
        return Rect(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)

    def centred(self, w: float, h: float) -> "Rect":
        return self.inset((self.w - w) / 2, (self.h - h) / 2)

    def at(self, across: float, down: float) -> tuple[float, float]:
        """Returns the point at these fractions of its width and height."""
        return (self.x + across * self.w, self.y + down * self.h)

    def rows(self, height: float, gap: float = 0) -> list["Rect"]:
        """Returns as many rows as fit."""
        count = int((self.h + gap) // (height + gap))
        return [Rect(self.x, self.y + n * (height + gap), self.w, height) for n in range(count)]

    def columns(self, count: int, gap: float = 0) -> list["Rect"]:
        width = (self.w + gap) / max(count, 1) - gap
        return [Rect(self.x + n * (width + gap), self.y, width, self.h) for n in range(count)]

    def tiles(self, width: float, height: float, gap: float = 0) -> list["Rect"]:
        """Returns as many tiles as fit, in reading order, stretched to fill each row."""
        count = int((self.w + gap) // (width + gap))
        return [tile for row in self.rows(height, gap) for tile in row.columns(count, gap)]
