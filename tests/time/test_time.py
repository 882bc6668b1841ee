"""History, changes and forecasts, on markets that are made vote by vote."""

import numpy as np
import pandas as pd
import pytest

from commtrust import trust
from commtrust.errors import InputError
from commtrust.parameters import Parameters
from commtrust.result import Result
from commtrust.time import changes, forecast, history

P = Parameters.of()
START = pd.Timestamp("2023-01-01")
DIMENSIONS = ["item", "delivery", "communication", "price", "packaging", "seller"]


def market(chance, sellers=1, size=200, days=731, seed=0, mentions=2):
    """Expressions and comments. `chance(day, dimension)` is that of a complaint. Praise is graded."""
    random, n = np.random.default_rng(seed), sellers * size
    day = random.integers(days, size=n)
    comments = pd.DataFrame({"row": range(n), "seller": [f"shop {row // size}" for row in range(n)], "status": "used"})
    comments = comments.assign(comment=comments["row"].map("text {}".format), date=START + pd.to_timedelta(day, "D"))
    said = comments.loc[comments.index.repeat(mentions), ["row", "seller"]].reset_index(drop=True)
    said["dimension"] = random.choice(DIMENSIONS, len(said), p=[0.3, 0.3, 0.1, 0.1, 0.1, 0.1])
    bad = random.random(len(said)) < chance(day[said["row"]], said["dimension"].to_numpy())
    warmth = np.where(bad, random.uniform(0, 0.4, len(said)), random.uniform(0.65, 0.85, len(said)))
    return said.assign(modifier="so", head=said["dimension"], rating=np.where(bad, -1, 1), warmth=warmth), comments


def ask(question, expressions, comments, p=P, **options):
    return question(Result(comments, expressions, None, None, p), **options)


def days_from(date, day):
    return abs((date - START).days - day)


def dip(day, dimension):
    return np.where((day >= 270) & (day < 450) & (dimension == "delivery"), 0.8, 0.05)


@pytest.mark.parametrize("method", ["extended", "paper"])
def test_each_sellers_period_is_scored_as_a_seller_of_its_own_would_be(method):
    p = Parameters.of(method=method, K=None)
    expressions, comments = market(dip, sellers=3, size=80)
    table = ask(Result.history, expressions, comments, p, period="year")
    assert list(table) == ["seller", "period", "dimension", "trust", "lower", "upper", "comments", "borrowed"]
    names = comments["seller"] + " " + comments["date"].dt.year.astype(str)
    renamed = expressions.assign(seller=expressions["row"].map(names)), comments.assign(seller=names)
    ranking, profiles = trust.score(*renamed, p)
    expected = pd.concat([ranking.assign(dimension="overall"), profiles]).set_index(["seller", "dimension"])
    got = table.set_index([table["seller"] + " " + table["period"].dt.year.astype(str), "dimension"])
    assert len(got) == 42
    assert np.allclose(got[["trust", "lower", "upper"]], expected.loc[got.index, ["trust", "lower", "upper"]])
    assert table.loc[table["dimension"] == "overall", "comments"].sum() == len(comments)


def test_a_users_score_is_followed_or_refused_in_a_line():
    def balance(votes):
        return (votes["positive"] - votes["negative"]).groupby(votes["seller"]).sum()

    p, (expressions, comments) = Parameters.of(score=balance), market(dip, sellers=2, size=400)
    ranking, profiles = trust.score(expressions, comments, p)
    result = Result(comments, expressions, profiles, ranking, p)
    expected = balance(trust.votes(expressions, p))
    assert ranking.set_index("seller")["trust"].to_dict() == pytest.approx(expected.to_dict())
    periods = result.history("year").query("dimension == 'overall'")
    assert periods.groupby("seller")["trust"].sum().to_dict() == pytest.approx(expected.to_dict())
    assert result.changes()["before"].max() > 1 and ranking["lower"].isna().all()
    assert result.rerank({"item": 1})["trust"].max() == pytest.approx(
        profiles.query("dimension == 'item'")["trust"].max()
    )
    for question in (result.likely_ranks, result.probability_better, result.half_lives):
        with pytest.raises(InputError, match="your own score function"):
            question()


def test_old_periods_do_not_fade():
    expressions, comments = market(dip)
    for question in (Result.history, Result.changes):
        plain, faded = (ask(question, expressions, comments, p) for p in (P, Parameters.of(half_life=9)))
        pd.testing.assert_frame_equal(plain, faded)


@pytest.mark.parametrize(
    ("size", "days", "period"),
    [(20, 20, "week"), (900, 180, "week"), (900, 731, "month"), (60, 731, "quarter"), (60, 3300, "year")],
)
def test_the_period_suits_the_data(size, days, period):
    assert history.choose_period(market(dip, size=size, days=days)[1]) == period


def test_an_unknown_period_and_an_enormous_table_are_refused(monkeypatch):
    with pytest.raises(InputError, match="week, month"):
        ask(Result.history, *market(dip), period="day")
    monkeypatch.setattr(history, "MOST_SCORES", 100)
    with pytest.raises(InputError, match="longer period"):
        ask(Result.history, *market(dip), period="week")


@pytest.mark.parametrize("dates", [pd.NaT, None])
def test_without_dates_the_tables_are_empty(dates):
    expressions, comments = market(dip)
    comments = comments.drop(columns="date") if dates is None else comments.assign(date=dates)
    for table, columns in [
        (ask(Result.history, expressions, comments), history.COLUMNS),
        (ask(Result.changes, expressions, comments), changes.COLUMNS),
        (ask(Result.half_lives, expressions, comments, P), forecast.COLUMNS),
    ]:
        assert table.empty and list(table) == columns


def test_dates_without_opinions_give_the_prior_and_no_change():
    expressions, comments = market(dip, size=10)
    assert ask(Result.history, expressions[:0], comments)["trust"].nunique() == 1
    assert ask(Result.changes, expressions[:0], comments).empty
    assert ask(Result.half_lives, expressions[:0], comments, P).empty


@pytest.mark.parametrize(("complaints", "days"), [(0.01, 731), (0.4, 731), (0.1, 3)])
def test_few_steady_sellers_are_flagged_even_when_the_file_is_sorted_by_rating(complaints, days):
    expressions, comments = market(lambda *_: complaints, sellers=150, size=60, days=days)
    order = expressions.groupby("row")["warmth"].min().rank(method="first").astype(int)
    expressions, comments = (t.assign(row=t["row"].map(order)).sort_values("row") for t in (expressions, comments))
    assert ask(Result.changes, expressions, comments)["seller"].nunique() <= 0.05 * 150


@pytest.mark.parametrize("seed", range(3))
def test_thirty_planted_complaints_are_found_and_dated(seed):
    expressions, comments = market(lambda *_: 0.1, sellers=3, seed=seed, mentions=1)
    planted = list(range(30))
    expressions.loc[planted, ["dimension", "head", "rating", "warmth"]] = "delivery", "delivery", -1, 0.1
    comments.loc[planted, "date"] = pd.date_range("2024-10-01", periods=30, freq="3D")
    found = ask(Result.changes, expressions, comments)
    falls = found.query("after < before")
    assert set(found["seller"]) == {"shop 0"} and sorted(falls["dimension"]) == ["delivery", "overall"]
    for change in falls.itertuples():
        assert days_from(change.date, 639) <= 21 and change.mainly == "delivery"
        assert change.after < change.before - 0.2 and 0.99 < change.probability <= 1
        assert len(set(change.rows) & set(planted)) >= 24 and change.comments == len(change.rows)
        assert (expressions.loc[list(change.rows), "rating"] == -1).all()
        assert change.example == f"text {change.rows[0]}"


def test_a_fall_and_its_recovery_are_two_changes_whatever_the_order_of_the_rows():
    expressions, comments = market(dip, size=400)
    found = ask(Result.changes, expressions, comments)
    recovery, fall = found[found["dimension"] == "delivery"].itertuples()
    assert days_from(fall.date, 270) <= 21 and days_from(recovery.date, 450) <= 21
    assert fall.after == recovery.before < 0.4 < min(fall.before, recovery.after)
    assert set(found["dimension"]) <= {"delivery", "overall"}

    moved = pd.Series(np.random.default_rng(0).permutation(len(comments)))
    again = ask(
        Result.changes, *(t.assign(row=t["row"].map(moved)).sort_values("row") for t in (expressions, comments))
    )
    pd.testing.assert_frame_equal(again.drop(columns="rows"), found.drop(columns="rows"))


def test_a_bad_week_in_a_long_record_is_dated():
    found = ask(Result.changes, *market(lambda day, _: np.where((day >= 300) & (day < 307), 0.9, 0.1), size=3000))
    (blip,) = found[found["dimension"] == "overall"].itertuples()
    assert days_from(blip.date, 300) <= 1 and days_from(blip.until, 306) <= 1 and blip.ended and not blip.lasting
    assert 20 < blip.size < 45 and blip.after < blip.before - 0.2


def test_a_blip_does_not_turn_a_lasting_fall_into_a_rise():
    expressions, comments = market(lambda *_: 0, size=600, mentions=1, days=2000)
    day = (comments["date"] - START).dt.days
    dip = day[day >= 1000].nsmallest(5).index
    expressions["warmth"] = np.where(day < 1000, 0.9, 0.65)
    expressions.loc[dip, ["rating", "warmth"]] = -1, 0.0
    found = ask(Result.changes, expressions, comments).query("dimension == 'overall'")
    (fall,) = found[found["lasting"]].itertuples()
    assert fall.after < fall.before and not fall.ended and fall.size > 250
    assert (comments.loc[list(fall.rows), "date"] - fall.date).max().days <= 91
    (blip,) = found[~found["lasting"]].itertuples()
    assert blip.ended and 5 <= blip.size <= 7 and blip.after < fall.after


def test_wordless_ratings_make_a_change_that_quotes_nothing():
    expressions, comments = market(lambda *_: 0.05, mentions=1)
    late = comments["date"] >= "2024-10-01"
    found = ask(Result.changes, expressions[~late], comments.assign(rating=np.where(late, 1, 5)))
    assert found[["dimension", "mainly", "comments", "rows"]].to_numpy().tolist() == [["overall", "overall", 0, ()]]


def test_praise_that_cools_is_a_change():
    expressions, comments = market(lambda *_: 0, size=400, mentions=1)
    expressions["warmth"] = np.where(comments["date"] < "2024", 0.9, 0.6)
    (change,) = ask(Result.changes, expressions, comments).query("dimension == 'overall'").itertuples()
    assert days_from(change.date, 365) <= 7 and change.size == (comments["date"] >= "2024").sum()


def test_one_buyers_many_complaints_are_no_change():
    expressions, comments = market(lambda day, _: np.where(day >= 640, 1, 0.05))
    assert len(ask(Result.changes, expressions, comments))
    late = comments["date"] >= START + pd.Timedelta(days=640)
    assert ask(Result.changes, expressions, comments.assign(weight=np.where(late, 1 / late.sum(), 1))).empty


def test_fading_helps_only_where_sellers_change():
    days = [30, 180]
    changing = ask(Result.half_lives, *market(lambda day, _: np.where(day > 300, 0.5, 0.05), sellers=4), days=days)
    steady = ask(Result.half_lives, *market(lambda *_: 0.2, sellers=4), days=days)
    assert list(changing["half_life"]) == [30, 180, np.inf] and changing["gain"].iloc[-1] == 0
    assert changing.loc[changing["best"], "lower"].item() > 0.1
    assert steady["lower"].max() <= 0 and steady["gain"].iloc[0] < 0


def test_a_forecast_is_the_score_that_the_past_alone_would_have_given():
    expressions, comments = market(dip, sellers=4, size=60)
    made = forecast.forecasts(trust.Market.of(expressions, comments, P), [90])
    made = made[made["start"] == made["start"].max()].set_index("seller")
    past = comments[comments["date"] < made["start"].max()]
    ranking, _ = trust.score(expressions[expressions["row"].isin(past["row"])], past, Parameters.of(half_life=90))
    assert np.allclose(made["forecast"], ranking.set_index("seller").loc[made.index, "trust"], atol=1e-4)


def test_a_users_dimension_called_overall_is_kept_apart():
    expressions, comments = market(dip, size=400)
    expressions["dimension"] = expressions["dimension"].replace("delivery", "overall")
    assert not ask(Result.history, expressions, comments).duplicated(["period", "dimension"]).any()
    assert set(ask(Result.changes, expressions, comments)["mainly"]) == {"overall (dimension)"}
