"""Sorts a model's mistakes into the error types of GUI-Primitives, and finds their patterns."""

from collections.abc import Collection, Iterator

import numpy as np

from hitbox.analysis.figures import Asymmetry, Distances, ErrorType, Sound
from hitbox.analysis.statistics.columns import Columns
from hitbox.analysis.statistics.intervals import Flags, cluster_sums
from hitbox.analysis.statistics.significance import change_p
from hitbox.analysis.statistics.slices import all_rows, by_primitive

TWIN_RADIUS = 0.1  # of the screenshot's shorter side
CONSTANT_SHARE = 0.1  # of the answers
CONSTANT_SCREENSHOTS = 3
SATURATED = 0.8
OPPOSITES = (("left", "right"), ("above", "below"))


def error_types(
    columns: Columns, solved: Collection[str] | None, rescued: Collection[str] | None
) -> dict[ErrorType, Flags]:
    """Flags the misses of each type that these rows can show.

    D and F come from other rows: `solved` and `rescued`, which are None where nobody looked.
    """
    found: dict[ErrorType, Flags] = {}
    if columns.anchor.present.any():
        found["A"] = columns.anchor.to_centre <= columns.anchor.diagonal
    if np.isfinite(columns.size[columns.twin >= 0]).any():
        found["B"] = columns.to_twin < TWIN_RADIUS * columns.size.min(axis=1)
    if len(np.unique(columns.screenshot)) >= CONSTANT_SCREENSHOTS:
        found["C"] = constant_clicks(columns)
    if solved is not None:
        found["D"] = np.array([row.item in solved for row in columns.rows], bool) & columns.click
    if columns.distractor.present.any():
        found["E"] = columns.distractor.holds
    if rescued is not None:
        found["F"] = np.array([row.item in rescued for row in columns.rows], bool)
    return {letter: flags & columns.miss for letter, flags in found.items()}


def solved_items(plain: Columns) -> set[str]:
    """Returns the hits in primitives that need no help."""
    solved: set[str] = set()
    for group in by_primitive(plain.rows) or [all_rows(plain.rows)]:
        index = group.members[plain.answered[group.members]]
        if len(index) and plain.hit[index].mean() >= SATURATED:
            solved.update(plain.rows[each].item for each in index[plain.hit[index]])
    return solved


def constant_clicks(columns: Columns) -> Flags:
    """Flags the misses at a spot that recurs across screenshots, in pixels or in proportion."""
    constant = np.zeros(len(columns.rows), bool)
    misses, answers = np.flatnonzero(columns.miss & columns.click), columns.answered & columns.click
    for points in (columns.point[misses], 500 * columns.point[misses] / columns.size[misses]):
        spots = np.round(points).view(complex).ravel()
        values, counts = np.unique(spots, return_counts=True)
        for spot in values[counts >= CONSTANT_SHARE * answers.sum()]:
            there = misses[spots == spot]
            constant[there] |= len(np.unique(columns.screenshot[there])) >= CONSTANT_SCREENSHOTS
    return constant


def distances(columns: Columns) -> Distances | None:
    pixels = columns.target.to_edge[columns.miss]
    pixels = pixels[np.isfinite(pixels)]
    if not len(pixels):
        return None
    lower, median, upper = np.quantile(pixels, [0.25, 0.5, 0.75]).tolist()
    return Distances(n=len(pixels), lower_quartile=lower, median=median, upper_quartile=upper)


def asymmetries(columns: Columns) -> Iterator[Asymmetry]:
    for words in OPPOSITES:
        first, second = (np.flatnonzero([r.relation == w for r in columns.rows]) for w in words)
        if not (len(first) and len(second)):
            continue
        one, other = columns.score(first), columns.score(second)
        if isinstance(one, Sound) and isinstance(other, Sound):
            # Twins alone are tested, since they differ in nothing but the word.
            index = first[np.isin(columns.twin[first], second)]
            gaps = columns.hit[index].astype(int) - columns.hit[columns.twin[index]]
            p = change_p(cluster_sums(gaps, columns.screenshot[index])[0])
            yield Asymmetry(*words, one, other, gap=one.accuracy - other.accuracy, p=p)
