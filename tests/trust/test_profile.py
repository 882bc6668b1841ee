"""The profile, on simulated markets whose true scores are known."""

import pandas as pd
import pytest

from commtrust import trust
from commtrust.parameters import Parameters
from commtrust.teaching.scoring import MADE_UP, made_up_market, profile_trial

P = Parameters.of(domain=list(MADE_UP.index))


def test_the_profile_beats_overall_trust_where_the_naive_one_loses_to_it():
    trial = profile_trial(sellers=200, size=25)
    assert trial.loc["price", "naive"] < trial.loc["price", "overall trust"] - 0.05
    assert trial["borrowing"].mean() > trial[["naive", "overall trust"]].mean().max()


@pytest.mark.parametrize(("sellers", "size"), [(200, 10), (200, 50), (100, 300)])
def test_90_percent_intervals_hold_about_90_percent_of_the_true_scores(sellers, size):
    expressions, comments, truth = made_up_market(sellers, size, seed=size)
    found = trust.score(expressions, comments, P)[1].set_index(["seller", "dimension"])
    assert 0.85 <= truth.between(found["lower"], found["upper"]).mean() <= 0.96


def test_a_complaint_about_delivery_does_not_change_what_the_item_got():
    said = pd.DataFrame({"row": [0, 1, 1], "dimension": ["item", "item", "delivery"], "warmth": [0.8, 0.8, 0.05]})
    said = said.assign(seller=said["row"], rating=[1, 1, -1], modifier="", head="")
    comments = pd.DataFrame({"row": [0, 1], "seller": [0, 1], "status": "used"})
    assert trust.score(said, comments, P)[1].query("dimension == 'item'")["observed"].tolist() == [0.65, 0.65]


def test_an_unrated_dimension_is_all_borrowed_and_follows_overall_trust():
    expressions, comments, _ = made_up_market(40, 10)
    ranking, profiles = trust.score(expressions, comments, P)
    unrated = profiles.query("dimension == 'price' and comments == 0").set_index("seller")
    assert unrated["borrowed"].eq(1).all() and unrated["cost"].eq(0).all() and unrated["observed"].isna().all()
    assert unrated["trust"].corr(ranking.set_index("seller")["trust"]) == pytest.approx(1)
    by_price = trust.rerank(ranking, profiles, {"price": 1}, P).set_index("seller").loc[unrated.index]
    assert by_price["evidence"].all() and by_price["borrowed"].eq(1).all() and by_price["rank"].nunique() > 5
