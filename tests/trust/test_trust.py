import numpy as np
import pandas as pd
import pytest

from commtrust import trust
from commtrust.errors import InputError
from commtrust.parameters import Parameters

EXTENDED, PAPER = Parameters.of(), Parameters.of(method="paper", K=4)
ONE_BETA = Parameters.of(m=6, votes="expression")
NAMES = ["item", "delivery", "communication", "price", "packaging", "seller"]


def tables(sellers):
    """`sellers` maps a name to its comments, and a comment is a list of (dimension, rating[, warmth])."""
    comments = [(seller, opinions) for seller, held in sellers.items() for opinions in held]
    rows = [
        (row, seller, f"word{i}", "head", rating, dimension, warmth[0] if warmth else float(rating > 0))
        for row, (seller, opinions) in enumerate(comments)
        for i, (dimension, rating, *warmth) in enumerate(opinions)
    ]
    expressions = pd.DataFrame(rows, columns=["row", "seller", "modifier", "head", "rating", "dimension", "warmth"])
    return expressions, pd.DataFrame({"seller": [seller for seller, _ in comments], "status": "used"})


def scores(sellers, p=EXTENDED):
    return trust.score(*tables(sellers), p)[0].set_index("seller")


def random_comments(rng, size, ratings=(1, 1, 1, -1), graded=False):
    def opinion():
        rating = rng.choice(ratings)
        return rng.choice(NAMES), rating, ((rating > 0) + rng.random()) / 2 if graded else float(rating > 0)

    return [[opinion() for _ in range(rng.integers(1, 5))] for _ in range(size)]


def all_good_market(rng, sellers, size):
    truth = rng.beta(19, 1, sellers)
    market = {
        f"{s:04}": [[(NAMES[i % 6], 1 if rng.random() < t else -1)] for i in range(size)] for s, t in enumerate(truth)
    }
    return truth, market


def test_eq_3_by_hand():
    assert trust.dimension_trust(0, 0) == 0.5
    assert trust.dimension_trust(8, 2) == pytest.approx(11 / 16)
    assert trust.dimension_trust(8, 2, m=20, prior=0.9) == pytest.approx(26 / 30)


def test_the_papers_prior_punishes_spread_praise_and_the_default_does_not():
    def market(names):
        spread = [[(names[i % 4], 1)] for i in range(20)]
        return {"spread": spread, "narrow": [[(names[0], 1)]] * 18 + [[(names[0], -1)]] * 2}

    paper = scores(market([f"dimension {k}" for k in (1, 2, 3, 4)]), PAPER)["trust"]
    assert paper.round(3).to_dict() == {"narrow": 0.808, "spread": 0.727}
    assert scores(market(NAMES)).index.tolist() == ["spread", "narrow"]


def test_a_long_comment_has_one_vote():
    rant = [[(name, -1) for name in NAMES * 10]]
    praise = [[("item", 1)]] * 10
    found = scores({"ranted at": praise + rant, "one complaint": [*praise, [("item", -1)]]})
    assert found["rank"].tolist() == [1, 1]


@pytest.mark.parametrize("p", [EXTENDED, PAPER])
def test_a_seller_with_no_evidence_has_the_prior_and_equal_weights_and_comes_last(p):
    name = "item" if p is EXTENDED else "dimension 1"
    ranking, profiles = trust.score(*tables({"a silent one": [[(name, 0)], []], "bad": [[(name, -1)]] * 9}), p)
    assert ranking[["seller", "evidence", "comments"]].to_numpy().tolist() == [
        ["bad", True, 9],
        ["a silent one", False, 2],
    ]
    assert ranking["trust"].iloc[1] == pytest.approx(ranking.attrs["prior"]["mean"], abs=0.03)
    assert profiles.query("seller == 'a silent one'")["weight"].nunique() == 1


def test_rare_heads_carry_no_weight_in_the_papers_method():
    expressions, comments = tables({"a": [[("dimension 1", 1)]] * 1500 + [[("dimension 2", -1)]]})
    expressions.loc[1500, "head"] = "rare"
    assert trust.score(expressions, comments, PAPER)[1]["weight"].tolist() == [1, 0, 0, 0]


@pytest.mark.parametrize("graded", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_a_complaint_never_helps(seed, graded):
    rng = np.random.default_rng(seed)
    mixed = random_comments(rng, 6, graded=graded)
    complaint = (rng.choice(NAMES), -1, 0.49 * graded)
    found = scores(
        {f"other {i}": random_comments(rng, 6, graded=graded) for i in range(4)}
        | {"praised": random_comments(rng, 6, [1], graded), "mixed": mixed}
        | {"new complaint": [*mixed, [complaint]]}
        | {f"longer {i}": [held + [complaint] * (i == j) for j, held in enumerate(mixed)] for i in range(6)}
    )
    assert found["trust"].filter(regex="longer|new").max() <= found.loc["mixed", "trust"]


@pytest.mark.parametrize("seed", range(5))
def test_scores_are_eq_1_of_the_profiles_whatever_the_row_order(seed):
    rng = np.random.default_rng(seed)
    expressions, comments = tables({f"s{i}": random_comments(rng, rng.integers(1, 30)) for i in range(8)})
    ranking, profiles = trust.score(expressions, comments, EXTENDED)
    sums = profiles.assign(part=profiles["trust"] * profiles["weight"]).groupby("seller")[["weight", "part"]].sum()
    assert np.allclose(sums["weight"], 1)
    assert np.allclose(sums.loc[ranking["seller"], "part"], ranking["trust"])
    for table in (ranking, profiles):
        assert table.eval("0 <= lower <= trust <= upper <= 1").all()
    shuffled = trust.score(
        expressions.sample(frac=1, random_state=1), comments.sample(frac=1, random_state=2), EXTENDED
    )
    pd.testing.assert_frame_equal(shuffled[0], ranking)


@pytest.mark.parametrize("size", [10, 25, 100])
def test_90_percent_intervals_cover_about_90_percent_of_simulated_all_good_sellers(size):
    truth, market = all_good_market(np.random.default_rng(size), 600, size)
    found = scores(market).sort_index()
    assert 0.84 <= ((found["lower"] <= truth) & (truth <= found["upper"])).mean() <= 0.95
    assert found.attrs["prior"]["mean"] == pytest.approx(0.95, abs=0.015)


def test_the_markets_prior_lets_a_small_flawless_seller_pass_a_large_poor_one():
    market = all_good_market(np.random.default_rng(0), 20, 30)[1]
    market |= {"small": [[("item", 1)]] * 4, "large": [[("item", 1)]] * 85 + [[("item", -1)]] * 15}
    fitted, neutral = scores(market)["trust"], scores(market, Parameters.of(prior="neutral"))["trust"]
    assert fitted["small"] > fitted["large"] and neutral["small"] < neutral["large"]


def test_probability_better_matches_sampling_from_the_posteriors():
    counts = {"a": (30, 2), "b": (300, 40), "c": (3, 0)}
    found = scores({s: [[("item", 1)]] * y + [[("item", -1)]] * n for s, (y, n) in counts.items()}, ONE_BETA)
    rng = np.random.default_rng(0)
    mean = found.attrs["prior"]["mean"]
    draws = {s: rng.beta(y + 6 * mean, n + 6 * (1 - mean), 200_000) for s, (y, n) in counts.items()}
    first, second = list("abca"), list("bcaa")
    expected = [(draws[a] > draws[b]).mean() if a != b else 0.5 for a, b in zip(first, second, strict=True)]
    assert trust.probability_better(found.loc[first], found.loc[second]) == pytest.approx(expected, abs=0.005)


def test_a_buyers_weights_rerank():
    market = {"quick": [[("delivery", 1)], [("item", -1)]] * 5, "careful": [[("delivery", -1)], [("item", 1)]] * 5}
    scored = trust.score(*tables(market), EXTENDED)
    assert trust.rerank(*scored, {"delivery": 3, "item": 1}, EXTENDED)["seller"].tolist() == ["quick", "careful"]
    assert trust.rerank(*scored, {"item": 1}, EXTENDED)["seller"].tolist() == ["careful", "quick"]
    for weights, cause in [({"speed": 1}, "speed"), ({"item": -1}, "zero or more"), ({}, "not all zero")]:
        with pytest.raises(InputError, match=cause):
            trust.rerank(*scored, weights, EXTENDED)
