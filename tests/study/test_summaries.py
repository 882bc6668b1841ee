"""Fig. 4's summaries, and what hides a seller's name in them."""

from unittest.mock import Mock

import pandas as pd
import pytest
from marked_up import result_of

from commtrust import analyze
from commtrust.study import summaries


def test_a_summary_has_the_count_the_percentage_and_three_themes_of_each_sign_with_verdicts_last(monkeypatch):
    praise = ["+fresh bread"] * 3 + ["+soft wool"] * 2 + ["+loud bell", "+warm coat"]
    said = {"a": [*praise, "-awful thing", "-awful thing -slow delivery", "-rotten fruit"], "b": ["-mouldy bread"]}
    result = result_of(said)
    names = result.expressions["modifier"] + " " + result.expressions["head"]
    themed = result.expressions.assign(theme=names, verdict=names == "awful thing")
    monkeypatch.setattr(type(result), "found_themes", Mock(said=themed))
    item, delivery = summaries.summaries(result, ["a"]).drop(columns="seller").to_numpy().tolist()
    assert item[:4] == ["item", 10, 70, [("fresh bread", 3), ("soft wool", 2), ("loud bell", 1)]]
    assert item[4] == [("rotten fruit", 1), ("awful thing", 2)]
    assert delivery == ["delivery", 1, 0, [], [("slow delivery", 1)]]


@pytest.mark.slow
def test_neutral_expressions_are_left_out_and_a_bare_verdict_keeps_its_words():
    said = ["Great seller!", "Great seller. It came in a brown box.", "My second order, and very slow shipping."]
    result = analyze(pd.DataFrame({"seller": "a", "comment": said}))
    table = summaries.summaries(result, ["a"]).set_index("dimension")
    assert 0 < table["count"].sum() == result.expressions["rating"].ne(0).sum() < len(result.expressions)
    assert table.at["seller", "positive"] == [("great seller", 2)]


def test_a_discovered_dimension_is_named_by_its_commonest_heads():
    result = result_of({"a": ["+fast shipping", "+quick shipping", "-slow post"]}, K=2)
    assert summaries.summaries(result, ["a"])["about"].tolist() == ["shipping, post"]


def test_the_sample_follows_the_seed_and_not_the_order_of_rows():
    said = [f"comment {i}" for i in range(40)]

    def drawn(comments, seed):
        return summaries.sample(result_of({"a": comments, "b": said}, seed=seed), ["a"])["comment"].tolist()

    assert len(set(drawn(said, 0))) == 12
    assert drawn(said, 0) == drawn(said[::-1], 0) != drawn(said, 1)


@pytest.mark.parametrize(
    ("seller", "comment", "shown"),
    [
        ("Oddsock", "ODD SOCK and oddsock's socks", "[name] and [name]'s socks"),
        ("Zorbo Fast Parts", "Zorbo is fast", "[name] is fast"),
        ("A", "a fast seller", "a fast seller"),
        ("कछुआ स्टोर", "कछुआ अच्छा है", "[name] अच्छा है"),
        ("(*", "fast (*", "fast (*"),
    ],
)
def test_a_name_is_hidden_but_ordinary_words_are_not(seller, comment, shown):
    said = {seller: [comment], "other": ["fast parts"]}
    assert summaries.name_hider(result_of(said).comments, said)(comment) == shown
