"""Distances between boxes. Axis 0 runs across the screen, and axis 1 down it."""

import math

from hitbox.core.geometry import Box, centre


def extent(box: Box, axis: int) -> float:
    return box[axis + 2] - box[axis]


def overlap(a: Box, b: Box, axis: int) -> float:
    """The length that they share along an axis: negative where there is a gap."""
    return min(a[axis + 2], b[axis + 2]) - max(a[axis], b[axis])


def offset(start: Box, end: Box, axis: int) -> float:
    return centre(end)[axis] - centre(start)[axis]


def lines_up(a: Box, b: Box, axis: int) -> bool:
    """Whether the shorter lies almost wholly beside the longer."""
    return overlap(a, b, axis) >= 0.8 * min(extent(a, axis), extent(b, axis))


def by_centres(a: Box, b: Box) -> float:
    return math.dist(centre(a), centre(b))


def by_edges(a: Box, b: Box) -> float:
    return math.hypot(min(overlap(a, b, 0), 0), min(overlap(a, b, 1), 0))
