"""Finds a point that is well inside an outline, which its centre need not be."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from hitbox.core.actions import Outline, Target
from hitbox.core.geometry import Point, bounds, centre, height

_LINES = 31  # odd, so that one runs through the middle
_Edge = tuple[Point, Point]


def deepest_point(corners: Outline, banned: Sequence[Outline] = ()) -> tuple[Point, float]:
    """Returns the point, outside what is banned, and its distance from the nearest edge."""
    edges = [edge for each in (corners, *banned) for edge in pairwise([*each, each[0]])]
    box = bounds(corners)
    levels = [box[1] + height(box) * (line + 0.5) / _LINES for line in range(_LINES)]
    levels.sort(key=lambda y: abs(y - centre(box)[1]))  # of equals, the most central wins
    allowed = Target(box, corners, banned=tuple(banned)).holds
    best, deepest = corners[0], -1.0
    for y in levels:
        if min(y - box[1], box[3] - y) <= deepest:  # the later lines are nearer still to an end
            break
        for point, room in _middles(edges, y):
            if room > deepest and allowed(point):
                depth = min(_distance(edge, point) for edge in edges)
                best, deepest = (point, depth) if depth > deepest else (best, deepest)
    return best, max(deepest, 0)


def _middles(edges: list[_Edge], y: float) -> Iterator[tuple[Point, float]]:
    """Yields the middle of each stretch into which the edges cut a line, and half its length."""
    crossing = ((a, b) for a, b in edges if (a[1] > y) != (b[1] > y))
    xs = sorted(x1 + (x2 - x1) * (y - y1) / (y2 - y1) for (x1, y1), (x2, y2) in crossing)
    return ((((left + right) / 2, y), (right - left) / 2) for left, right in pairwise(xs))


def _distance(edge: _Edge, point: Point) -> float:
    (x1, y1), (x2, y2) = edge
    across, down = x2 - x1, y2 - y1
    along = ((point[0] - x1) * across + (point[1] - y1) * down) / (across**2 + down**2 or 1)
    along = min(max(along, 0), 1)
    return math.dist(point, (x1 + along * across, y1 + along * down))
