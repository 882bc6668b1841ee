from functools import partial

import numpy as np
import pandas as pd
import pytest
from made_up_reviews import execute, hotel_reviews, labelled
from scipy.stats import kendalltau

from commtrust import criteria_reputation
from commtrust.errors import InputError
from commtrust.evaluation import accuracy, benchmark, bootstrap, datasets, markets, peers, rankings, scores


def figures(found, gold):
    return accuracy.label_figures(*(accuracy.label_table(pd.Series(labels).str.split()) for labels in (found, gold)))


def test_label_figures_by_hand():
    found = ["item+ delivery-", "seller-", "", "seller-", "price+", "item-"]
    gold = ["item+ delivery-", "communication-", "item-", "seller+", "price+", ""]
    assert figures(found, gold).iloc[0].to_dict() == pytest.approx(
        {
            "complaint precision": 2 / 4,
            "complaint recall": 2 / 3,
            "complaint F1": 4 / 7,
            "clean praise": 1 / 2,  # A comment with no opinion is not praise.
            "dimension F1": 6 / 12,
        }
    )
    assert "dimension F1" not in figures(["-", ""], ["item-", "item+"])


def test_the_interval_is_the_binomials_and_differences_are_paired():
    gold = ["item-"] * 400
    one, other = (figures(["item-"] * right + [""] * (400 - right), gold) for right in (200, 190))
    results = {"check": {"extended": one, "peer": other}}
    table, leads = benchmark.figures(results), benchmark.leads(results)
    recall = table.query("system == 'extended' and figure == 'complaint recall'").iloc[0]
    assert recall[["value", "lower", "upper"]].tolist() == pytest.approx([0.5, 0.451, 0.549], abs=0.008)
    lead = leads.query("figure == 'complaint recall'").iloc[0]
    assert 0 < lead["lower"] < lead["value"] == pytest.approx(0.025)
    assert "clean praise" not in set(table["figure"])


def test_each_resamples_tau_is_scipys_with_ties_and_in_any_order():
    scores, truth = (pd.Series(row) for row in np.random.default_rng(0).integers(6, size=(2, 30)))
    taus = bootstrap.taus(scores[::-1], truth)["tau"]
    for tau, counts in zip(taus[:5], bootstrap.resamples(30).astype(int), strict=False):
        assert tau == pytest.approx(kendalltau(scores.repeat(counts), truth.repeat(counts)).statistic)


@pytest.mark.parametrize(
    ("spoilt", "expected"),
    [({}, 1), ({"sign": -1}, 0.5), ({"aspect_start": 0, "aspect_end": 3}, 0.5), ({"opinion_start": 99}, 0.5)],
)
def test_a_triplet_needs_its_head_its_modifier_and_its_sign(spoilt, expected):
    data = labelled(2, quality=1)
    for column, value in spoilt.items():
        data.opinions.loc[0, column] = value
    assert accuracy.Triplets(data)()["triplet F1"][0] == expected


def test_only_texts_with_clear_signed_labels_are_scored():
    opinions = pd.DataFrame(
        [(0, 1, "a", "item"), (0, -1, "b", "price"), (1, 0, "a", "item"), (2, -1, "c", None), (3, -1, None, None)],
        columns=["row", "sign", "category", "dimension"],
    )
    table = benchmark.signed(datasets.Labelled(pd.DataFrame({"comment": list("vwxyz")}), opinions))
    assert table["labels"].to_dict() == {0: ["item+", "price-"], 3: ["-"]}


def test_a_users_sample_is_scored_whole_and_by_draw(tmp_path):
    rows = ["Slow delivery.,delivery-,random", 'Great price and fast delivery.,"price+, delivery+",random', ",,"]
    rows += ["Rude seller.,item+,searched", "Slow delivery.,delivery-,searched"]
    (file := tmp_path / "my labels.csv").write_text("\n".join(["Comment,Labels,Draw", *rows]), encoding="utf-8")
    table = accuracy.score_sample(file).set_index(["figure", "system", "check"])["value"].sort_index()
    precision = {"all": 2 / 3, "draw: random": 1, "draw: searched": 1 / 2}
    assert table["complaint precision", "extended"].to_dict() == pytest.approx(precision)
    assert table["dimension F1", "extended", "draw: random"] == 1
    assert set(table.index.unique("system")) == {"paper", "extended", "VADER"}


def test_a_hindi_sample_has_no_vader():
    sample = pd.DataFrame({"comment": ["सामान खराब है।", "सामान अच्छा है।"], "labels": ["item-", "item+"]})
    table = accuracy.score_sample(sample)
    assert set(table["system"]) == {"paper", "extended"}
    assert set(table.query("system == 'extended'")["value"]) == {1}


def test_a_sample_in_which_nothing_is_found_scores_zero():
    table = accuracy.score_sample(pd.DataFrame({"comment": ["the"], "labels": ["item-"]}))
    assert table.query("figure == 'complaint F1'")["value"].tolist() == [0, 0, 0]


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"labels": ["item+", "shipping-"]}, "Row 1 .*'shipping-'.*delivery"),
        ({"labels": ""}, "No comment"),
        ({}, "labels"),
    ],
)
def test_a_faulty_sample_is_named(columns, message):
    with pytest.raises(InputError, match=message):
        accuracy.score_sample(pd.DataFrame({"comment": ["Good.", "Late."], **columns}))


def test_a_sample_may_have_a_domain_whose_names_hold_spaces():
    sample = pd.DataFrame({"comment": ["Rude waiter.", "Tasty soup."], "labels": ["table service-", "food+"]})
    table = accuracy.score_sample(sample, domain={"table service": ["waiter"], "food": ["soup"]})
    assert table.query("system == 'extended' and figure == 'dimension F1'")["value"].tolist() == [1]


def test_another_extractor_is_scored_beside_the_presets(tmp_path):
    sample = pd.DataFrame({"comment": ["Slow delivery.", "Great price."], "labels": ["delivery-", "price+"]})
    (file := tmp_path / "theirs.csv").write_text("row,modifier,head,rating\n0,slow,delivery,-1\n1,great,price,-1\n")
    table = accuracy.score_sample(sample, expressions=file).query("figure == 'complaint precision'")
    precision = table.set_index("system")["value"]
    assert (precision["extended"], precision["imported"]) == (1, 0.5)


def test_an_overall_sign_weighs_complaints_against_praise():
    texts = ["Great item, great price, slow delivery.", "Terrible item, rude seller, fast delivery.", "The"]
    sample = pd.DataFrame({"comment": texts, "labels": [["+"], ["-"], ["+"]]}, index=[5, 10, 15])
    assert accuracy.Comments(sample, overall=True).found()["-"].tolist() == [False, True, False]


def test_an_ablation_credits_only_the_extension_that_is_needed():
    sample = pd.DataFrame({"comment": ["Terrible!", "Great item."], "labels": [["seller-"], ["item+"]]})
    extensions = {name: benchmark.READING[name] for name in ("implied pattern", "spelling")}
    gains = benchmark.ablation({"check": accuracy.Comments(sample)}, extensions).query("figure == 'complaint F1'")
    assert gains.set_index("extension")["value"].to_dict() == {"implied pattern": 1, "spelling": 0}


def test_a_draw_reads_good_reviews_and_takes_its_truth_from_all_the_rest():
    reviews = pd.DataFrame({"seller": list("aaaaaabbb"), "stars": [5, 5, 5, 5, 1, 2, 5, 1, 1]})
    read, truth = rankings.draw(reviews, each=4, least_stars=4)
    assert sorted(read.index) == [0, 1, 2, 3]  # b has too few good reviews.
    assert truth["stars"].to_dict() == {"a": 1.5}


def test_the_peer_cannot_learn_a_sellers_stars_from_its_name():
    reviews = pd.DataFrame({"seller": np.repeat(["alpha", "beta", "gamma"], 10), "stars": np.repeat([1, 3, 5], 10)})
    predicted = peers.cross_validated_stars(reviews.assign(comment=reviews["seller"]))
    assert predicted.groupby(reviews["seller"]).mean().tolist() == pytest.approx([4, 3, 2])  # The others' mean.


def test_ties_are_counted_among_sellers_with_ratings():
    dsr = pd.DataFrame({"seller": list("abc"), "criterion": "item", "stars": 5, "count": [10, 10, 20]})
    reputation = criteria_reputation(pd.DataFrame({"seller": list("abcd"), "comment": "Good item."}), dsr, "en")
    ties = benchmark.ties(reputation, pd.DataFrame({"seller": list("abcd"), "positive": 9, "negative": 0}))
    assert ties["tied pairs"].tolist() == [3, 3, 1, 1]


def test_the_notebook_runs_and_ranks_planted_sellers(monkeypatch, tmp_path):
    def english(*_):
        texts, opinions = labelled(30)
        return datasets.Labelled(texts, opinions.assign(dimension="item", category="any"))

    def hindi(*_):
        opinions = pd.DataFrame({"row": range(6), "sign": [1, 1, -1] * 2, "dimension": "item", "category": "any"})
        texts = opinions["sign"].map({1: "सामान अच्छा है।", -1: "सामान खराब है।"}).to_frame("comment")
        return datasets.Labelled(texts, opinions)

    def verdicts(good, bad, _split):
        return pd.DataFrame({"comment": [good, bad], "sign": [1, -1], "complaint": [False, True]})

    sellers = hotel_reviews().groupby("seller", as_index=False)["stars"].mean()
    reviews = pd.concat([hotel_reviews(), hotel_reviews().assign(stars=5)] * 5, ignore_index=True)
    apps = pd.DataFrame({"comment": ["Great app.", "Rude support."] * 4, "labels": [["app+"], ["support-"]] * 4})
    stand_ins = {
        datasets: {
            "phones": lambda language, split="": english() if language == "en" else hindi(),
            "iitp": hindi,
            "aste": english,
            "hotel_reviews": reviews.copy,
            "ebay_comments": hotel_reviews,
            "ebay_dsr": lambda: sellers.assign(criterion="item", count=[5, 6, 7, 8]),
            "ebay_feedback_counts": lambda: sellers.assign(positive=9, negative=[3, 2, 1, 0]),
        },
        markets: {
            **dict.fromkeys(["restaurants", "pet_insurers", "amazon", "india_shops"], reviews.copy),
            "app_reviews": lambda: apps,
            "hindi_complaints": partial(verdicts, "सामान अच्छा है।", "सामान खराब है।"),
            "daraz": partial(verdicts, "bahut acha hai", "bilkul kharab hai"),
        },
        benchmark: {"APPS_SCORED": 2, "DRAWS": 2, "READING": {"spelling": benchmark.READING["spelling"]}},
        scores: {"coverage": partial(scores.coverage, intervals=2), "with_stars": partial(scores.with_stars, draws=1)},
    }
    for module, names in stand_ins.items():
        for name, value in names.items():
            monkeypatch.setattr(module, name, value)
    execute("07_evaluation", out=tmp_path)
    ours = pd.read_csv(tmp_path / "figures.csv").query("system == 'extended'").set_index(["check", "figure"])["value"]
    assert ours["eBay", "tau"] == pytest.approx(1) and ours["restaurants", "tau"] > 0.6
    assert ours["phones", "complaint F1"] > 0.9 and ours["romanised", "complaint F1"] == 1
