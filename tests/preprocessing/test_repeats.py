from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import commtrust
from commtrust.parameters import Parameters
from commtrust.preprocessing.repeats import discount

PRAISE = "Amazing shop, everything was brilliant!"


def distinct(seller, count):
    return [f"Order number {n} from {seller} came on the day when they said that it would" for n in range(count)]


def weighed(sellers, p=None, **columns):
    rows = [(seller, text) for seller, texts in sellers.items() for text in texts]
    table = pd.DataFrame(rows, columns=["seller", "comment"]).assign(**{"status": "used"} | columns)
    return discount(table, p or Parameters.of())


def counted(table, seller, text):
    return table.query("seller == @seller and comment == @text")["weight"].sum()


def test_one_buyers_comments_on_a_seller_share_a_vote_and_unknown_buyers_do_not():
    table = weighed({"a": distinct("a", 6), "b": ["Fine"]}, buyer=pd.array([0, 0, 0, 0, None, None, 0], "Int64"))
    assert table["weight"].tolist() == [0.25] * 4 + [1] * 3
    assert table["repeat"].fillna("").tolist() == ["same buyer"] * 4 + [""] * 3


@pytest.mark.parametrize("text", ["Item not received", "Great seller", "Never arrived. No refund. Avoid this seller"])
def test_a_short_phrase_counts_in_full_even_where_buyers_are_unknown(text):
    assert weighed({"a": [text] * 20, "b": distinct("b", 20)})["weight"].eq(1).all()


def test_different_buyers_may_share_a_longer_one():
    table = {"a": ["Great product, fast shipping, thank you"] * 190}
    assert weighed(table, buyer=range(190))["weight"].sum() == 190
    assert weighed(table)["weight"].sum() == pytest.approx(20)


@pytest.mark.parametrize("buyer", [None, range(120)])
def test_fakes_that_shuffle_a_scripts_sentences_count_as_a_few(buyer):
    script = [f"The {dish} was the best that I have had." for dish in ["soup", "fish", "rice", "tea", "cake", "pie"]]
    fakes = [" ".join(three) for three in combinations(script, 3)]
    table = weighed({"a": fakes + distinct("a", 50), "b": distinct("b", 50)}, buyer=buyer)
    assert table["weight"][:20].sum() < 2.5 and table["weight"][20:].eq(1).all()


def test_a_sentence_that_most_sellers_are_told_is_no_copy():
    told = ["The parcel came on time and all was just as it was described"] * 5
    assert weighed({name: told + distinct(name, 20) for name in "abcde"})["weight"].eq(1).all()


def test_case_and_punctuation_do_not_make_a_new_text():
    variants = [PRAISE + "!" * n for n in range(60)] + [PRAISE.upper(), PRAISE.replace(",", "  ")]
    assert weighed({"a": variants})["weight"].sum() == pytest.approx(40)


def test_one_buyers_wordless_ratings_share_a_vote():
    table = weighed({"a": [""] * 5}, status="empty", rating=[1, 1, 1, 1, None], buyer=[0, 0, 0, 1, 2])
    assert table["weight"].tolist() == pytest.approx([1 / 3] * 3 + [1, 0])


def test_honest_stock_phrases_are_hardly_touched():
    rng, stock = (
        np.random.default_rng(0),
        ["Great seller", "A+++", "Fast shipping, just as described, thanks", "अच्छा है"],
    )
    sizes = {f"s{n}": size for n, size in enumerate([10, 30, 100, 300, 1000] * 3)}
    table = weighed({name: distinct(name, size) + list(rng.choice(stock, size // 2)) for name, size in sizes.items()})
    assert table["weight"].mean() > 0.995


def test_a_scrape_with_no_ids_that_saved_its_pages_twice_counts_as_the_clean_file():
    clean = {name: [*distinct(name, 20), "Love it", "Perfect", "Broken"] for name in "abc"}
    table = weighed({"a": clean["a"] * 3, "b": clean["b"] + clean["b"][5:], "c": clean["c"]})
    assert table.groupby(["seller", "comment"])["weight"].sum().to_numpy() == pytest.approx(1)


def test_the_papers_method_discounts_nothing_and_unused_rows_never_count():
    table = weighed({"a": [PRAISE] * 3}, Parameters.of(method="paper"), status=["used", "used", "automatic"])
    assert table["weight"].tolist() == [1, 1, 0] and table["repeat"].isna().all()


def test_the_result_says_whose_feedback_was_discounted_and_why():
    rows = [("padded", PRAISE)] * 50 + [("padded", "The lamp arrived broken"), ("fair", "Good lamp")]
    result = commtrust.analyze(pd.DataFrame(rows, columns=["seller", "comment"]))
    assert result.repeats().round().to_numpy().tolist() == [["padded", "copied text", 50, 40]]
    assert result.ranking.set_index("seller")["repeats"].to_dict() == {"fair": 0, "padded": 10}
    assert result.summary()["used, discounted as copied text"] == 50
