"""Pairs of runs of a simulated model, put to the gate."""

from collections import Counter

import numpy as np

from hitbox.analysis.gate.drop import decide
from hitbox.analysis.statistics.paired import Paired
from support.simulation import answers, right, wrong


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

    def judgements(self, repeats, noise, together="id", drop=0.0, primitive=None, max_drop=0.0):
        """`together` names the field whose items are known, flipped and lost as one."""
        units = self._groups(together)
        exposed = np.array([primitive in (None, item.primitive) for item in self.items])

        def share(chance):
            return (self.rng.random(units.max() + 1) < chance)[units]

        for _ in range(repeats):
            known = share(0.7)
            # Flips give some of the lost items back: lose more, so that the mean drop is `drop`.
            lost = exposed & share(drop / 0.7 / (1 - 2 * noise))
            before, after = known ^ share(noise), (known & ~lost) ^ share(noise)
            yield decide(Paired(self._run(before), self._run(after)), max_drop)

    def rates(self, repeats, **scenario):
        verdicts = Counter(each.verdict for each in self.judgements(repeats, **scenario))
        return {name: verdicts[name] / repeats for name in ("pass", "fail", "inconclusive")}
