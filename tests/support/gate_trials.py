"""Pairs of runs of a simulated model, put to the gate."""

import random
from collections import Counter

import numpy as np

from hitbox.analysis.gate.criteria import parse_criteria
from hitbox.analysis.gate.decision import Decision
from hitbox.analysis.gate.early import LEVEL, Bets
from hitbox.analysis.statistics.paired import Paired
from support.simulation import answers, right, wrong


def decide(before, after, *max_drop):
    return Decision(Paired(before, after), parse_criteria(max_drop, [], False))


def stops_after(before, after, margin, seed):
    """The number of items that --stop-early asks for, in one random order. None: it never stops."""
    screens = {}
    for row in after:
        screens.setdefault(row.screenshot, []).append(row)
    order = random.Random(seed).sample(list(screens.values()), len(screens))
    hits = {row.item for row in before if row.outcome == "hit"}
    bets = Bets([[row.item for row in rows] for rows in order], hits, margin, LEVEL)
    return bets.items if any(bets.shows_failure(row) for rows in order for row in rows) else None


class Trials:
    """A model gets 70% of `items` right. In each run a share of its answers flips at random."""

    def __init__(self, items, seed=0):
        self.items = items
        self.rng = np.random.default_rng(seed)
        self.rows = list(zip(answers(items, wrong), answers(items, right), strict=True))

    def _groups(self, field):
        return np.unique([getattr(item, field) for item in self.items], return_inverse=True)[1]

    def _run(self, hits):
        return [rows[hit] for rows, hit in zip(self.rows, hits.tolist(), strict=True)]

    def runs(self, repeats, differ, together="id", drop=0.0, primitive=None):
        """With no drop, the runs `differ` on this share. Items with one `together` act as one."""
        units = self._groups(together)
        exposed = np.array([primitive in (None, item.primitive) for item in self.items])
        noise = (1 - (1 - 2 * differ) ** 0.5) / 2

        def share(chance):
            return (self.rng.random(units.max() + 1) < chance)[units]

        for _ in range(repeats):
            known = share(0.7)
            # Flips give some of the lost items back: lose more, so that the mean drop is `drop`.
            lost = exposed & share(drop / 0.7 / (1 - 2 * noise))
            yield self._run(known ^ share(noise)), self._run((known & ~lost) ^ share(noise))

    def rates(self, repeats, max_drop=None, **scenario):
        margins = [f"{100 * max_drop:g}%"] if max_drop is not None else []
        verdicts = Counter(
            decide(*runs, *margins).verdict for runs in self.runs(repeats, **scenario)
        )
        return {name: verdicts[name] / repeats for name in ("pass", "fail", "inconclusive")}
