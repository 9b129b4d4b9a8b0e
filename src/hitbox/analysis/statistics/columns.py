"""Holds rows as arrays, so that each figure is computed once and sliced many times."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from hitbox.analysis.figures import Caveat, Reason, Score, Sound, Withheld
from hitbox.analysis.statistics.intervals import Flags, Numbers, interval, interval_of_mean
from hitbox.core.geometry import Box
from hitbox.runs.row import Row

TARGET, DISTRACTOR, NEITHER, INVALID = range(4)


def codes(values: Iterable[Hashable]) -> Numbers:
    """Gives equal values equal numbers."""
    seen: dict[Hashable, int] = {}
    return np.array([seen.setdefault(value, len(seen)) for value in values], int)


def _length(vectors: Numbers) -> Numbers:
    return np.hypot(vectors[:, 0], vectors[:, 1])


def _stack(values: Iterable[tuple[float, ...] | None], width: int) -> Numbers:
    """Puts NaN, which fails every comparison, for what is absent, such as an import's size."""
    absent = (np.nan,) * width
    return np.fromiter(chain.from_iterable(v or absent for v in values), float).reshape(-1, width)


class BoxColumn:
    """Holds a box for each row, and where the row's click lies from it."""

    def __init__(self, boxes: Iterable[Box | None], points: Numbers) -> None:
        start, end = np.hsplit(_stack(boxes, 4), 2)
        self.present: Flags = ~np.isnan(start[:, 0])
        self.centre, self.sides = (start + end) / 2, end - start
        self.area: Numbers = self.sides.prod(axis=1)
        self.diagonal = _length(self.sides)
        self.to_centre = _length(points - self.centre)
        self.to_edge = _length(np.maximum(np.maximum(start - points, points - end), 0))
        self.holds: Flags = self.to_edge == 0


class Trust(NamedTuple):
    """This is the decision on a set of rows, which every score of them follows."""

    withheld: Reason | None = None
    caveats: tuple[Caveat, ...] = ()
    outcomes_hold: bool = True  # False: even the rows that were answered may be judged wrongly


class Outcomes:
    """Holds each row's outcome and where its click lies. It can give no score."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        self.everything = np.arange(len(rows))
        outcomes = np.array([row.outcome for row in rows], "U7")
        self.hit: Flags = outcomes == "hit"
        self.miss: Flags = outcomes == "miss"
        self.invalid: Flags = outcomes == "invalid"
        self.answered: Flags = outcomes != "error"
        self.screenshot = codes(row.screenshot for row in rows)

        # A drag has no one point or box, so no figure that places a click counts it.
        self.click: Flags = np.array([not row.wants_drag for row in rows], bool)
        clicks = [None if row.wants_drag else row for row in rows]
        self.point = _stack((row.point if row and not row.path else None for row in clicks), 2)
        self.size = _stack((r.size if all(r.size) else None for r in rows), 2)
        self.target = BoxColumn((row.target if row else None for row in clicks), self.point)
        self.distractor = BoxColumn((row.distractor if row else None for row in clicks), self.point)
        self.anchor = BoxColumn((row.anchor if row else None for row in clicks), self.point)
        self.loose: Flags = self.hit | (self.target.to_centre <= 2 * self.target.diagonal)
        self.twin = _twins(rows)
        self.to_twin = np.where(self.twin >= 0, _length(self.point - self.point[self.twin]), np.nan)

    @cached_property
    def strict_choice(self) -> Numbers:
        nearer = self.target.to_centre <= self.distractor.to_centre
        return self._choice(self.hit, self.distractor.holds, nearer)

    @cached_property
    def permissive_choice(self) -> Numbers:
        with np.errstate(divide="ignore", invalid="ignore"):  # a box may have no size
            target, distractor = (b.to_centre / b.diagonal for b in (self.target, self.distractor))
        return self._choice(target <= 1, distractor <= 1, target <= distractor)

    def _choice(self, target: Flags, distractor: Flags, target_is_nearer: Flags) -> Numbers:
        cases = [self.invalid, target & (~distractor | target_is_nearer), distractor]
        return np.select(cases, [INVALID, TARGET, DISTRACTOR], NEITHER)


class Columns(Outcomes):
    """Scores the rows of one model, dataset and condition, errors included."""

    def __init__(self, rows: list[Row], trust: Trust, not_run: int, resample: str) -> None:
        super().__init__(rows)
        self.trust = trust
        self.not_run = not_run
        self._units = self.everything if resample == "item" else self.screenshot
        if resample == "anchor":
            self._units = codes(row.anchor or row.screenshot for row in rows)

    def score(self, index: Numbers, right: Flags | None = None) -> Score:
        """Scores the rows at `index`. `right` takes the place of the hits, for another rule."""
        answered = index[self.answered[index]]
        flags = (self.hit if right is None else right)[answered]
        n, hits, invalid = len(answered), int(flags.sum()), int(self.invalid[answered].sum())
        misses, errors, planned = n - hits - invalid, len(index) - n, len(index) + self.not_run
        bounds = (hits / planned, (hits + planned - n) / planned)
        # A range of no width would be the accuracy of a withheld score under another name.
        bounded = not self.trust.withheld or (self.trust.outcomes_hold and n < planned)
        least, most = bounds if bounded else (0.0, 1.0)
        counts = (n, hits, misses, invalid, errors, self.not_run, least, most)
        if self.trust.withheld:
            return Withheld(*counts, reason=self.trust.withheld)
        low, high = interval(flags, self._units[answered])
        return Sound(*counts, accuracy=hits / n, low=low, high=high, caveats=self.trust.caveats)

    def interval_of_mean(self, parts: list[Numbers]) -> tuple[float, float]:
        return interval_of_mean(self.hit, self._units, parts)


def _twins(rows: list[Row]) -> Numbers:
    """Returns the index of each row's twin, or -1 unless both were answered."""
    members = defaultdict(list)
    for index, row in enumerate(rows):
        if row.pair is not None and row.outcome != "error":
            members[row.pair].append(index)
    pairs = np.array([pair for pair in members.values() if len(pair) == 2], int).reshape(-1, 2)
    twin = np.full(len(rows), -1)
    twin[pairs] = pairs[:, ::-1]
    return twin
