"""Rows as arrays, so that each figure is computed once and sliced many times."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from hitbox.analysis.figures import Caveat, Reason, Score, Sound, Withheld
from hitbox.analysis.statistics.intervals import Flags, Numbers, interval
from hitbox.runs.row import Row

TARGET, DISTRACTOR, NEITHER, INVALID = range(4)


def codes(values: Iterable[Hashable]) -> Numbers:
    """Equal values get equal numbers."""
    seen: dict[Hashable, int] = {}
    return np.array([seen.setdefault(value, len(seen)) for value in values], int)


def length(vectors: Numbers) -> Numbers:
    return np.hypot(vectors[:, 0], vectors[:, 1])


def _stack(values: Iterable[tuple[float, ...] | None], width: int) -> Numbers:
    """What is absent becomes NaN, which fails every comparison."""
    absent = (np.nan,) * width
    return np.fromiter(chain.from_iterable(v or absent for v in values), float).reshape(-1, width)


class Boxes:
    """A box for each row, and where the row's click lies from it."""

    def __init__(self, corners: Numbers, points: Numbers) -> None:
        start, end = corners[:, :2], corners[:, 2:]
        self.present: Flags = ~np.isnan(start[:, 0])
        self.centre: Numbers = (start + end) / 2
        self.area: Numbers = (end - start).prod(axis=1)
        self.diagonal = length(end - start)
        self.to_centre = length(points - self.centre)
        self.to_edge = length(np.maximum(np.maximum(start - points, points - end), 0))
        self.holds: Flags = self.to_edge == 0


class Trust(NamedTuple):
    """This is the decision on a set of rows, which every score of them follows."""

    withheld: Reason | None = None
    caveats: tuple[Caveat, ...] = ()
    outcomes_hold: bool = True  # False: even the rows that were answered may be judged wrongly


class Columns:
    """The rows of one model, dataset and condition, errors included."""

    def __init__(self, rows: list[Row], trust: Trust, not_run: int, resample: str) -> None:
        self.rows = rows
        self.trust = trust
        self.not_run = not_run
        self.resample = resample
        self.everything = np.arange(len(rows))
        outcomes = np.array([row.outcome for row in rows], "U7")
        self.hit: Flags = outcomes == "hit"
        self.miss: Flags = outcomes == "miss"
        self.invalid: Flags = outcomes == "invalid"
        self.answered: Flags = outcomes != "error"
        self.screenshot = codes(row.screenshot for row in rows)

    def score(self, index: Numbers, right: Flags | None = None) -> Score:
        """Scores the rows at `index`. `right` takes the place of the hits, for another rule."""
        answered = index[self.answered[index]]
        flags = (self.hit if right is None else right)[answered]
        n, hits, invalid = len(answered), int(flags.sum()), int(self.invalid[answered].sum())
        planned = len(index) + self.not_run
        counts: dict[str, Any] = {"n": n, "hits": hits, "misses": n - hits - invalid}
        counts |= {"invalid": invalid, "errors": len(index) - n, "not_run": self.not_run}
        counts |= {"least": hits / planned, "most": (hits + planned - n) / planned}
        if self.trust.withheld is None:
            low, high = interval(flags, self._units[answered])
            return Sound(
                **counts, accuracy=hits / n, low=low, high=high, caveats=self.trust.caveats
            )
        if not self.trust.outcomes_hold:
            counts |= {"least": 0.0, "most": 1.0}
        return Withheld(**counts, reason=self.trust.withheld)

    @cached_property
    def _units(self) -> Numbers:
        if self.resample == "item":
            return self.everything
        if self.resample == "anchor":
            return codes(row.anchor or row.screenshot for row in self.rows)
        return self.screenshot

    @cached_property
    def point(self) -> Numbers:
        return _stack((row.point for row in self.rows), 2)

    @cached_property
    def size(self) -> Numbers:
        """NaN in an import that did not record it."""
        return _stack((row.size if all(row.size) else None for row in self.rows), 2)

    @cached_property
    def target(self) -> Boxes:
        return Boxes(_stack((row.target for row in self.rows), 4), self.point)

    @cached_property
    def distractor(self) -> Boxes:
        return Boxes(_stack((row.distractor for row in self.rows), 4), self.point)

    @cached_property
    def anchor(self) -> Boxes:
        return Boxes(_stack((row.anchor for row in self.rows), 4), self.point)

    @cached_property
    def loose(self) -> Flags:
        return self.hit | (self.target.to_centre <= 2 * self.target.diagonal)

    @cached_property
    def twin(self) -> Numbers:
        """The index of each row's twin, or -1 unless both were answered."""
        members = defaultdict(list)
        for index, row in enumerate(self.rows):
            if row.pair is not None and row.outcome != "error":
                members[row.pair].append(index)
        pairs = np.array([pair for pair in members.values() if len(pair) == 2], int).reshape(-1, 2)
        twin = np.full(len(self.rows), -1)
        twin[pairs] = pairs[:, ::-1]
        return twin

    @cached_property
    def to_twin(self) -> Numbers:
        """The distance between the twins' clicks."""
        return np.where(self.twin >= 0, length(self.point - self.point[self.twin]), np.nan)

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
