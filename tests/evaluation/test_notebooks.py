"""Notebooks 07 and 08, with made-up reviews in place of the public data."""

from functools import partial

import pandas as pd
import pytest
from made_up_reviews import execute, hotel_reviews, labelled, market

from commtrust.evaluation import accuracy, checks, clustering, datasets, fakes, markets, scores
from commtrust.evaluation.rankings import Market

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def stand_ins(monkeypatch):
    sentences = accuracy.signed(
        datasets.Labelled(labelled(30).texts, labelled(30).opinions.assign(category="any")),
    )
    hotels = partial(Market, hotel_reviews(), "hotel", ["rooms", "service"], least=2)
    planted = partial(fakes.Fakes, Market(market(10), least=2), "burst")
    sellers = hotel_reviews().groupby("seller", as_index=False)["stars"].mean()
    public = {
        **dict.fromkeys(["restaurants", "restaurants, all-good", "hotels, all-good"], hotels),
        **dict.fromkeys(
            ["apps", "clothes", "phones", "phones, Hindi"], lambda: accuracy.Comments(sentences, sentences, "hotel")
        ),
        **dict.fromkeys(checks.KINDS["fakes"], planted),
        **dict.fromkeys(checks.KINDS["words"], lambda: accuracy.Words(labelled(20))),
        "app themes": lambda: accuracy.Themes(sentences.assign(theme=sentences["labels"].str[0])),
    }
    kinds = {**dict.fromkeys(["rankings", "all-good", "profiles"], ["restaurants"]), "complaints": ["phones"]}
    replaced = {
        checks: {"PUBLIC": public, "KINDS": checks.KINDS | kinds, "hotels": hotels},
        clustering: {"corpora": lambda seeds: {"eBay": clustering.Heads(*labelled(90), seeds)}},
        markets: {"restaurants": lambda: market(4, 120)},
        fakes: {"NUMBERS": (10,), "TARGETS": 2},
        scores: {"coverage": partial(scores.coverage, intervals=2), "with_stars": partial(scores.with_stars, draws=1)},
        datasets: {
            "ebay_comments": hotel_reviews,
            "ebay_dsr": lambda: sellers.assign(criterion="item", count=[5, 6, 7, 8]),
            "ebay_feedback_counts": lambda: sellers.assign(positive=9, negative=[3, 2, 1, 0]),
        },
    }
    for module, names in replaced.items():
        for name, value in names.items():
            monkeypatch.setattr(module, name, value)


def test_the_evaluation_ranks_planted_sellers(tmp_path):
    execute("07_evaluation", mine={"m": 20}, out=tmp_path)
    ours = pd.read_csv(tmp_path / "figures.csv").query("system == 'mine'").set_index(["check", "figure"])["value"]
    assert ours["restaurants", "tau"] == pytest.approx(1) and ours["phones", "complaint F1"] > 0.9


def test_the_experiments_write_table_10(tmp_path):
    execute("08_experiments", seeds=2, strengths=[], pseudo_counts=[20], reviews_per_hotel=3, out=tmp_path)
    assert pd.read_csv(tmp_path / "table_10.csv")["class"].tolist() == ["food", "rooms", "service"]
    assert pd.read_csv(tmp_path / "weighting.csv", index_col="system")["value"].min() > 0.6
