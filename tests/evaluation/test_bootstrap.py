import numpy as np
import pandas as pd
import pytest
from scipy.stats import kendalltau

from commtrust.evaluation import bootstrap


def share(right):
    return bootstrap.ratios({"share": (right, np.ones(len(right)))}, len(right))


def test_the_interval_is_the_binomials_and_leads_are_paired():
    results = {"first": share(np.arange(400) < 200), "second": share(np.arange(400) < 190)}
    first, second = bootstrap.table({"check": results}, {"check": 400}).itertuples()
    assert [first.value, first.lower, first.upper] == pytest.approx([0.5, 0.451, 0.549], abs=0.008)
    assert first.lead == 0 and np.isnan(first.p)
    assert second.lead == pytest.approx(-0.025) and second.lead_upper < 0 and second.p < 0.01


def test_each_resamples_tau_is_scipys_with_ties_and_in_any_order():
    scores, truth = (pd.Series(row) for row in np.random.default_rng(0).integers(6, size=(2, 30)))
    for tau, counts in zip(bootstrap.taus(scores[::-1], truth)[:5], bootstrap.resamples(30).astype(int), strict=False):
        assert tau == pytest.approx(kendalltau(scores.repeat(counts), truth.repeat(counts)).statistic)


def test_a_seller_with_no_score_is_last_and_one_with_no_truth_is_left_out():
    truth = pd.Series({"a": 1, "b": 2, "c": 3, "d": np.nan})
    assert bootstrap.taus(pd.Series({"b": 0.2, "c": 0.3, "d": 0.1}), truth)[0] == pytest.approx(1)
    assert bootstrap.taus(pd.Series(0.5, truth.index), truth)[0] == 0


def test_holms_correction_by_hand():
    corrected = bootstrap.holm(pd.Series([0.04, np.nan, 0.01, 0.03, 0.6]))
    assert corrected.tolist() == pytest.approx([0.09, np.nan, 0.04, 0.09, 0.6], nan_ok=True)


@pytest.mark.slow
@pytest.mark.parametrize("sellers", [5, 10, 40])
def test_equally_good_systems_seldom_differ(sellers):
    random, alarms = np.random.default_rng(0), 0
    for _ in range(100):
        truth = pd.Series(random.normal(size=sellers))
        results = {name: bootstrap.taus(truth + random.normal(size=sellers), truth).to_frame("tau") for name in "abcd"}
        alarms += (bootstrap.table({"check": results}, {"check": sellers})["p"] < 0.05).any()
    assert alarms <= 8


def test_four_sellers_prove_nothing_however_well_they_agree():
    right, wrong = share(np.ones(4)), share(np.zeros(4))
    assert bootstrap.table({"check": {"a": right, "b": wrong}}, {"check": 4})["p"][1] == 1 / 8
