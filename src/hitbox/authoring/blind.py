"""The blind clicker hears the relation, never sees the screen, and clicks one fixed point.

For each item, that point is the one in most of the other targets of the same relation. A drag
has a fixed start and a fixed end, and needs both.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from hitbox.core.geometry import Box, Size
from hitbox.datasets.item import Item, ends_of

CELLS = 480  # across and down the grid of points that it can choose from
_STARTS = 10  # that it tries for a drag

_Cells = tuple[slice, slice]


def blind_hits(items: Sequence[Item]) -> dict[str, float]:
    """Returns each item's chance of being hit, by id. It is a fraction where points tie."""
    by_relation = defaultdict(list)
    for item in items:
        if item.target:
            by_relation[item.primitive, item.relation, item.action].append(item)
    hits: dict[str, float] = {}
    for group in by_relation.values():
        # A fixed point may be so many pixels from the corner, or such a share of any screen.
        canvas = (max(item.size[0] for item in group), max(item.size[1] for item in group))
        frames = ([canvas] * len(group), [item.size for item in group])
        tries = chain(*(_tries(group, sizes) for sizes in frames))
        hits.update(zip((item.id for item in group), max(tries, key=sum), strict=True))
    return hits


def _tries(group: list[Item], sizes: list[Size]) -> Iterator[list[float]]:
    """Yields each item's chance, for each way to choose the fixed points."""
    boxes = (ends_of(item) if item.ordered else sorted(ends_of(item)) for item in group)
    ends = [[_cells(box, size) for box in own] for own, size in zip(boxes, sizes, strict=True)]
    if not group[0].to:
        yield from _leave_one_out([own[0] for own in ends])
        return
    for started in _sharing_a_point([own[0] for own in ends]):
        for chances in _leave_one_out([ends[index][1] for index in started]):
            by_index = dict(zip(started, chances, strict=True))
            yield [by_index.get(index, 0) for index in range(len(group))]


def _sharing_a_point(starts: list[_Cells]) -> Iterator[list[int]]:
    """Yields which starts hold the most common point, then the most common outside those."""
    depth = _depth(starts)
    for _ in range(_STARTS):
        y, x = np.unravel_index(depth.argmax(), depth.shape)
        holding = [
            index
            for index, (down, across) in enumerate(starts)
            if down.start <= y < down.stop and across.start <= x < across.stop
        ]
        yield holding
        for index in holding:
            depth[starts[index]] = 0
        if not depth.any():
            return


def _depth(targets: list[_Cells]) -> NDArray[np.int32]:
    depth = np.zeros((CELLS, CELLS), np.int32)
    for target in targets:
        depth[target] += 1
    return depth


def _cells(box: Box, size: Size) -> _Cells:
    """Returns the grid's points in the box, and at least one."""

    def span(start: float, end: float, length: int) -> slice:
        first = min(max(math.ceil(start / length * CELLS), 0), CELLS - 1)
        return slice(first, max(math.ceil(end / length * CELLS), first + 1))

    x1, y1, x2, y2 = box
    return span(y1, y2, size[1]), span(x1, x2, size[0])


def _leave_one_out(targets: list[_Cells]) -> tuple[list[float], list[float]]:
    """Returns the chances among the best points, and among those up to one target short.

    The first alone would score 0 on targets split evenly between two places: leaving one out
    always tips the balance to the other place.
    """
    depth = _depth(targets)
    deepest = int(depth.max())
    everywhere = {
        floor: np.count_nonzero(depth >= floor) for floor in range(deepest - 2, deepest + 1)
    }

    def points(target: _Cells, floor: int) -> tuple[int, int]:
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
