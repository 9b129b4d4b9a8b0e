"""The blind clicker hears the relation, never sees the screen, and clicks one fixed point.

For each item, that point is the one in most of the other targets of the same relation.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

import numpy as np

from hitbox.datasets.item import Item

CELLS = 480  # across and down the grid of points that it can choose from


def blind_hits(items: Sequence[Item]) -> dict[str, float]:
    """Returns each item's chance of being hit, by id. It is a fraction where points tie."""
    by_relation = defaultdict(list)
    for item in items:
        if item.target:
            by_relation[item.primitive, item.relation].append(item)
    hits: dict[str, float] = {}
    for group in by_relation.values():
        # A fixed point may be so many pixels from the corner, or such a share of any screen.
        canvas = (max(item.size[0] for item in group), max(item.size[1] for item in group))
        frames = ([canvas] * len(group), [item.size for item in group])
        tries = chain(*(_leave_one_out(list(map(_cells, group, sizes))) for sizes in frames))
        hits.update(zip((item.id for item in group), max(tries, key=sum), strict=True))
    return hits


def _cells(item: Item, size: tuple[int, int]) -> tuple[slice, slice]:
    """Returns the grid's points in the target, and at least one."""
    assert item.target

    def span(start: float, end: float, length: int) -> slice:
        first = min(max(math.ceil(start / length * CELLS), 0), CELLS - 1)
        return slice(first, max(math.ceil(end / length * CELLS), first + 1))

    x1, y1, x2, y2 = item.target
    return span(y1, y2, size[1]), span(x1, x2, size[0])


def _leave_one_out(targets: list[tuple[slice, slice]]) -> tuple[list[float], list[float]]:
    """Returns the chances among the best points, and among those up to one target short.

    The first alone would score 0 on targets split evenly between two places: leaving one out
    always tips the balance to the other place.
    """
    depth = np.zeros((CELLS, CELLS), np.int32)
    for target in targets:
        depth[target] += 1
    deepest = int(depth.max())
    everywhere = {
        floor: np.count_nonzero(depth >= floor) for floor in range(deepest - 2, deepest + 1)
    }

    def points(target: tuple[slice, slice], floor: int) -> tuple[int, int]:
        """Counts the points in `floor` or more other targets: inside this one, and in all."""
        own = depth[target]
        lost = np.count_nonzero(own == floor)
        return int(np.count_nonzero(own > floor)), int(everywhere[floor] - lost)

    strict: list[float] = []
    lenient: list[float] = []
    for target in targets:
        best = deepest if points(target, deepest)[1] else deepest - 1
        for chances, floor in ((strict, best), (lenient, best - 1)):
            inside, total = points(target, floor)
            chances.append(inside / total)
    return strict, lenient
