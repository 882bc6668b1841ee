import pandas as pd
import pytest
from made_up_reviews import execute, hotel_reviews, labelled

from commtrust.evaluation import datasets, experiments


def test_precision_follows_the_labels():
    data = labelled(60)
    right = experiments.rating_precision(data).query("method == 'extended' and rating != 'neutral'")
    data.opinions["sign"] *= -1
    wrong = experiments.rating_precision(data).loc[right.index]
    assert right["precision"].min() > 0.9 and wrong["opposite"].tolist() == right["precision"].tolist()


def test_the_notebook_runs_and_ranks_planted_hotels(monkeypatch, tmp_path):
    def sentences(split="train"):
        texts, opinions = labelled(90, len(split))
        return datasets.Labelled(texts, opinions.assign(category=opinions["dimension"]))

    def phones(split="train"):
        texts, opinions = sentences(split)
        dimensions = opinions["dimension"].map({"rooms": "item", "service": "communication", "food": "price"})
        return datasets.Labelled(texts, opinions.assign(dimension=dimensions))

    for name, loader in {
        "phones": phones,
        "oats": sentences,
        "aste": sentences,
        "hotel_reviews": hotel_reviews,
    }.items():
        monkeypatch.setattr(datasets, name, loader)
    execute("08_experiments", seeds=2, strengths=[], pseudo_counts=[6], reviews_per_hotel=4, out=tmp_path)
    weighting = pd.read_csv(tmp_path / "weighting.csv", index_col=["setting", "figure"])
    assert weighting.loc[("extended, ungraded", "weighted"), "value"] == pytest.approx(1)
    clusters = pd.read_csv(tmp_path / "clusters.csv").query("corpus == 'hotels' and measure == 'accuracy'")
    accuracy = clusters.groupby("model")["mean"].mean()
    assert accuracy["extended"] > 0.8 > accuracy["one cluster"]
