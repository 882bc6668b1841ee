import numpy as np
import pandas as pd
import pytest

from commtrust import InputError, Parameters, criteria, criteria_reputation
from commtrust.criteria import CRITERIA
from commtrust.paths import example, shipped

TAGS = dict.fromkeys(["good", "slow", "fair", "sturdy"], "ADJ") | {"the": "DET", "quickly": "ADV", "arrived": "VERB"}


def dsr(*sellers, stars=4.5, count=40):
    rows = [(seller, criterion, stars, count) for seller in sellers for criterion in CRITERIA]
    return pd.DataFrame(rows, columns=["seller", "criterion", "stars", "count"])


def clustered(*reviews, **parameters):
    """One seller's reviews, tagged from TAGS so that the cases do not depend on the parser."""
    p = Parameters.of(**parameters)
    sentences = [(row, sentence) for row, review in enumerate(reviews) for sentence in review.split(". ")]
    parses = pd.DataFrame(sentences, columns=["row", "forms"])
    parses["tags"] = [" ".join(TAGS.get(word, "NOUN") for word in words.split()) for words in parses["forms"]]
    comments = pd.DataFrame({"row": range(len(reviews)), "seller": "a", "status": "used", "rating": np.nan})
    return criteria.cluster(criteria.tagged_words(parses), comments, p), comments, p


def weights(*reviews, ratings=None, **parameters):
    clusters, comments, p = clustered(*reviews, **parameters)
    ratings = criteria.read_dsr(dsr("a") if ratings is None else ratings)
    return criteria.score(clusters, ratings, comments, p)[0]["weight"].tolist()


def test_only_a_modifier_beside_a_criteria_word_in_its_sentence_joins():
    clusters, *_ = clustered("the items arrived quickly. good. price the fair", "sturdy cat")
    assert clusters[["criterion", "word"]].to_numpy().tolist() == [
        ["item", "items"],
        ["shipping", "arrived"],
        ["shipping", "quickly"],
        ["cost", "price"],
    ]


def test_an_emoji_does_not_part_a_modifier_from_its_criteria_word():
    assert clustered("good 👍 item")[0]["word"].tolist() == ["good", "item"]


def test_equation_3_on_a_worked_case():
    reviews = ["good item. slow delivery. price", "good item", "reply"]
    terms = criteria.weight_terms(clustered(*reviews)[0]).set_index("word")
    assert terms.loc[["item", "slow", "price", "reply"], ["other", "own"]].to_numpy().tolist() == [
        [3, 2],
        [3, 1],
        [4, 0],
        [0, 0],
    ]
    assert weights(*reviews, normalise=False) == pytest.approx([0.4 / 6, 0, 1 / 6, 1 / 6])
    assert weights(*reviews) == pytest.approx([0.4 / 2.4, 0, 1 / 2.4, 1 / 2.4])


def test_a_word_in_two_clusters_does_not_count_itself():
    terms = criteria.weight_terms(clustered("good item. good price")[0])
    assert terms.loc[("a", "item", "good"), ["other", "own"]].tolist() == [1, 1]


def test_negative_weights_are_kept_only_in_the_printed_form():
    assert weights("good item", normalise=False) == [-1, 0, 0, 0]
    assert weights("good item") == [0.25] * 4
    assert weights("good item", "price. reply") == [0, 0.5, 0, 0.5]


def test_a_criterion_without_stars_gives_its_weight_to_the_others():
    assert weights("item. price. reply", ratings=dsr("a").head(3)) == [0.5, 0.5, 0, 0]


def test_lexical_lda_places_other_nouns_by_their_modifiers():
    reviews = ["sturdy item. slow delivery. fair price. good reply"] * 20 + ["sturdy kettle. slow van"] * 3
    placed = clustered(*reviews, clusters="lda")[0].groupby("word")["criterion"].agg(set)
    assert (placed["kettle"], placed["van"]) == ({"item"}, {"shipping"})
    assert "van" not in set(clustered(*reviews)[0]["word"])


@pytest.mark.parametrize(
    ("column", "value"),
    [
        ("stars", 5.1),
        ("stars", 0),
        ("stars", "many"),
        ("count", "1e30"),
        ("count", -1),
        ("count", 2.5),
        ("count", "inf"),
    ]
    + [
        ("count", ""),
        ("count", "1,5"),
        ("count", "2.000"),
        ("criterion", "smell"),
        ("criterion", "item"),
        ("seller", ""),
    ],
)
def test_a_bad_rating_names_its_row(column, value):
    ratings = dsr("a", "b").astype(object)
    ratings.loc[6, column] = value
    with pytest.raises(InputError, match=f"row 6 .*: {column} "):
        criteria.read_dsr(ratings)


@pytest.mark.parametrize(
    ("stars", "count", "read"),
    [("4,9", "2.000", [2000]), ("4,9", "12,00", [12]), ("4.9", "1,20,000", [120_000]), ("4.9", "7.0", [7])]
    + [("", "40", []), ("0", "0", [])],
)
def test_counts_and_missing_criteria(stars, count, read):
    table = pd.DataFrame({"seller": ["a"], "criterion": "item", "stars": stars, "count": count})
    assert criteria.read_dsr(table)["count"].tolist() == read


@pytest.mark.parametrize("name", ["m", "K"])
def test_a_parameter_that_would_be_ignored_is_refused(name):
    with pytest.raises(InputError, match=f"'{name}' has no effect"):
        criteria_reputation(pd.DataFrame({"seller": ["a"], "comment": "Good"}), dsr("a"), "en", **{name: 9})


def test_ratings_are_read_as_people_export_them(tmp_path):
    lines = ["Seller;Criterion;Stars;Count", "007;Item as described;4,5;1,200", "007;Shipping time;;", "007;COST;;0"]
    (tmp_path / "dsr.csv").write_text("\n".join(lines), encoding="utf-8-sig")
    assert criteria.read_dsr(tmp_path / "dsr.csv").to_numpy().tolist() == [["007", "item", 4.5, 1200]]


@pytest.mark.parametrize("clusters", ["matching", "lda"])
@pytest.mark.parametrize("comment", ["Good item, fast shipping", "Thanks", ""])
@pytest.mark.filterwarnings("ignore:Sellers with only")
def test_sellers_without_comments_or_without_stars(comment, clusters):
    comments = pd.DataFrame({"seller": ["a", "a", "a", "unrated"], "comment": comment, "rating": [5, 3, 1, 4]})
    result = criteria_reputation(comments, dsr("a", "silent"), language="en", clusters=clusters)
    ranking = result.ranking.set_index("seller")
    assert ranking.loc["silent", ["trust", "comments"]].tolist() == pytest.approx([38 / 44, 0])
    assert ranking.loc["unrated", ["rank", "trust", "evidence"]].tolist() == [3, 0.5, False]
    assert ranking.loc["a", ["positive_percent", "stars"]].tolist() == [50, 4.5]
    assert result.profiles.query("seller == 'silent'")["weight"].tolist() == [0.25] * 4


def test_two_files_about_different_sellers_are_refused():
    with pytest.raises(InputError, match="such as 'a'"):
        criteria_reputation(pd.DataFrame({"seller": ["a"], "comment": "Good item"}), dsr("b"), language="en")


def test_one_hindi_review():
    review = pd.DataFrame({"seller": ["a"], "comment": "अच्छा उत्पाद, लेकिन डिलीवरी धीमी थी। उचित क़ीमत।"})
    result = criteria_reputation(review, dsr("a"), normalise=False)
    assert result.clusters["criterion"].tolist() == ["item", "item", "shipping", "shipping", "cost", "cost"]
    assert result.profiles["weight"].tolist() == pytest.approx([0.2, 0, 0.2, 0.2])


def test_the_three_forms_of_a_review_weigh_the_criteria_alike():
    reviews = [
        "अच्छा कपड़ा, लेकिन डिलीवरी धीमी थी",
        "acha kapra, lekin delivery dheemi thi",
        "Good fabric, but slow delivery",
    ]
    result = criteria_reputation(pd.DataFrame({"seller": list("abc"), "comment": reviews}), dsr(*"abc"))
    assert result.clusters["criterion"].tolist() == ["item", "item", "shipping", "shipping"] * 3
    assert result.profiles["weight"].tolist() == [0.5, 0, 0.5, 0] * 3


def test_without_detailed_ratings_a_reviews_stars_count_for_the_criteria_it_mentions():
    reviews = ["saman acha, quality achi, keemat sahi", "ghatiya quality", "thanks", "late delivery"]
    result = criteria_reputation(pd.DataFrame({"seller": "a", "comment": reviews, "stars": [5, 2, 1, None]}))
    profile = result.profiles.set_index("dimension")
    assert profile["count"].tolist() == [2, 0, 0, 1]
    assert profile.loc["item", ["stars", "trust"]].tolist() == pytest.approx([3.5, (2 * 3.5 / 5 + 2) / 6])


def test_reviews_without_stars_need_detailed_ratings():
    with pytest.raises(InputError, match="no stars"):
        criteria_reputation(pd.DataFrame({"seller": ["a"], "comment": "Good item"}))


@pytest.mark.parametrize(
    ("criterion", "labels"),
    {
        "item": "Accurate description, ItemAsDescribed, Item description",
        "shipping": "Delivery time, ShippingTime, Postage time, Dispatch time, Shipping speed",
        "cost": "Reasonable postage cost, ShippingAndHandlingCharges, Postage and handling charges",
    }.items(),
)
def test_the_labels_of_ebays_sites_and_its_api(criterion, labels):
    labels = labels.split(", ")
    table = pd.DataFrame({"seller": labels, "criterion": labels, "stars": 4.5, "count": 12})
    assert set(criteria.read_dsr(table)["criterion"]) == {criterion}


@pytest.mark.parametrize("clusters", ["matching", "lda"])
def test_the_hindi_marketplace_has_scores_in_range_whatever_the_order_of_rows(clusters):
    tables = [pd.read_csv(path).head(600) for path in (example("hi"), shipped("data") / "example_hi_dsr.csv")]
    result = criteria_reputation(*tables, clusters=clusters)
    ranking, profiles = result.ranking, result.profiles
    assert ranking["rank"].tolist() == list(range(1, 11))
    assert ranking.eval("0 <= lower < trust < upper <= 1").all() and profiles["weight"].min() >= 0
    assert profiles.groupby("seller")["weight"].sum().to_numpy() == pytest.approx(1)
    shuffled = criteria_reputation(*(table.sample(frac=1, random_state=0) for table in tables), clusters=clusters)
    pd.testing.assert_frame_equal(shuffled.ranking, ranking)


def test_ratings_find_their_seller_in_any_case_and_other_near_misses_are_named():
    comments = pd.DataFrame({"seller": ["Alder", "Birch", "BIRCH"], "comment": "Good item"})
    dsr = pd.DataFrame({"seller": ["ALDER", "BIRCH", "Birch"], "criterion": "item", "stars": [5, 3, 4], "count": 9})
    assert criteria_reputation(comments, dsr).ranking["seller"].tolist() == ["Alder", "Birch", "BIRCH"]
    with pytest.warns(UserWarning, match="'Alder' and 'Alder Ltd'"):
        criteria_reputation(comments, dsr.replace("ALDER", "Alder Ltd"))
