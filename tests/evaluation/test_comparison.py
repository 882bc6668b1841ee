import sys

import numpy as np
import pandas as pd
import pytest
from made_up_reviews import hotel_reviews, market

from commtrust import evaluation, opinions, sweep
from commtrust.errors import InputError
from commtrust.evaluation import checks, peers, rankings
from commtrust.evaluation.analyses import Analyses
from commtrust.evaluation.fakes import Fakes
from commtrust.verification import verify

pytestmark = pytest.mark.slow
COLUMNS = ["check", "figure", "system", "value", "lower", "upper", "lead", "p"]


def backwards(votes):
    return votes.groupby("seller")["negative"].mean()


@pytest.fixture
def file(tmp_path):
    market().to_csv(tmp_path / "reviews.csv", index=False)
    return tmp_path / "reviews.csv"


def test_only_the_peers_need_the_extra_and_they_name_it(file, monkeypatch):
    monkeypatch.setitem(sys.modules, "sklearn", None)
    assert len(evaluation.compare({"default": {}}, file)) == 1
    with pytest.raises(InputError, match=r"peers needs sklearn.*pip install .*\[evaluation\]"):
        evaluation.compare({"default": {}}, file, peers=True)


def test_a_users_file_tells_a_backwards_system_from_an_equal_one(file):
    table = evaluation.compare({"default": {}, "same": {"seed": 1}, "backwards": {"score": backwards}}, file)
    assert set(COLUMNS) <= set(table)
    default, same, worse = table.itertuples()
    assert default.lower < default.value < default.upper and default.value > 0.5
    assert (same.lead, same.p) == (0, 1)
    assert worse.lead == pytest.approx(worse.value - default.value) and worse.lead_upper < 0 and worse.p < 0.01


def test_no_system_sees_the_stars():
    reviews = market().assign(comment=lambda table: "Bought on day " + table.index.astype(str))
    table = evaluation.compare({"default": {"count_ratings": True}}, reviews, peers=True).set_index("system")["value"]
    assert table["default"] == 0 and table["stars"] > 0.5


def test_a_files_own_column_names_are_read_by_the_first_system():
    reviews = market().rename(columns={"seller": "x", "comment": "y", "stars": "z"})
    columns = {"seller_column": "x", "comment_column": "y", "rating_column": "z"}
    assert evaluation.compare({"default": columns, "paper": {"method": "paper"}}, reviews)["value"][0] > 0.5


@pytest.mark.parametrize(
    ("systems", "change", "names", "message"),
    [
        ({"m": 20}, market, None, "names with their parameters"),
        ({"mine": {"mm": 20}}, market, None, "Did you mean 'm'"),
        ({"default": {}}, lambda: market().drop(columns="stars"), None, "no stars"),
        ({"default": {}}, lambda: market(2), None, "at least 3 sellers"),
        ({"default": {}}, lambda: market().assign(stars=5), None, "stars differ"),
        ({"default": {}}, market, "profiles", "choose from .*'all-good'"),
        ({"default": {}}, lambda: None, ["ranking"], "choose from 'rankings'"),
    ],
)
def test_a_mistake_is_named(systems, change, names, message):
    with pytest.raises(InputError, match=message):
        evaluation.compare(systems, change(), names)


def test_a_labelled_file_checks_complaints():
    sample = pd.DataFrame({"comment": ["Slow delivery.", "Great price."], "labels": ["delivery-", "price+"]})
    assert set(evaluation.compare({"default": {}}, sample, "complaints")["value"]) == {1}


def test_the_folder_has_csv_latex_and_pdf_and_verifies(file, tmp_path):
    out = tmp_path / "paper"
    table = evaluation.compare({"default": {}, "m_20 & 5%": {"m": 20}}, file, out=out)
    assert pd.read_csv(out / "comparison.csv")["value"].tolist() == pytest.approx(table["value"].tolist())
    assert r"m\_20 \& 5\%" in (out / "comparison.tex").read_text(encoding="utf-8")
    assert (out / "comparison.pdf").read_bytes().startswith(b"%PDF")
    assert verify(out) == []
    with pytest.raises(InputError, match="finished"):
        evaluation.compare({"default": {}}, file, out=out)
    market().assign(stars=lambda reviews: 6 - reviews["stars"]).to_csv(file, index=False)
    changed, moved, *_ = verify(out)
    assert "checksum of the file" in changed and moved.startswith("rankings, tau, default was 0.")


def test_verify_runs_a_step_in_a_file_only_when_asked(file, tmp_path):
    steps = tmp_path / "steps.py"
    steps.write_text("def share(votes):\n    return votes.groupby('seller')['positive'].mean()\n")
    evaluation.compare({"default": {}, "mine": {"score": f"{steps}:share"}}, file, out=tmp_path / "paper")
    assert verify(tmp_path / "paper", execute=True) == []
    steps.write_text("raise SystemExit('It was executed.')\n")
    with pytest.warns(UserWarning, match="'mine' is taken as stored"):
        assert verify(tmp_path / "paper") == ["The checksum of the score of 'mine' has changed."]


def test_a_new_m_reads_nothing_again(monkeypatch):
    analyze = Analyses(market(3))
    before = analyze({}).ranking
    monkeypatch.setattr(opinions, "rate_comments", None)
    assert not analyze({"m": 500}).ranking.equals(before) and analyze({}).ranking.equals(before)


def test_a_draw_reads_good_reviews_and_takes_its_truth_from_the_rest():
    stars = {"a": [5, 5, 1, 2], "b": [5, 4, 3, 3], "c": [4, 4, 1, 1], "d": [5, 1, 1, 1]}
    reviews = pd.DataFrame(stars).melt(var_name="seller", value_name="stars").assign(comment="")
    (draw,) = rankings.Market(reviews, least=2, least_stars=4).draws
    assert draw.read["stars"].min() == 4
    assert draw.truth["stars"].to_dict() == {"a": 1.5, "b": 3, "c": 1}  # d has too few good reviews.


def test_the_peer_cannot_learn_a_sellers_stars_from_its_name():
    reviews = pd.DataFrame({"seller": np.repeat(["alpha", "beta", "gamma"], 10), "stars": np.repeat([1, 3, 5], 10)})
    predicted = peers.learned_stars(reviews.assign(comment=reviews["seller"]), ["stars"])["stars"]
    assert predicted.groupby(reviews["seller"]).mean().tolist() == pytest.approx([0, 0, 0], abs=1e-6)


def test_a_profile_that_repeats_the_overall_score_has_no_gain_and_no_shape():
    truth = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 3)), columns=["stars", "food", "service"])
    flat, right = (rankings.agreement(scores, truth).iloc[0] for scores in (truth[["stars"]], truth))
    assert flat[["tau", "gain over overall", "shape"]].tolist() == pytest.approx([1, 0, 0])
    assert right[["profile tau", "shape"]].tolist() == pytest.approx([1, 1]) and right["gain over overall"] > 0.5


def test_a_users_own_clusters_have_a_profile():
    def by_head(opinions):
        return opinions["head"].isin(["staff", "waiter", "porter"]).map({True: "people", False: "things"})

    check = rankings.Market(hotel_reviews(), "hotel", ["rooms", "service"], least=2)
    assert list(check._scores(check.draws[0].analyze({"cluster": by_head}))) == ["stars", "rooms", "service"]


def test_more_fakes_move_stars_further_and_a_system_that_ignores_reviews_never_moves():
    def by_name(votes):
        return votes.groupby("seller")["seller"].first().str.split().str[1].astype(int) / 100

    moves = evaluation.compare({"deaf": {"score": by_name}}, market(), "a burst", peers=True)
    moves = moves.pivot(index="figure", columns="system", values="value")
    assert set(moves["deaf"]) == {0}
    assert 0 < moves["stars"]["praise, 2 fakes"] < moves["stars"]["praise, 20 fakes"] <= 11
    assert 0 < moves["stars"]["blame, 2 fakes"] < moves["stars"]["blame, 20 fakes"] <= 11


def test_a_campaigns_fakes_share_six_sentences_and_a_burst_has_one_day():
    small = rankings.Market(market(), least=2)
    texts = Fakes(small, "shared")._campaign("shop 0", "praise")["comment"]
    assert texts.str.rstrip(".").str.split(". ", regex=False).explode().nunique() == 6 < texts.nunique()
    assert Fakes(small, "burst")._campaign("shop 0", "blame")["date"].nunique() == 1


def test_every_kind_names_public_checks():
    assert set(checks.public(checks.KINDS)) <= set(checks.PUBLIC)


def test_a_sweep_names_the_best_setting_and_says_whether_that_is_luck(file, tmp_path):
    steps = tmp_path / "steps.py"
    steps.write_text("def backwards(votes):\n    return votes.groupby('seller')['negative'].mean()\n")
    table, verdict = sweep.best(file, {"score": [f"{steps}:backwards", None]})
    assert table["system"][0] == "score=None" and "by more than luck" in verdict
    assert "could be luck" in sweep.best(file, {"m": [5, 6]})[1]
    market().drop(columns="stars").to_csv(file, index=False)
    table, verdict = sweep.best(file, {"m": [5, 6]})
    assert table.empty and "no stars" in verdict
