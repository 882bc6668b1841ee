from pathlib import Path

import pandas as pd
import pytest

import commtrust
from commtrust.dimensions import themes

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
    table = pd.DataFrame(SAID, columns=["seller", "modifier", "head", "pattern", "dimension", "rating", "times"])
    table = table.loc[table.index.repeat(table["times"])].reset_index(drop=True)
    phrase = (table["modifier"] + " " + table["head"]).str.removesuffix(" (implied)")
    return table.assign(row=table.index, phrase=phrase)


def test_like_phrases_join_under_a_natural_name_and_unlike_ones_stay_apart(expressions):
    found = themes.table(expressions, themes.names(expressions))
    assert found.to_numpy().tolist() == [
        ["rude staff", "service", -1, 10, ["rude", "rude staff", "rude cashier"]],
        ["avoid", "seller", -1, 4, ["avoid acme", "avoid"]],
        ["missing items", "item", -1, 4, ["missing items", "missing item"]],
        ["poor quality", "item", -1, 3, ["poor quality", "terrible quality"]],
        ["good quality", "item", 1, 2, ["good quality"]],
        ["poor selection", "item", -1, 1, ["poor selection"]],
    ]


def test_a_comment_counts_once_and_the_order_of_rows_changes_nothing(expressions):
    one_comment = expressions.assign(row=0)
    assert set(themes.table(one_comment, themes.names(one_comment))["comments"]) == {1}
    assert themes.names(expressions.iloc[::-1]).sort_index().equals(themes.names(expressions))


def test_with_no_opinion_there_is_no_theme(expressions):
    neutral = expressions[expressions["rating"] == 0]
    assert themes.names(neutral).isna().all()
    assert list(themes.table(neutral, themes.names(neutral))) == themes.COLUMNS


def test_a_run_of_format_1_has_themes_for_each_seller():
    result = commtrust.load(Path(__file__).parents[1] / "stored" / "format_1")
    for seller, own in result.expressions.query("rating != 0").groupby("seller"):
        assert set(result.themes(seller)["phrases"].sum()) == set(own["phrase"])
    with pytest.raises(commtrust.InputError, match="No seller"):
        result.themes("nobody")
