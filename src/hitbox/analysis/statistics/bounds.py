"""Bounds the drop between two sets of answers to the same items.

This is Tango's score interval for a paired difference. The normal one has no width where two runs
hardly differ, and so passes too often.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from hitbox.analysis.statistics.intervals import Numbers, cluster_sums

CONFIDENCE = 0.95  # of each bound by itself
_HALVINGS = 30


class FlipCounts(NamedTuple):
    """Counts the items lost and gained, as if they were independent."""

    lost: float
    gained: float
    items: float
    screenshots: float

    @classmethod
    def of(cls, change: Numbers, screenshots: Numbers) -> "FlipCounts":
        """Discounts the counts by as much as the items of a screenshot flip together."""
        effect = max(1.0, _design_effect(change, screenshots))
        counts = ((change < 0).sum(), (change > 0).sum(), len(change))
        lost, gained, items = (float(count) / effect for count in counts)
        return cls(lost, gained, items, len(np.unique(screenshots)))

    def times(self, factor: float) -> "FlipCounts":
        return FlipCounts(*(count * factor for count in self))

    @property
    def least_drop(self) -> float:
        return -self._reversed().most_drop

    @property
    def most_drop(self) -> float:
        return self._bound(CONFIDENCE)

    @property
    def change_interval(self) -> tuple[float, float]:
        """Gives the two-sided interval of the change, where a gain is above zero."""
        each_side = (1 + CONFIDENCE) / 2
        return (-self._bound(each_side), self._reversed()._bound(each_side))

    def _reversed(self) -> "FlipCounts":
        return self._replace(lost=self.gained, gained=self.lost)

    def _bound(self, confidence: float) -> float:
        if self.screenshots < 2:  # one says nothing of how screenshots differ
            return 1.0
        quantile = float(stdtrit(self.screenshots - 1, confidence))
        low, high = (self.lost - self.gained) / self.items, 1.0
        for _ in range(_HALVINGS):
            drop = (low + high) / 2
            short = self.items * drop - (self.lost - self.gained)
            low, high = (low, drop) if short > quantile * self._spread(drop) else (drop, high)
        return high

    def _spread(self, drop: float) -> float:
        """Gives the standard deviation of the net loss, were `drop` the true one."""
        lost, gained, items, _ = self
        b = (2 * items - lost + gained) * drop - lost - gained
        root = math.sqrt(max(b * b + 8 * items * gained * drop * (1 - drop), 0))
        likeliest_gain = (root - b) / (4 * items)
        return math.sqrt(max(items * (2 * likeliest_gain + drop * (1 - drop)), 0))


def _design_effect(change: Numbers, clusters: Numbers) -> float:
    """Says how many times larger the variance is by cluster than by item."""
    sums, sizes = cluster_sums(change, clusters)
    if len(sizes) < 2 or not np.ptp(change):
        # Items that all flipped alike show only that each cluster flips as one.
        return len(change) / len(sizes) if change.any() else 1.0
    by_cluster = math.fsum((sums - sizes * change.mean()) ** 2) * len(sizes) / (len(sizes) - 1)
    return by_cluster / float(change.var(ddof=1) * len(change))
