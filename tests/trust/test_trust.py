import numpy as np
import pandas as pd
import pytest

from commtrust import trust
from commtrust.errors import InputError
from commtrust.evaluation import scores as checks
from commtrust.parameters import Parameters
from commtrust.result import Result
from commtrust.trust import stars
from commtrust.trust.prior import own_prior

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
    return expressions, pd.DataFrame(
        {"row": range(len(comments)), "seller": [s for s, _ in comments], "status": "used"}
    )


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
    assert ranking["trust"].iloc[1] == pytest.approx(trust.prior_of(ranking).mean, abs=0.03)
    assert profiles.query("seller == 'a silent one'")["weight"].nunique() == 1


def test_rare_heads_carry_no_weight_in_the_papers_method():
    expressions, comments = tables({"a": [[("dimension 1", 1)]] * 1500 + [[("dimension 2", -1)]]})
    expressions.loc[1500, "head"] = "rare"
    assert trust.score(expressions, comments, PAPER)[1]["weight"].tolist() == [1, 0, 0, 0]


def cast(*opinions):
    """One comment's positive and negative votes, by dimension."""
    return trust.votes(tables({"a": [opinions]})[0], EXTENDED).groupby("dimension")[["positive", "negative"]].sum()


@pytest.mark.parametrize(
    ("opinions", "vote"),
    [
        ([("item", 1, 0.6)], [0.58375, 0.41625]),
        ([("item", 1, 0.8), ("price", 1, 0.8)], [0.66625, 0.33375]),
        ([("item", 1, 0.8), ("delivery", -1, 0.4)], [0.5173125, 0.4826875]),
        ([("item", 1, 1.0)] * 90 + [("delivery", -1, 0.1)], [0, 1]),
        ([("item", 1, 0.925), ("delivery", -1, 0.15)], [0.25865625, 0.74134375]),
        ([("item", 1, 0.8), ("item", -1, 0.4)], [0.5173125, 0.4826875]),
        ([("item", 1, 0.925), ("item", -1, 0.15)], [0.25865625, 0.74134375]),
        ([("delivery", -1, 0.4)], [0, 0.57859375]),
        ([("delivery", -1, 0.05)], [0, 1]),
        ([("item", 1, 0.75)] * 3, [0.659375, 0.340625]),
        ([("item", 1, 0.75)] * 30, [0.659375, 0.340625]),
        ([("item", 1)], [1, 0]),
        ([("item", 1), ("delivery", -1)], [0, 1]),
    ],
)
def test_a_comments_vote_by_hand(opinions, vote):
    assert cast(*opinions).sum().tolist() == pytest.approx(vote)


def test_the_fast_votes_are_those_of_the_literal_rule():
    expressions, _ = tables({"a": random_comments(np.random.default_rng(0), 500, graded=True)})
    fast = trust.votes(expressions, EXTENDED)
    literal = [trust.vote_of(list(warmths)) for _, warmths in expressions.groupby("row")["warmth"]]
    assert fast.groupby("row")[["positive", "negative"]].sum().to_numpy() == pytest.approx(np.array(literal))
    assert (fast[["positive", "negative", "loss"]] >= 0).all(axis=None)


def test_the_costs_of_complaints_add_up_to_the_trust_that_they_took():
    rng, prior = np.random.default_rng(0), trust.Prior(0.6, 10)
    said = [[("seller", 1, 0.7), *more] for more in random_comments(rng, 50, graded=True)]
    expressions, comments = tables({"a": [*said, [("item", -1, 0.05)]]})
    ranking, profiles = trust.score(expressions, comments, EXTENDED, prior)
    pleased = tables({"a": [*([each for each in one if each[1] > 0] for one in said), [("item", 1, 0.75)]]})
    taken = trust.score(*pleased, EXTENDED, prior)[0]["trust"].item() - ranking["trust"].item()
    costs = trust.costs(trust.votes(expressions, EXTENDED, comments), profiles)
    assert costs.sum() == pytest.approx(taken) and profiles["cost"].sum() == pytest.approx(taken)
    assert (costs[expressions["rating"] > 0] == 0).all()


def test_an_edited_rating_is_not_scored_by_its_old_warmth():
    expressions, comments = tables({"a": plain(3, 1)})
    with pytest.raises(InputError, match="contradicts its warmth, first in row 0"):
        trust.score(expressions.assign(rating=-1), comments, EXTENDED)
    with pytest.warns(UserWarning, match="neutral warmth"):
        trust.score(expressions.assign(warmth=0.5), comments, EXTENDED)
    assert trust.votes(expressions.assign(rating=-1, warmth=np.nan), EXTENDED)["negative"].tolist() == [1] * 4


def test_wordless_ratings_count_and_good_ones_only_up_to_a_point():
    def counted(stars, p=EXTENDED, **columns):
        expressions, comments = tables({"a": plain(10, 0) + [[]] * len(stars)})
        cast = trust.votes(expressions, p, comments.assign(rating=[5] * 10 + stars, **columns))
        return cast.loc[cast["dimension"].isna(), ["positive", "vote"]].sum().tolist()

    assert counted([1] * 190) == [0, 190]
    assert counted([5, 3]) == pytest.approx([0.625 * 1.5, 2])
    assert counted([5] * 1000 + [1] * 20) == pytest.approx([6.25, 10.2])
    assert counted([1], Parameters.of(count_ratings=False)) == counted([1], status="automatic") == [0, 0]


@pytest.mark.slow
@pytest.mark.parametrize("graded", [False, True])
@pytest.mark.parametrize("mean", [0.1, 0.5, 0.95])
def test_under_one_prior_a_complaint_never_raises_a_score(mean, graded):
    rng, sellers, changed = np.random.default_rng(round(mean * 100)), {}, {}
    for n in range(600):
        others = random_comments(rng, rng.choice([0, 3, 30]), [1] if n % 2 else [1, -1, -1], graded)
        before = random_comments(rng, 1, graded=graded)[0][: rng.integers(0, 5)]
        after, warmth = list(before), rng.choice([0.499, rng.random() / 2]) * graded
        changed[str(n)] = rng.choice(NAMES)
        after.append((changed[str(n)], -1, warmth))
        sellers |= {f"before {n}": [*others, before], f"after {n}": [*others, after]}
    ranking, profiles = trust.score(*tables(sellers), EXTENDED, trust.Prior(mean, 30, 0.4, 0.05))
    overall, cells = ranking.set_index("seller")["trust"], profiles.set_index(["seller", "dimension"])
    before, after = ([(f"{when} {n}", name) for n, name in changed.items()] for when in ("before", "after"))
    assert (overall[[s for s, _ in after]].to_numpy() <= overall[[s for s, _ in before]].to_numpy() + 1e-9).all()
    assert (cells["positive"][after].to_numpy() <= cells["positive"][before].to_numpy() + 1e-9).all()


def plain(praises, complaints, warm=0.75, serious=0.08):
    return [[("item", 1, warm)]] * praises + [[("item", -1, serious)]] * complaints


@pytest.mark.parametrize("grades", [(1, 0), (0.75, 0.08), (0.6, 0.2)])
def test_small_markets_and_new_sellers_are_ranked_as_anyone_would(grades):
    def market(**counts):
        return {name: plain(*count, *grades) for name, count in counts.items()}

    two = scores(market(small=(10, 0), large=(475, 25)))
    assert 0.1 < trust.probability_better(two.loc[["large"]], two.loc[["small"]])[0] < 0.9
    four = market(flawless=(20, 0), worst=(450, 50), c=(490, 10), d=(285, 15))
    assert scores(four).index[-1] == "worst"
    assert (scores(four)["trust"] - scores(four | market(e=(1, 0)))["trust"]).abs().max() < 0.02
    good = market(**{f"good {n}": (99 - n % 3, 1 + n % 3) for n in range(30)})
    found = scores(good | market(steady=(460, 40), scam=(0, 2), tiny=(1, 2)))
    assert found.index[-3:].tolist() == ["steady", "tiny", "scam"] and found.loc["scam", "trust"] < 0.6


def test_a_flawless_sellers_interval_allows_for_a_complaint():
    before, after = (scores({"a": plain(10, n), "b": plain(10, 0)}).loc["a"] for n in (0, 1))
    assert before["lower"] < after["trust"] < before["trust"]


def test_an_m_that_is_given_holds_for_every_seller():
    found = scores({"good": plain(90, 0, 1), "fine": plain(90, 2, 1, 0), "bad": plain(0, 5, 1, 0)}, Parameters.of(m=50))
    assert found.loc["bad", "trust"] == pytest.approx(50 * trust.prior_of(found).mean / 55)


@pytest.mark.parametrize("p", [EXTENDED, Parameters.of(prior="neutral")])
def test_the_prior_is_all_of_a_silent_sellers_score_and_little_of_a_large_ones(p):
    ranking, profiles = trust.score(*tables({"silent": [[]], "small": plain(3, 0), "large": plain(900, 50)}), p)
    share = trust.prior_share(profiles, trust.prior_of(ranking), p)
    assert share["silent"] == pytest.approx(1) and share["large"] < 0.05 < share["small"] < 1


def test_likely_ranks_are_wide_only_where_sellers_are_close():
    market = {"a": plain(500, 5), "b": plain(500, 5), "c": plain(300, 200), "silent": [[]]}
    ranks = trust.likely_ranks(scores(market).reset_index())
    assert ranks.T.to_dict("list") == {"a": [1, 2], "b": [1, 2], "c": [3, 3]}


def test_a_vote_fades_by_half_in_a_half_life_and_an_undated_one_counts_as_the_average():
    expressions, comments = tables({name: plain(1, 0, 1) for name in "abc"})
    p, dates = Parameters.of(half_life=10), pd.to_datetime(["2024-01-21", "2024-01-01", None])
    assert trust.votes(expressions, p, comments.assign(date=dates))["vote"].tolist() == [1, 0.25, 0.625]
    with pytest.raises(InputError, match="half_life needs dates"):
        trust.score(expressions, comments.assign(date=pd.NaT), p)


def test_the_ranking_shows_stars_complaints_and_repeats():
    expressions, comments = tables({"a": [*plain(3, 1), [], []], "b": plain(1, 0)})
    status, weight = ["used"] * 5 + ["duplicate", "used"], [1, 0.5, 0.5, 1, 1, 0, 1]
    comments = comments.assign(status=status, weight=weight, rating=[5, 5, 4, 1, 5, np.nan, np.nan])
    ranking, profiles = trust.score(expressions, comments, EXTENDED)
    assert ranking.set_index("seller").loc["a", ["stars", "complaints", "repeats"]].tolist() == [4, 0.2, 2]
    assert profiles.query("seller == 'a'")["positive"].sum() == pytest.approx(
        3 * 0.625
    )  # One is a wordless five stars.


def test_stars_agree_with_trust_except_for_the_sellers_listed():
    ranking = pd.DataFrame(
        {"seller": list("abcd"), "trust": [0.9, 0.8, 0.7, 0.6], "stars": [5, 3, 2, 4], "evidence": True}
    )
    assert stars.agreement(ranking) == pytest.approx(1 / 3)
    assert stars.disagreements(ranking)["seller"].tolist() == ["d", "b", "c"]
    assert np.isnan(stars.agreement(ranking.drop(columns="stars")))


@pytest.mark.parametrize(
    ("found", "expected"),
    [
        (["other", "item"], [*NAMES, "other"]),
        (["smell", "price"], ["price", "smell"]),
        (["food", None], ["food", "other"]),
    ],
)
def test_no_dimension_is_dropped(found, expected):
    profiles = trust.score(*tables({"a": [[(name, 1)] for name in found]}), EXTENDED)[1]
    assert profiles["dimension"].tolist() == expected and profiles["positive"].sum() == len(found)


@pytest.mark.parametrize("seed", range(5))
def test_scores_follow_from_the_profiles_columns_whatever_the_row_order(seed):
    rng = np.random.default_rng(seed)
    expressions, comments = tables({f"s{i}": random_comments(rng, rng.integers(1, 30)) for i in range(8)})
    ranking, profiles = trust.score(expressions, comments, EXTENDED)
    sums = profiles.groupby("seller")[["weight", "positive", "negative"]].sum().loc[ranking["seller"]]
    mean, m = own_prior(sums["positive"], sums["negative"], trust.prior_of(ranking))
    assert np.allclose(sums["weight"], 1)
    assert np.allclose(trust.dimension_trust(sums["positive"], sums["negative"], m, mean), ranking["trust"])
    by_hand = profiles.fillna(0).eval("borrowed * expected + (1 - borrowed) * observed")
    assert np.allclose(by_hand, profiles["trust"])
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
    assert trust.prior_of(found).mean == pytest.approx(0.95, abs=0.015)


def test_the_markets_prior_lets_a_small_flawless_seller_pass_a_large_poor_one():
    market = all_good_market(np.random.default_rng(0), 20, 30)[1]
    market |= {"small": [[("item", 1)]] * 4, "large": [[("item", 1)]] * 85 + [[("item", -1)]] * 15}
    fitted, neutral = scores(market)["trust"], scores(market, Parameters.of(prior="neutral"))["trust"]
    assert fitted["small"] > fitted["large"] and neutral["small"] < neutral["large"]


def test_probability_better_matches_sampling_from_the_posteriors():
    counts = {"a": (30, 2), "b": (300, 40), "c": (3, 0)}
    found = scores({s: [[("item", 1)]] * y + [[("item", -1)]] * n for s, (y, n) in counts.items()}, ONE_BETA)
    rng = np.random.default_rng(0)
    mean = trust.prior_of(found).mean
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


def test_dimensions_that_differ_for_each_seller_cannot_be_reranked():
    scored = trust.score(*tables({name: [[("dimension 1", 1)]] for name in "ab"}), PAPER)
    with pytest.raises(InputError, match="per_seller=False"):
        trust.rerank(*scored, {"dimension 1": 1}, PAPER)


def test_too_many_sellers_to_compare_are_refused():
    expressions, comments = tables({f"s{n}": plain(1, 0) for n in range(2001)})
    ranking, profiles = trust.score(expressions, comments, EXTENDED)
    result = Result(comments, expressions, profiles, ranking, EXTENDED)
    with pytest.raises(InputError, match="2,001 sellers"):
        result.probability_better()
    assert result.probability_better(["s1", "s2"]).eq(0.5).all(axis=None)


@pytest.mark.slow
def test_the_checks_of_coverage_and_of_stars_on_a_simulated_market():
    rng = np.random.default_rng(0)
    expressions, comments = tables({f"s{n}": plain(200 - bad, bad) for n, bad in enumerate(rng.integers(5, 90, 20))})
    comments["rating"] = rng.integers(1, 6, len(comments)).clip(1, np.where(expressions["rating"] > 0, 5, 1))
    ranking, profiles = trust.score(expressions, comments, EXTENDED)
    result = Result(comments, expressions, profiles, ranking, EXTENDED)
    assert checks.coverage(result, [20], [20]).loc[0, ["held", "by_dimension"]].between(0.84, 0.96).all()
    taus = checks.with_stars(result, 40, draws=4).mean()
    assert taus["comments"] > taus["stars"] > 0  # Here stars are the comments' signs, with noise.
