from pathlib import Path

import pandas as pd
import pytest

import commtrust
from commtrust import themes

SAID = [
    ("Acme", "rude", "staff", "amod", "service", -1, 4),
    ("Acme", "rude", "(implied)", "implied", "service", -1, 5),
    ("Bolt", "rude", "cashier", "amod", "service", -1, 1),
    ("Acme", "missing", "items", "amod", "item", -1, 3),
    ("Bolt", "missing", "item", "amod", "item", -1, 1),
    ("Acme", "poor", "quality", "amod", "item", -1, 2),
    ("Bolt", "terrible", "quality", "amod", "item", -1, 1),
    ("Bolt", "poor", "selection", "amod", "item", -1, 1),
    ("Acme", "good", "quality", "amod", "item", 1, 2),
    ("Acme", "avoid", "acme", "verb", "seller", -1, 3),
    ("Bolt", "avoid", "(implied)", "implied", "seller", -1, 1),
    ("Bolt", "blue", "box", "amod", "item", 0, 1),
]


@pytest.fixture(scope="module")
def expressions():
    return table_of(SAID)


def table_of(said):
    table = pd.DataFrame(said, columns=["seller", "modifier", "head", "pattern", "dimension", "rating", "times"])
    table = table.loc[table.index.repeat(table["times"])].reset_index(drop=True)
    phrase = (table["modifier"] + " " + table["head"]).str.removesuffix(" (implied)")
    return table.assign(row=table.index, phrase=phrase)


def test_like_phrases_join_under_a_natural_name_and_unlike_ones_stay_apart(expressions):
    found = themes.table(expressions, themes.names(expressions)["market"])
    assert found.to_numpy().tolist() == [
        ["rude staff", "service", -1, 10, ["rude", "rude staff", "rude cashier"]],
        ["avoid", "seller", -1, 4, ["avoid acme", "avoid"]],
        ["missing items", "item", -1, 4, ["missing items", "missing item"]],
        ["poor quality", "item", -1, 3, ["poor quality", "terrible quality"]],
        ["good quality", "item", 1, 2, ["good quality"]],
        ["poor selection", "item", -1, 1, ["poor selection"]],
    ]


def test_a_seller_has_each_theme_in_its_own_buyers_words(expressions):
    named = expressions.join(themes.names(expressions)).dropna(subset="own")
    assert all(set(own["own"]) <= set(own["phrase"]) for _, own in named.groupby("seller"))
    assert named.query("seller == 'Bolt' and market == 'rude staff'")["own"].tolist() == ["rude cashier"]


def test_a_phrase_of_two_comments_is_a_better_name_than_a_finer_phrase_of_one():
    said = [("A", "rude", "staff", "amod", "service", -1, 1), ("A", "rude", "(implied)", "implied", "service", -1, 2)]
    assert set(themes.names(table_of(said))["own"]) == {"rude"}


def test_two_dimensions_do_not_share_a_name_if_one_has_another():
    said = [("disappointed", "item", 9), ("disappointed", "seller", 4), ("disappointing", "seller", 3)]
    said += [("terrible", "seller", 2)]
    found = table_of([("A", word, "(implied)", "implied", dimension, -1, times) for word, dimension, times in said])
    for _, names in themes.names(found).items():
        assert themes.table(found, names)["theme"].tolist() == ["disappointed", "terrible"]


@pytest.mark.parametrize(
    "pairs",
    [
        ["expensive box", "poor value", "high prices"],
        ["repetitive items", "poor variety", "limited choice"],
        ["cancelled subscription", "cancel (implied)", "unsubscribed (implied)"],
    ],
)
def test_one_complaint_in_different_words_is_one_theme(pairs):
    found = table_of([("A", *pair.split(), "amod", "item", -1, 2) for pair in [*pairs, "wrong price"]])
    assert themes.table(found, themes.names(found)["own"])["comments"].tolist() == [6, 2]


def test_a_comment_counts_once_and_the_order_of_rows_changes_nothing(expressions):
    one_comment = expressions.assign(row=0)
    assert set(themes.table(one_comment, themes.names(one_comment)["market"])["comments"]) == {1}
    assert themes.names(expressions.iloc[::-1]).sort_index().equals(themes.names(expressions))


def test_with_no_opinion_there_is_no_theme(expressions):
    neutral = expressions[expressions["rating"] == 0]
    assert themes.names(neutral).isna().all(axis=None)
    assert list(themes.table(neutral, themes.names(neutral)["market"])) == themes.COLUMNS


def test_a_run_of_format_1_has_themes_for_each_seller():
    result = commtrust.load(Path(__file__).parents[1] / "stored" / "format_1")
    for seller, own in result.expressions.query("rating != 0").groupby("seller"):
        assert set(result.themes(seller)["phrases"].sum()) == set(own["phrase"])
    with pytest.raises(commtrust.InputError, match="No seller"):
        result.themes("nobody")
