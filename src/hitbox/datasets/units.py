"""Finds the signs that boxes given as pixels are really percentages or thousandths."""

import math
from collections.abc import Sequence
from statistics import median

from hitbox.core.geometry import Box, Size, height, width
from hitbox.datasets.item import Item, ends_of

GRID_NAMES = {100: "percentages", 1000: "thousandths"}
_ROUNDING = 1.01  # a box that ends at the edge may be written a little past it
_SPECK = 8  # pixels; few real targets are thinner
_CROWDING = 0.4  # real screens crowd the top left, so one target there is never less likely
_BY_CHANCE = 0.01
_REACH = 0.7  # of the grid, on both axes

_Placed = tuple[Box, Size]


def likely_grid(items: Sequence[Item], label_studio: bool) -> tuple[int, str] | None:
    """Returns the grid that the targets seem to be on, and the evidence."""
    placed = {(box, item.size) for item in items for box in ends_of(item)}
    small = [each for each in placed if fits(each[0], 100)]
    # A stray row must not hide percentages.
    if small and len(small) >= 0.9 * len(placed) and (sign := _sign(small, label_studio)):
        return 100, sign
    if all(fits(box, 1000) for box, _ in placed) and _stop_at(1000, list(placed)):
        return 1000, "they spread up to 1000 and stop there, though the images go on"
    return None


def fits(box: Box, grid: int) -> bool:
    return max(box) <= grid * _ROUNDING


def _sign(placed: list[_Placed], label_studio: bool) -> str | None:
    if label_studio:
        return "they stay within 100, and Label Studio writes original_width beside percentages"
    if median(_corner(100, size) / math.prod(size) for _, size in placed) >= 0.5:
        return None
    boxes = [box for box, _ in placed]
    if sum(any(number % 0.5 for number in box) for box in boxes) > len(boxes) / 2:
        return "they have decimals, and stay within the top left 100 px"
    if len(boxes) >= 3 and median(min(width(box), height(box)) for box in boxes) < _SPECK:
        return "as pixels they would be specks within the top left 100 px"
    if _stop_at(100, placed):
        return "they spread up to 100 and stop there, though the images go on"
    return None


def _stop_at(grid: int, placed: list[_Placed]) -> bool:
    """Says whether targets fill the grid so well that, as pixels, some would have passed it."""
    outer = [(box, size) for box, size in placed if max(box) > grid / 2]
    if not all(any(box[edge] > _REACH * grid for box, _ in outer) for edge in (2, 3)):
        return False
    return math.prod(_chance_within(grid, size) for _, size in outer) < _BY_CHANCE


def _chance_within(grid: int, size: Size) -> float:
    """Returns the chance that a target past half the grid is still within the grid."""
    inner = _corner(grid / 2, size)
    rest = math.prod(size) - inner
    return max((_corner(grid, size) - inner) / rest, _CROWDING) if rest else 1


def _corner(side: float, size: Size) -> float:
    """Returns the area of an image that lies in its top left square."""
    return min(side, size[0]) * min(side, size[1])
