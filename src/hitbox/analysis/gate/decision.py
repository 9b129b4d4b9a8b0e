"""Decides from two runs' outcomes whether the drop is shown to be within the margin."""

import math
from collections.abc import Collection
from typing import Literal

import msgspec
import numpy as np
from scipy.special import ndtri

from hitbox.analysis.figures import Difference
from hitbox.analysis.gate.criteria import OVERALL, slice_names
from hitbox.analysis.gate.power import Power
from hitbox.analysis.statistics.bounds import FlipCounts
from hitbox.analysis.statistics.intervals import cluster_sums
from hitbox.analysis.statistics.paired import Paired, corrected
from hitbox.analysis.statistics.significance import ALPHA
from hitbox.analysis.statistics.slices import Group, all_rows, by_action, by_primitive, by_tag
from hitbox.analysis.summary import Drop, Verdict
from hitbox.runs.row import Row
from hitbox.runs.run import Criteria

SLICED_FACETS = ("group", "ui_type", "platform", "language")
ROUNDING = 1e-9
# A slice is in doubt when it is down this many items, net, and by either share.
DOUBT_ITEMS, DOUBT_DROP, DOUBT_DROP_IF_UNLIKELY = 5, 0.2, 0.1
MUST_SEE = 0.1  # to pass for having lost nothing, a run must be able to see this much more
_GROWTH = [1.1**step for step in range(1, 73)]  # up to a thousand times the items


class Decision:
    """Two runs of one model fail with a chance of at most `alpha`."""

    def __init__(self, paired: Paired, criteria: Criteria, alpha: float = ALPHA) -> None:
        self._criteria = criteria
        self._clusters = cluster_sums(paired.change, paired.screenshot)
        self._lost_nothing = not (paired.change < 0).any()
        groups = _slices(paired.after, criteria.slice_drops)
        # Half of `alpha` goes to the overall test, on which the size that a run needs depends.
        weights = [max(len(groups) - 1, 1), *[1] * (len(groups) - 1)]
        self._alphas = [alpha * weight / sum(weights) for weight in weights]
        self._counts = list(map(paired.flips, groups))
        tests = [paired.difference(each, drop_only=True) for each in groups]
        self.drops = list(map(self._weighed, corrected(tests, alpha, weights), self._counts))

    @property
    def verdict(self) -> Verdict:
        standings = {each.standing for each in self.drops}
        return (
            "fail" if "fail" in standings else "inconclusive" if "in doubt" in standings else "pass"
        )

    @property
    def detectable_drop(self) -> float | None:
        return Power(*self._clusters, self._alphas[0], self._criteria.max_drop).smallest_drop(0.8)

    @property
    def items_needed(self) -> int | None:
        """Estimates how many items would end in a pass or a failure, at the rates seen so far."""
        if self.verdict != "inconclusive":
            return None
        for factor in _GROWTH:
            slices = zip(self.drops, self._counts, self._alphas, strict=True)
            fates = [self._fate(*each, factor) for each in slices]
            if "fail" in fates or "in doubt" not in fates:
                items = math.ceil(factor * self.drops[0].n)
                step = 10 ** max(len(str(items)) - 2, 0)  # two figures are all that it is good for
                return int(math.ceil(items / step) * step)
        return None

    def _weighed(self, test: Difference, counts: FlipCounts) -> Drop:
        own = self._criteria.slice_drops.get(test.slice)
        margin = self._criteria.margin if test.slice == OVERALL else own
        return Drop(
            **msgspec.structs.asdict(test),
            least_drop=counts.least_drop,
            most_drop=counts.most_drop,
            margin=margin,
            standing=self._standing(test, margin, counts, test.significant, 1),
        )

    def _fate(self, drop: Drop, counts: FlipCounts, alpha: float, factor: float) -> str:
        # With nothing gained the test is of signs alone. Otherwise its z grows as the root.
        by_signs = not drop.gained and drop.p**factor <= alpha
        significant = by_signs or ndtri(drop.p) * math.sqrt(factor) <= ndtri(alpha)
        return self._standing(drop, drop.margin, counts.times(factor), significant, factor)

    def _standing(
        self,
        test: Difference,
        margin: float | None,
        counts: FlipCounts,
        significant: bool,
        factor: float,
    ) -> Literal["fine", "fail", "in doubt", "waived"]:
        drop, own = -test.change, self._criteria.slice_drops.get(test.slice)
        if own == 1:
            return "waived"
        if significant and not within(drop, self._criteria.max_drop if own is None else own):
            return "fail"
        if margin is not None:
            shown = within(counts.most_drop, margin) or self._spotless(factor)
            return "fine" if shown else "in doubt"
        bar = DOUBT_DROP_IF_UNLIKELY if test.p < ALPHA else DOUBT_DROP
        down = test.lost - test.gained >= DOUBT_ITEMS and drop >= bar - ROUNDING
        return "in doubt" if down else "fine"

    def _spotless(self, factor: float) -> bool:
        """Says whether the candidate lost no item, in a run large enough for that to mean much."""
        if not self._lost_nothing:
            return False
        changes, sizes = (np.resize(each, round(factor * len(each))) for each in self._clusters)
        seen = Power(changes, sizes, self._alphas[0], 0).smallest_drop(0.5)
        return seen is not None and within(seen, self._criteria.max_drop + MUST_SEE)


def within(drop: float, margin: float) -> bool:
    return drop <= margin + ROUNDING


def _slices(rows: list[Row], with_margins: Collection[str]) -> list[Group]:
    """Returns all rows first. Any other slice that holds them all would only repeat its test."""
    tags = by_tag(rows)
    usual = [
        *by_primitive(rows),
        *(each for facet in SLICED_FACETS for each in tags.get(facet, ())),
        *by_action(rows),
    ]
    groups = {each.name: each for each in usual if len(each.members) < len(rows)}
    names = list(map(slice_names, rows)) if with_margins else []
    for name in with_margins:
        if len(members := np.flatnonzero([name in own for own in names])):
            groups[name] = Group(name, "tag", name, members)
    return [all_rows(rows), *groups.values()]
