"""Whether models that do well on one dataset do well on another: Spearman's rank correlation."""

import itertools
from collections.abc import Sequence

import msgspec
import numpy as np

from hitbox.analysis.statistics.intervals import RESAMPLES, Floats

FEWEST_MODELS = 3
_MOST_FOR_EXACT_TEST = 8  # below this the t approximation can give p = 0 for three models


class Correlation(msgspec.Struct, frozen=True, kw_only=True):
    models: int
    rho: float
    p: float  # two-sided
    interval: tuple[float, float] | None  # 95%, resampling models; None if it has no width
    leave_one_out: tuple[float, float] | None  # the least and the most; None for three models


def correlate(first: Sequence[float], second: Sequence[float]) -> Correlation | None:
    """One score from each model in each. None if they are too few, or all tie in one."""
    x, y = np.array(first, float), np.array(second, float)
    models = len(x)
    if models < FEWEST_MODELS or np.ptp(x) == 0 or np.ptp(y) == 0:
        return None
    draws = np.random.default_rng(0).integers(models, size=(RESAMPLES, models))
    low, high = np.percentile(_spearman(x[draws], y[draws]), [2.5, 97.5])
    others = np.array([np.delete(np.arange(models), model) for model in range(models)])
    without_one = _spearman(x[others], y[others])
    (rho,) = _spearman(x[None], y[None])
    return Correlation(
        models=models,
        rho=float(rho),
        p=_p_value(x, y, rho),
        interval=None if np.isclose(low, high) else (float(low), float(high)),
        leave_one_out=(
            (float(without_one.min()), float(without_one.max())) if models > FEWEST_MODELS else None
        ),
    )


def _spearman(xs: Floats, ys: Floats) -> Floats:
    """Row by row. A row in which all tie has no correlation, and is left out."""
    from scipy import stats

    ranked = (np.ptp(xs, axis=1) > 0) & (np.ptp(ys, axis=1) > 0)
    ranks = (stats.rankdata(scores[ranked], axis=1) for scores in (xs, ys))
    return np.asarray(stats.pearsonr(*ranks, axis=1).statistic)


def _p_value(x: Floats, y: Floats, rho: float) -> float:
    from scipy import stats

    if len(x) > _MOST_FOR_EXACT_TEST:
        return float(stats.spearmanr(x, y).pvalue)
    orders = np.array(list(itertools.permutations(y)))
    by_chance = _spearman(np.broadcast_to(x, orders.shape), orders)
    return float(np.mean(np.abs(by_chance) >= abs(rho) - 1e-9))
