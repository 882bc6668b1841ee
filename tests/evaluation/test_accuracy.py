import pandas as pd
import pytest
from made_up_reviews import labelled

from commtrust import criteria_reputation
from commtrust.errors import InputError
from commtrust.evaluation import accuracy, datasets, scores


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


@pytest.mark.parametrize(
    ("spoilt", "expected"),
    [({}, 1), ({"sign": -1}, 0.5), ({"aspect_start": 0, "aspect_end": 3}, 0.5), ({"opinion_start": 99}, 0.5)],
)
def test_a_triplet_needs_its_head_its_modifier_and_its_sign(spoilt, expected):
    data = labelled(2, quality=1)
    for column, value in spoilt.items():
        data.opinions.loc[0, column] = value
    assert accuracy.Words(data)({})["triplet F1"][0] == expected


def test_only_texts_with_clear_signed_labels_are_scored():
    opinions = pd.DataFrame(
        [(0, 1, "a", "item"), (0, -1, "b", "price"), (1, 0, "a", "item"), (2, -1, "c", None), (3, -1, None, None)],
        columns=["row", "sign", "category", "dimension"],
    )
    table = accuracy.signed(datasets.Labelled(pd.DataFrame({"comment": list("vwxyz")}), opinions))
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
    assert accuracy.Comments(sample, overall=True).found({})["-"].tolist() == [False, True, False]


def test_ties_are_counted_among_sellers_with_ratings():
    dsr = pd.DataFrame({"seller": list("abc"), "criterion": "item", "stars": 5, "count": [10, 10, 20]})
    reputation = criteria_reputation(pd.DataFrame({"seller": list("abcd"), "comment": "Good item."}), dsr, "en")
    ties = scores.ties(reputation, pd.DataFrame({"seller": list("abcd"), "positive": 9, "negative": 0}))
    assert ties["largest tie"].tolist() == [3, 3, 2, 2]


def test_precision_follows_the_labels():
    data = labelled(60)
    right = accuracy.Words(data)({}).iloc[0]
    data.opinions["sign"] *= -1
    wrong = accuracy.Words(data)({}).iloc[0]
    assert right[["positive precision", "negative precision"]].min() > 0.9
    assert wrong[["positive precision", "negative precision"]].max() < 0.1


def test_a_users_own_clusters_are_matched_to_the_labels_names():
    def by_head(opinions):
        return opinions["head"].map({"delivery": "first", "price": "second"}).fillna("third")

    sample = pd.DataFrame({"comment": ["Slow delivery.", "Great price."], "labels": [["delivery-"], ["price+"]]})
    assert accuracy.Comments(sample)({"cluster": by_head})["dimension F1"][0] == 1


def test_a_wrong_dimension_of_the_domain_is_not_renamed():
    sample = pd.DataFrame({"comment": ["Slow delivery."], "labels": [["price-"]]})
    assert accuracy.Comments(sample)({})["dimension F1"][0] == 0


def test_b_cubed_by_hand():
    check = accuracy.Themes(pd.DataFrame({"comment": list("abcd"), "theme": ["late", "late", "late", "rude"]}))
    figures = check.b_cubed(pd.Series({0: "x", 1: "x", 3: "x"})).iloc[0]  # The third has no theme, and is alone.
    precision, recall = (2 / 3 + 2 / 3 + 1 + 1 / 3) / 4, (2 / 3 + 2 / 3 + 1 / 3 + 1) / 4
    assert figures.tolist() == pytest.approx([precision, recall, 2 * precision * recall / (precision + recall)])
