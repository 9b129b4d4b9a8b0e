import json
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from hitbox.analysis.statistics.across_models import AREA, correlate, regress
from hitbox.runs.row import Row


def test_the_ten_published_models(reference_data):
    figures = json.loads((reference_data / "gui-primitives" / "figures.json").read_text())
    pairs = figures["correlation"]["pairs"]
    found = correlate(
        *([pair[key] for pair in pairs] for key in ("gui_primitives", "screenspot_pro"))
    )
    assert (found.models, round(found.rho, 4), round(found.p, 4)) == (10, 0.7356, 0.0153)
    # The paper prints 0.62 for the least. The counts of hits give 0.636.
    assert found.leave_one_out == pytest.approx((0.636, 0.862), abs=0.0005)
    assert found.interval == pytest.approx((0.11, 0.98), abs=0.08)


@settings(max_examples=30)
@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=1, max_size=12))
def test_rho_is_scipys_or_withheld(pairs):
    first, second = zip(*pairs, strict=True)
    found = correlate(first, second)
    if len(pairs) < 3 or len(set(first)) == 1 or len(set(second)) == 1:
        assert found is None
        return
    assert found.rho == pytest.approx(stats.spearmanr(first, second).statistic)
    assert 0 <= found.p <= 1
    assert all(abs(end) <= 1 for end in (*(found.interval or ()), *(found.leave_one_out or ())))


def test_three_models_in_one_order_prove_nothing():
    found = correlate([0.1, 0.2, 0.3], [0.2, 0.5, 0.6])
    assert (found.rho, found.p) == pytest.approx((1, 1 / 3))
    assert found.interval is None
    assert found.leave_one_out is None


def answers(hits, sides, per_screenshot=1):
    return [
        Row(
            item=str(index),
            model="m",
            dataset="d",
            condition="plain",
            screenshot=str(index // per_screenshot),
            size=(999, 999),
            instruction="",
            target=(0, 0, side, side),
            outcome="hit" if hit else "miss",
        )
        for index, (hit, side) in enumerate(zip(hits, sides, strict=True))
    ]


def simulate(effects, slope=0.5, items=1500):
    rng = np.random.default_rng(0)
    sides = rng.uniform(8, 120, items)
    size = 2 * np.log2(sides) - 11
    return {
        model: answers(rng.logistic(size=items) < effect + slope * size, sides)
        for model, effect in effects.items()
    }


def by_name(terms):
    return {term.name: term for term in terms}


def test_the_regression_finds_the_effects_that_made_the_data():
    effects = {"a": 1.0, "b": 0.4, "c": -0.2, "d": -0.8, "e": -1.4}
    competence = {
        "telling": {model: 0.5 + effect / 6 for model, effect in effects.items()},
        "unrelated": dict(zip(effects, [0.5, 0.1, 0.9, 0.1, 0.5], strict=True)),
        "flat": dict.fromkeys(effects, 0.5),
    }
    fit = regress(simulate(effects), competence)
    items, models = by_name(fit.item_level), by_name(fit.model_level)
    assert (fit.observations, fit.screenshots, fit.reference) == (7500, 1500, "a")
    assert items[AREA].interval[0] < 0.5 < items[AREA].interval[1]
    for model in "bcde":
        assert items[model].coefficient == pytest.approx(effects[model] - 1, abs=0.25)
    assert "the model's term includes it" in items["accuracy on each primitive"].unidentified
    assert models["telling"].coefficient == pytest.approx(0.6, abs=0.08)
    assert models["unrelated"].p > 0.5
    assert models["flat"].coefficient is None


def test_a_model_effect_alone_is_the_log_odds_ratio():
    runs = {"a": answers([1] * 30 + [0] * 10, [9] * 40), "b": answers([0, 1] * 20, [9] * 40)}
    items = by_name(regress(runs, {}).item_level)
    assert items["b"].coefficient == pytest.approx(-math.log(3))
    assert items[AREA].unidentified == "all targets are of one size"


def test_repeating_each_item_on_its_screenshot_narrows_no_interval():
    once = simulate({"a": 0.5, "b": 0}, items=200)
    repeated = {model: [row for row in rows for _ in range(9)] for model, rows in once.items()}
    first, second = (by_name(regress(runs, {}).item_level)["b"] for runs in (once, repeated))
    assert second.interval == pytest.approx(first.interval, abs=0.01)


def test_a_model_that_never_hits_or_never_misses_has_no_coefficient():
    runs = simulate({"perfect": 99, "a": 0, "b": 0, "blind": -99}, items=200)
    fit = regress(runs, {"p": dict(zip(runs, [1, 0.5, 0.4, 0], strict=True))})
    items = by_name(fit.item_level)
    assert (fit.reference, fit.observations) == ("a", 400)
    assert (items["blind"].coefficient, items["blind"].unidentified) == (None, "it has no hits")
    assert items["perfect"].unidentified == "it has no misses"
    assert "fewer than 3 models" in fit.model_level[0].unidentified


def test_size_that_decides_every_item_has_no_coefficient():
    sides = range(10, 90)
    runs = {str(least): answers([side > least for side in sides], sides) for least in (30, 50)}
    items = by_name(regress(runs, {}).item_level)
    assert "size alone" in items[AREA].unidentified
    assert items["50"].interval[1] < 0


def test_one_screenshot_gives_no_errors_to_cluster():
    runs = {name: answers([0, 1, 1, 0], [5, 6, 7, 8], per_screenshot=4) for name in "ab"}
    assert all(term.coefficient is None for term in regress(runs, {}).item_level)
