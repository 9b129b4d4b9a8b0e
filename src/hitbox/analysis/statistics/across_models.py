"""Says how scores on one dataset bear on another, by a rank correlation and by a regression.

A model's accuracy on a primitive is one number for all of its items, so beside model effects it
cannot be identified. Hence two stages: an item-level logit gives each model's effect, and those
effects are then regressed on one primitive at a time, with one observation for each model.
"""

import itertools
import math
from collections.abc import Mapping, Sequence

import msgspec
import numpy as np
import scipy  # which loads the slow scipy.stats only on first use

from hitbox.analysis.statistics.intervals import RESAMPLES, Floats
from hitbox.core.geometry import area
from hitbox.runs.row import Row

FEWEST_MODELS = 3
_MOST_FOR_EXACT_TEST = 8  # below this the t approximation can give p = 0 for three models
AREA = "log2 of the target's area"
_TEN_POINTS = 0.1


class Correlation(msgspec.Struct, frozen=True):
    models: int
    rho: float
    p: float  # two-sided
    interval: tuple[float, float] | None  # 95%, resampling models; None if it has no width
    leave_one_out: tuple[float, float] | None  # the least and the most; None for three models


def correlate(first: Sequence[float], second: Sequence[float]) -> Correlation | None:
    """Returns Spearman's correlation, or None if the models are too few or all tie in one."""
    x, y = np.array(first, float), np.array(second, float)
    models = len(x)
    if models < FEWEST_MODELS or np.ptp(x) == 0 or np.ptp(y) == 0:
        return None
    draws = np.random.default_rng(0).integers(models, size=(RESAMPLES, models))
    low, high = np.percentile(_spearman(x[draws], y[draws]), [2.5, 97.5]).tolist()
    others = np.array([np.delete(np.arange(models), model) for model in range(models)])
    without_one = _spearman(x[others], y[others]).tolist()
    (rho,) = _spearman(x[None], y[None]).tolist()
    interval = None if np.isclose(low, high) else (low, high)
    leave_one_out = (min(without_one), max(without_one)) if models > FEWEST_MODELS else None
    return Correlation(models, rho, _p_value(x, y, rho), interval, leave_one_out)


def _spearman(xs: Floats, ys: Floats) -> Floats:
    """Correlates row by row. A row in which all tie has no correlation, and is left out."""
    ranked = (np.ptp(xs, axis=1) > 0) & (np.ptp(ys, axis=1) > 0)
    ranks = (scipy.stats.rankdata(scores[ranked], axis=1) for scores in (xs, ys))
    return np.asarray(scipy.stats.pearsonr(*ranks, axis=1).statistic)


def _p_value(x: Floats, y: Floats, rho: float) -> float:
    if len(x) > _MOST_FOR_EXACT_TEST:
        return float(scipy.stats.spearmanr(x, y).pvalue)
    orders = np.array(list(itertools.permutations(y)))
    by_chance = _spearman(np.broadcast_to(x, orders.shape), orders)
    return float(np.mean(np.abs(by_chance) >= abs(rho) - 1e-9))


class Term(msgspec.Struct, frozen=True):
    """A term is a change in the log-odds of a hit, with its 95% interval, or says why not."""

    name: str
    coefficient: float | None = None
    interval: tuple[float, float] | None = None
    p: float | None = None
    unidentified: str | None = None


class Regression(msgspec.Struct, frozen=True, kw_only=True):
    observations: int = 0
    screenshots: int = 0  # errors are clustered by these, and so by item too
    pseudo_r2: float | None = None  # McFadden's
    reference: str | None = None  # the model from which the others' effects are measured
    item_level: list[Term]
    model_level: list[Term] = []  # for ten points more on a primitive


def regress(
    downstream: Mapping[str, Sequence[Row]], competence: Mapping[str, Mapping[str, float]]
) -> Regression:
    """Fits rows by model, the reference first, to `competence` by primitive and then model."""
    fit = _fit_items({model: _with_area(rows) for model, rows in downstream.items()})
    of_models = (term for term in fit.item_level if term.name in downstream)
    known = {term.name: term.coefficient for term in of_models if term.coefficient is not None}
    if fit.reference:
        known[fit.reference] = 0.0
    collinear = Term(
        "accuracy on each primitive",
        unidentified="it is the same for all of a model's items, so the model's term includes it",
    )
    return msgspec.structs.replace(
        fit,
        item_level=[*fit.item_level, collinear],
        model_level=[_fit_models(name, scores, known) for name, scores in competence.items()],
    )


def _with_area(rows: Sequence[Row]) -> list[tuple[bool, float, str]]:
    return [
        (row.outcome == "hit", math.log2(area(row.target)), row.screenshot)
        for row in rows
        if row.target and area(row.target) > 0 and not row.wants_drag
    ]


def _fit_items(answers: Mapping[str, list[tuple[bool, float, str]]]) -> Regression:
    from statsmodels.discrete.discrete_model import Logit

    outcomes = {model: {hit for hit, _, _ in items} for model, items in answers.items()}
    models = [model for model in answers if len(outcomes[model]) == 2]
    left_out = [
        Term(model, unidentified=f"it has no {_lacking(seen)}")
        for model, seen in outcomes.items()
        if len(seen) < 2
    ]
    if not models:
        return Regression(item_level=left_out)
    table = [(model, *item) for model in models for item in answers[model]]
    owners, hits, areas, screenshots = map(np.array, zip(*table, strict=True))
    columns = [(model, owners == model) for model in models[1:]]
    if fault := _area_fault([answers[model] for model in models]):
        left_out.append(Term(AREA, unidentified=fault))
    else:
        columns.append((AREA, areas - areas.mean()))
    names, clusters = np.unique(screenshots, return_inverse=True)
    if len(names) <= len(columns) + 1:
        too_few = "there are too few screenshots to cluster errors by"
        terms = [Term(name, unidentified=too_few) for name, _ in columns]
        return Regression(item_level=terms + left_out)
    design = np.column_stack([np.ones(len(hits)), *(column for _, column in columns)])
    with np.errstate(divide="ignore", invalid="ignore"):  # two models may agree on every item
        fit = Logit(hits.astype(float), design).fit(
            disp=False, maxiter=100, cov_type="cluster", cov_kwds={"groups": clusters}
        )
        terms = [
            _term(name, fit.params[index], fit.bse[index], len(names) - 1)
            for index, (name, _) in enumerate(columns, start=1)
        ]
    rate = hits.mean()
    null = len(hits) * (rate * math.log(rate) + (1 - rate) * math.log(1 - rate))
    return Regression(
        observations=len(hits),
        screenshots=len(names),
        pseudo_r2=float(1 - fit.llf / null),
        reference=models[0],
        item_level=terms + left_out,
    )


def _lacking(outcomes: set[bool]) -> str:
    return "misses" if True in outcomes else "hits" if outcomes else "items with a target to click"


def _area_fault(models: list[list[tuple[bool, float, str]]]) -> str | None:
    """A slope has no finite estimate if a threshold parts each model's hits from its misses."""
    hits = [[size for hit, size, _ in items if hit] for items in models]
    misses = [[size for hit, size, _ in items if not hit] for items in models]
    larger = all(min(hit) >= max(miss) for hit, miss in zip(hits, misses, strict=True))
    smaller = all(max(hit) <= min(miss) for hit, miss in zip(hits, misses, strict=True))
    if larger and smaller:
        return "all targets are of one size"
    return "size alone parts each model's hits from its misses" if larger or smaller else None


def _fit_models(name: str, scores: Mapping[str, float], effects: Mapping[str, float]) -> Term:
    models = [model for model in effects if model in scores]
    if len(models) < FEWEST_MODELS:
        return Term(name, unidentified=f"fewer than {FEWEST_MODELS} models have an effect")
    if len({scores[model] for model in models}) == 1:
        return Term(name, unidentified="every model has the same accuracy on it")
    line = scipy.stats.linregress(
        [scores[model] / _TEN_POINTS for model in models], [effects[model] for model in models]
    )
    return _term(name, line.slope, line.stderr, len(models) - 2)


def _term(name: str, coefficient: float, error: float, freedom: int) -> Term:
    if not error > 1e-6:  # nothing varies from which to tell the noise
        return Term(name, float(coefficient))
    margin = scipy.stats.t.ppf(0.975, freedom) * error
    p = 2 * scipy.stats.t.sf(abs(coefficient) / error, freedom)
    interval = (float(coefficient - margin), float(coefficient + margin))
    return Term(name, float(coefficient), interval, float(p))
