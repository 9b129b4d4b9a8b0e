"""What predicts a hit on a downstream dataset: the model, the target's size, the primitives.

A model's accuracy on a primitive is one number for all of its items, so beside model effects it
cannot be identified. Hence two stages: an item-level logit gives each model's effect, and those
effects are then regressed on one primitive at a time, with one observation for each model.
"""

import math
from collections.abc import Mapping, Sequence

import msgspec
import numpy as np

from hitbox.analysis.statistics.across_models import FEWEST_MODELS
from hitbox.core.geometry import area
from hitbox.runs.row import Row

AREA = "log2 of the target's area"
_TEN_POINTS = 0.1


class Term(msgspec.Struct, frozen=True):
    """A change in the log-odds of a hit with its 95% interval, or the reason for having none."""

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
    """`downstream` is by model, the reference first. `competence` is by primitive, then model."""
    fit = _fit_items({model: _with_area(rows) for model, rows in downstream.items()})
    effects = {term.name: term.coefficient for term in fit.item_level if term.name in downstream}
    known = {model: effect for model, effect in effects.items() if effect is not None}
    if fit.reference:
        known[fit.reference] = 0.0
    collinear = Term(
        "accuracy on each primitive",
        unidentified="it is the same for all of a model's items, so the model effects absorb it",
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
        if row.target and area(row.target) > 0
    ]


def _fit_items(answers: Mapping[str, list[tuple[bool, float, str]]]) -> Regression:
    from statsmodels.discrete.discrete_model import Logit

    outcomes = {model: {hit for hit, _, _ in items} for model, items in answers.items()}
    models = [model for model in answers if len(outcomes[model]) == 2]
    left_out = [
        Term(model, unidentified=f"it has no {'misses' if True in seen else 'hits'}")
        for model, seen in outcomes.items()
        if len(seen) < 2
    ]
    if not models:
        return Regression(item_level=left_out)
    hits, areas, screenshots = map(
        np.array, zip(*(item for model in models for item in answers[model]), strict=True)
    )
    owner = np.repeat(np.arange(len(models)), [len(answers[model]) for model in models])
    columns = [(model, owner == index) for index, model in enumerate(models) if index]
    if fault := _area_fault([answers[model] for model in models]):
        left_out.append(Term(AREA, unidentified=fault))
    else:
        columns.append((AREA, areas - areas.mean()))
    names, clusters = np.unique(screenshots, return_inverse=True)
    if len(names) <= len(columns) + 1:
        too_few = "there are too few screenshots to cluster errors by"
        return Regression(
            item_level=[*(Term(name, unidentified=too_few) for name, _ in columns), *left_out]
        )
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
    from scipy import stats

    models = [model for model in effects if model in scores]
    if len(models) < FEWEST_MODELS:
        return Term(name, unidentified=f"fewer than {FEWEST_MODELS} models have an effect")
    if len({scores[model] for model in models}) == 1:
        return Term(name, unidentified="every model has the same accuracy on it")
    line = stats.linregress(
        [scores[model] / _TEN_POINTS for model in models], [effects[model] for model in models]
    )
    return _term(name, line.slope, line.stderr, len(models) - 2)


def _term(name: str, coefficient: float, error: float, freedom: int) -> Term:
    from scipy import stats

    if not error > 1e-6:  # nothing varies from which to tell the noise
        return Term(name, float(coefficient))
    margin = stats.t.ppf(0.975, freedom) * error
    p = 2 * stats.t.sf(abs(coefficient) / error, freedom)
    interval = (float(coefficient - margin), float(coefficient + margin))
    return Term(name, float(coefficient), interval, float(p))
