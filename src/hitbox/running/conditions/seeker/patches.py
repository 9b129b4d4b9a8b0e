"""From grounded boxes to the patches worth a closer look, best first."""

import math
from collections.abc import Iterable

from hitbox.core.geometry import (
    Box,
    Point,
    Region,
    Size,
    area,
    centre,
    contains,
    height,
    intersection,
    slid_round,
    width,
)


def dilate(box: Box, view: Region, leaf: Size, aspect: float) -> list[Region]:
    """A small box is padded to a leaf's size. A large one is kept, unless it is a strip."""
    across, down = width(box), height(box)
    if across < leaf[0] and down < leaf[1]:
        return [_padded(box, view, leaf)]
    if max(across, down) <= aspect * min(across, down):
        return [_padded(box, view, (1, 1))]
    left, top, right, bottom = box
    x, y = centre(box)
    if across > down:
        halves = [(left, top, x, bottom), (x, top, right, bottom)]
    else:
        halves = [(left, top, right, y), (left, y, right, bottom)]
    return [_padded(half, view, leaf) for half in halves]


def _padded(box: Box, view: Region, least: Size) -> Region:
    """Slid inside at the view's edge, so that a padded patch is always a leaf."""
    return slid_round(centre(box), max(width(box), least[0]), max(height(box), least[1]), view)


def centrality(patch: Region, vote: Point, sigma: float) -> float:
    """1 at the patch's centre, and 0 outside it."""
    if not contains(patch, vote):
        return 0.0
    x, y = centre(patch)
    distance = math.hypot((vote[0] - x) / width(patch), (vote[1] - y) / height(patch))
    return math.exp(-(distance**2) / (2 * sigma**2))


def suppress(ranked: Iterable[Region], iou: float) -> list[Region]:
    kept: list[Region] = []
    for patch in ranked:
        if all(_iou(patch, other) < iou for other in kept):
            kept.append(patch)
    return kept


def _iou(a: Box, b: Box) -> float:
    shared = intersection(a, b)
    return area(shared) / (area(a) + area(b) - area(shared)) if shared else 0.0
