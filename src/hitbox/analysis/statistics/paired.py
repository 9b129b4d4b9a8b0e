"""Compares two sets of answers to the same items, item by item."""

from collections.abc import Iterable, Sequence

import msgspec
import numpy as np

from hitbox.analysis.figures import Difference
from hitbox.analysis.statistics.bounds import FlipCounts
from hitbox.analysis.statistics.columns import codes
from hitbox.analysis.statistics.intervals import Flags, Numbers, cluster_sums
from hitbox.analysis.statistics.significance import ALPHA, change_p, drop_p, holm, mcnemar_p
from hitbox.analysis.statistics.slices import Group
from hitbox.runs.row import Row


class Paired:
    """Holds the items that both sides answered."""

    def __init__(self, before: Iterable[Row], after: Iterable[Row]) -> None:
        earlier = {row.item: row for row in before if row.outcome != "error"}
        self.after = [row for row in after if row.outcome != "error" and row.item in earlier]
        self.before = [earlier[row.item] for row in self.after]
        self.was_hit = np.array([row.outcome == "hit" for row in self.before], int)
        self.change = np.array([row.outcome == "hit" for row in self.after], int) - self.was_hit
        self.screenshot = codes(row.screenshot for row in self.after)

    def flips(self, group: Group) -> FlipCounts:
        return FlipCounts.of(self.change[group.members], self.screenshot[group.members])

    def difference(self, group: Group, drop_only: bool = False) -> Difference:
        """Runs one test, with no correction yet. `drop_only` makes it one-sided."""
        change = self.change[group.members]
        by_screenshot, _ = cluster_sums(change, self.screenshot[group.members])
        hits = int(self.was_hit[group.members].sum())
        return _difference(group.name, hits, change, by_screenshot, drop_only)


def _difference(
    name: str, hits: int, change: Numbers, by_screenshot: Numbers, drop_only: bool = False
) -> Difference:
    n, lost, gained = len(change), int((change < 0).sum()), int((change > 0).sum())
    p = mcnemar = mcnemar_p(lost, gained)
    if drop_only:
        p = drop_p(by_screenshot)
    elif len(by_screenshot) < n:
        p = change_p(by_screenshot)
    return Difference(
        slice=name,
        n=n,
        before=hits / n,
        after=(hits + gained - lost) / n,
        change=(gained - lost) / n,
        lost=lost,
        gained=gained,
        mcnemar_p=mcnemar,
        p=p,
        adjusted_p=p,
        significant=p <= ALPHA,
    )


def against_first(hits: Sequence[Flags], screenshots: Numbers) -> list[Difference]:
    """Tests each later set of answers against the first, with Holm's correction over those tests.

    They answer the same items, in the same order.
    """
    changes = (each.astype(np.int8) - hits[0] for each in hits[1:])
    return corrected(
        [
            _difference("overall", int(hits[0].sum()), each, cluster_sums(each, screenshots)[0])
            for each in changes
        ]
    )


def corrected(
    family: list[Difference], alpha: float = ALPHA, weights: list[int] | None = None
) -> list[Difference]:
    """Holds the chance of any false finding in the family to `alpha`."""
    return [
        msgspec.structs.replace(each, adjusted_p=p, significant=p <= alpha)
        for each, p in zip(family, holm([each.p for each in family], weights), strict=True)
    ]
