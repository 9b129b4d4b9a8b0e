"""Works out how large a drop the gate would see, given the size and the noise of two runs."""

import math

import numpy as np
from scipy.special import bdtrc, ndtr, ndtri

from hitbox.analysis.statistics.intervals import Numbers

_DROPS = np.arange(1, 1001) / 1000


class Power:
    """Holds the chance that the overall test fails the gate, were items lost at random."""

    def __init__(self, changes: Numbers, sizes: Numbers, alpha: float, max_drop: float) -> None:
        """Takes each screenshot's net change, and its number of items."""
        n = sizes.sum()
        # The noise is what is left of each screenshot's change once the mean change is taken out.
        noise = math.fsum((changes - sizes * changes.sum() / n) ** 2)
        variance = noise + n * _DROPS * (1 - _DROPS)
        squares = variance + _DROPS**2 * (sizes @ sizes)
        needed = np.maximum(1 - ndtri(alpha) * np.sqrt(squares), n * max_drop + 0.5)
        # The threshold rises with the loss that is seen, which narrows the margin's spread.
        slope = 1 + ndtri(alpha) * (1 + 2 * _DROPS * (sizes @ sizes) / n) / (2 * np.sqrt(squares))
        spread = np.sqrt(variance) * np.where(
            needed > n * max_drop + 0.5, np.clip(slope, 0.5, 1), 1
        )
        large_enough = ndtr((n * _DROPS - needed) / np.maximum(spread, 1e-9))

        # However large the loss, k screenshots cannot give a p-value under 2 ** -k.
        kinds, counts = np.unique(sizes, return_counts=True)
        touched = (1 - (1 - _DROPS[:, None]) ** kinds) @ counts / len(sizes)
        fewest = min(math.ceil(-math.log2(alpha)), len(sizes) + 1)
        wide_enough = bdtrc(fewest - 1, len(sizes), np.minimum(touched, 1))
        self._chances = np.minimum(large_enough, wide_enough)

    def smallest_drop(self, chance: float) -> float | None:
        """Returns the smallest overall drop that is seen with this chance, if any is."""
        seen = _DROPS[self._chances >= chance]
        return float(seen[0]) if len(seen) else None
