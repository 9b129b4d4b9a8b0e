"""The gate's promises, in a short and seeded form of benchmarks/gate_table.py, and on real runs."""

import csv
import statistics

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, stats

from hitbox.analysis.statistics.bounds import FlipCounts
from hitbox.datasets.catalog import load_dataset
from support.gate_trials import Trials, decide, stops_after
from support.simulation import answers, benchmark, hitting, singles

TWO_WAYS = pytest.mark.parametrize("together", ["id", "pair"])
LUCK = 0.025  # two standard errors of a rate of 5% in 300 trials


@TWO_WAYS
@pytest.mark.parametrize("differ", [0, 0.05])
@pytest.mark.parametrize("drop", [0.01, 0.03])
def test_a_drop_of_exactly_the_margin_seldom_passes(together, differ, drop):
    rates = Trials(benchmark()).rates(300, drop, differ=differ, together=together, drop=drop)
    assert rates["pass"] <= 0.05 + LUCK


@TWO_WAYS
@pytest.mark.parametrize("margin", [0.03, None])
def test_a_noisy_model_passes_against_itself(together, margin):
    rates = Trials(benchmark()).rates(600, margin, differ=0.05, together=together)
    assert rates["pass"] >= {"id": 0.9, "pair": 0.85}[together]
    assert rates["fail"] <= 0.05


@TWO_WAYS
def test_twenty_points_in_one_primitive_seldom_pass_the_widest_margin(together):
    loss = {"drop": 0.2, "primitive": "containment"}
    rates = Trials(benchmark()).rates(300, 0.05, differ=0.05, together=together, **loss)
    assert rates["pass"] <= 0.05


@pytest.mark.parametrize("together", ["id", "pair", "screenshot"])
def test_false_alarms_early_and_final_stay_within_five_percent(together):
    runs = enumerate(Trials(benchmark()).runs(400, 0.05, together))
    alarms = [stops_after(*two, 0, seed) or decide(*two).verdict == "fail" for seed, two in runs]
    assert np.count_nonzero(alarms) <= 20


@pytest.mark.parametrize("items", [benchmark(), singles(400)], ids=len)
def test_the_drop_that_it_claims_to_see_four_times_in_five_is_seen_that_often(items):
    trials = Trials(items)
    claimed = statistics.median(decide(*two).detectable_drop for two in trials.runs(15, 0.1))
    assert 0.72 <= trials.rates(200, differ=0.1, drop=claimed)["fail"] <= 0.93


@given(
    st.integers(1, 30), st.integers(0, 2**32), st.sampled_from([0, 0.02, 0.2]), st.floats(0, 0.2)
)
def test_whatever_passes_a_margin_passes_every_larger_one(screens, seed, differ, drop):
    (runs,) = Trials(benchmark(screens), seed).runs(1, differ, "pair", round(drop, 1))
    for prefix, others in (("", []), ("containment:", ["30%"])):
        margins = (f"{prefix}{points}%" for points in (0, 1, 3, 8, 20, 50, 99, 100))
        passes = [decide(*runs, *others, margin).verdict == "pass" for margin in margins]
        assert passes == sorted(passes)


@given(st.integers(0, 60), st.integers(0, 60), st.integers(130, 5000))
def test_the_bound_is_where_the_score_test_rejects(lost, gained, items):
    """The likeliest rate of gains is found by search here, not by the closed form."""
    counts = FlipCounts(lost, gained, items, items)
    drop = counts.most_drop
    assert counts.least_drop < (lost - gained) / items < drop

    def misfit(gain):
        shares = np.maximum([gain + drop, gain, 1 - 2 * gain - drop], 1e-300)
        return -np.log(shares) @ [lost, gained, items - lost - gained]

    limits = (max(0, -drop), (1 - drop) / 2)
    gain = optimize.minimize_scalar(misfit, bounds=limits, options={"xatol": 1e-12}).x
    z = (items * drop - lost + gained) / (items * (2 * gain + drop * (1 - drop))) ** 0.5
    assert z == pytest.approx(stats.t.ppf(0.95, items - 1), abs=0.002)


def test_about_as_many_items_as_it_asks_for_do_decide_it():
    def runs(number):
        items = singles(number)
        return [
            answers(items, hitting({item.id for n, item in enumerate(items) if n % 40 != wrong}))
            for wrong in (0, 1)
        ]

    needed = decide(*runs(400), "1%").items_needed
    assert decide(*runs(needed), "1%").verdict == "pass"
    assert decide(*runs(needed * 3 // 4), "1%").verdict == "inconclusive"


@pytest.fixture(scope="module")
def real(reference_data):
    """Five real runs on ScreenSpot-Pro, by name."""
    items = load_dataset(str(reference_data / "screenspot-pro"), need_images=False).items
    with (reference_data / "real-outcomes.csv").open() as file:
        lines = list(csv.DictReader(file))
    hits = {name: {line["id"] for line in lines if line[name] == "1"} for name in lines[0]}
    return {name: answers(items, hitting(own)) for name, own in hits.items()}


def test_a_fine_tune_that_changed_nothing(real):
    tuned, base = real["qwen25vl_tuned"], real["qwen25vl"]
    overall = decide(tuned, base).drops[0]
    assert (overall.lost, overall.gained, round(overall.most_drop, 3)) == (41, 37, 0.012)
    assert decide(tuned, base, "2%").verdict == decide(base, tuned, "2%").verdict == "pass"
    assert decide(tuned, base, "1%").verdict == "inconclusive"


@pytest.mark.parametrize(
    ("before", "after", "share"),
    [("qwen25vl", "qwen25vl_broken", 1 / 4), ("venus_72b", "qwen25vl", 1 / 10)],
)
def test_a_real_break_stops_early(real, before, after, share):
    asked = [stops_after(real[before], real[after], 0.02, seed) or 1581 for seed in range(200)]
    assert statistics.median(asked) <= share * 1581
    assert decide(real[before], real[after], "2%").verdict == "fail"
