"""Finds the ink by plain arithmetic on pixels, before and after the detector runs."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hitbox.core.geometry import Box, Region, grow

CONTRAST = 16  # grey levels between neighbouring pixels that make an edge
SLACK = 2  # pixels by which the detector may cut into a letter
EMPTY_MARGIN = 24  # pixels of empty space that the detector gets to see round the ink

# In heights of the line's ink.
LABEL_GAP = 0.8  # wider than any space between words
ICON_GAP = 0.45
ICON_WIDTH = 1.25


def busy_rows(pixels: NDArray[np.uint8]) -> NDArray[np.intp]:
    """Returns all the rows but those deep in a stretch of equal ones."""
    changes = np.append(True, (pixels[1:] != pixels[:-1]).any(axis=(1, 2)))
    near = np.convolve(changes, np.ones(2 * EMPTY_MARGIN + 1))[EMPTY_MARGIN:-EMPTY_MARGIN]
    return np.flatnonzero(near)


def has_edges(levels: NDArray[np.uint8]) -> bool:
    """Without one, as on a blurred screen, `runs_of_text` finds nothing in any line."""
    return bool(_edges(levels.astype(np.int16)).any())


def runs_of_text(levels: NDArray[np.uint8], line: Box) -> Iterator[Region]:
    """Yields a tight box for each label of a line: the detector joins neighbours and icons."""
    left, top, right, bottom = (max(round(side), 0) for side in grow(line, SLACK))
    patch = levels[top:bottom, left:right].astype(np.int16)
    edges = _edges(patch)
    # An edge that is as tall as the patch, or runs out of it, is the side of a button or cell.
    edges[:, edges.sum(axis=0) >= len(edges) - 2 * SLACK] = False
    for from_one_side in edges, edges[::-1]:
        from_one_side &= ~np.logical_and.accumulate(from_one_side, axis=0)
    rows = _rows(edges)
    if not rows:
        return
    tall = rows[1] - rows[0]
    edges[: rows[0]] = edges[rows[1] :] = False
    # The bar of an H has no such step, and must not pass for the gap after an icon.
    bars = np.abs(np.diff(patch[rows[0] : rows[1], 1:], axis=0)) > CONTRAST
    inked = np.logical_or(edges.any(axis=0), bars.any(axis=0))
    for start, end in _spans(edges.any(axis=0), LABEL_GAP * tall):
        first, *rest = _spans(inked[start:end], ICON_GAP * tall)
        if rest and first[1] - first[0] <= ICON_WIDTH * tall:
            start += rest[0][0]
        upper, lower = _rows(edges[:, start:end]) or rows
        if end - start > ICON_WIDTH * (lower - upper):
            yield (left + start, top + upper - 1, left + end + 1, top + lower + 1)


def _edges(patch: NDArray[np.int16]) -> NDArray[np.bool_]:
    """Only steps from left to right count, so that rules and underlines bridge no gap."""
    return np.abs(np.diff(patch, axis=1)) > CONTRAST


def _rows(edges: NDArray[np.bool_]) -> tuple[int, int] | None:
    """Returns the tallest band of ink, which leaves out scraps of the lines above and below."""
    return max(_spans(edges.any(axis=1), 2), key=lambda span: span[1] - span[0], default=None)


def _spans(marked: ArrayLike, gap: float) -> list[tuple[int, int]]:
    """Returns the stretches of marked places, parted wherever at least `gap` are unmarked."""
    places = np.flatnonzero(marked)
    parts = np.split(places, np.flatnonzero(np.diff(places) > gap) + 1)
    return [(int(part[0]), int(part[-1]) + 1) for part in parts if len(part)]
