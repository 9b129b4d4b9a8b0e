import itertools
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests

from hitbox.analysis.statistics.significance import binomial_p, change_p, drop_p, holm, mcnemar_p

counts = st.integers(0, 300)
p_values = st.lists(st.floats(0, 1), min_size=1, max_size=12)


@pytest.mark.parametrize(
    ("lost", "gained", "p"),
    [(177, 23, 2.81e-27), (91, 19, 1.3e-11), (114, 61, 8.5e-5), (38, 56, 0.079)],
)
def test_mcnemar_gives_the_published_values(lost, gained, p):
    assert mcnemar_p(lost, gained) == pytest.approx(p, rel=0.01, abs=0)


def test_mcnemar_gives_every_stored_value_of_the_release(reference_data):
    figures = json.loads((reference_data / "gui-primitives/figures.json").read_bytes())
    for test in figures["mcnemar"]["tests"]:
        p = mcnemar_p(test["b_only_baseline_right"], test["c_only_condition_right"])
        assert p == pytest.approx(test["p_chi2_continuity"], rel=1e-6, abs=0)


@given(counts, counts)
def test_mcnemar_agrees_with_statsmodels(lost, gained):
    oracle = mcnemar([[0, lost], [gained, 0]], exact=lost + gained < 25).pvalue
    # With equal counts statsmodels corrects past zero, and so finds a difference.
    assert mcnemar_p(lost, gained) == pytest.approx(1 if lost == gained else oracle)


@given(counts, st.integers(1, 300))
def test_the_binomial_test_agrees_with_scipy(failures, successes):
    n = failures + successes
    assert binomial_p(successes, n) == pytest.approx(binomtest(successes, n).pvalue)


@settings(max_examples=15)  # statsmodels collects garbage on every call
@given(p_values)
def test_holm_agrees_with_statsmodels(values):
    assert holm(values) == pytest.approx(multipletests(values, method="holm")[1].tolist())


def test_a_weight_is_a_share_of_alpha():
    assert holm([0.02, 0.012, 0.9], weights=[2, 1, 1]) == pytest.approx([0.04, 0.04, 0.9])


@given(st.lists(st.integers(-14, 14), max_size=9))
def test_the_permutation_test_counts_every_permutation(changes):
    signs = itertools.product((-1, 1), repeat=len(changes))
    sums = np.array([np.dot(sign, changes) for sign in signs])
    assert drop_p(np.array(changes, int)) == pytest.approx(np.mean(sums <= sum(changes)))
    assert change_p(np.array(changes, int)) == pytest.approx(
        np.mean(abs(sums) >= abs(sum(changes)))
    )


@pytest.mark.parametrize("size", [1, 14])
def test_many_screenshots_get_a_close_approximation(size):
    changes = np.repeat([-size, size], [540, 460])
    exact = binomtest(460, 1000, alternative="less").pvalue
    assert drop_p(changes) == pytest.approx(exact, rel=0.01)
