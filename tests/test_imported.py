import pandas as pd
import pytest

import commtrust
from commtrust import InputError
from commtrust.analysis import from_expressions
from commtrust.pages import write_report

COMMENTS = pd.DataFrame(
    {
        "seller": ["a", "a", "b", "b"],
        "comment": ["Fast shipping, lovely lamp", "The price was too high", "Slow delivery", "Terrible!"],
    }
)
FOUND = pd.DataFrame(
    [(0, "Fast", "shipping", 1), (0, "lovely", "lamp", 1), (1, "too high", "price", -1), (2, "slow", "delivery", -1),
     (3, "terrible", None, -1)],
    columns=["row", "modifier", "head", "rating"],
)  # fmt: skip


def test_four_columns_give_a_whole_result(tmp_path):
    result = from_expressions(COMMENTS, FOUND)
    assert result.ranking["seller"].tolist() == ["a", "b"]
    assert result.expressions["dimension"].tolist()[:4] == ["delivery", "item", "price", "delivery"]
    assert result.explain("a", rating=-1)["marked"].tolist() == ["The [price] was [too high]"]
    assert set(result.themes("b")["phrases"].explode()) == {"slow delivery", "terrible"}
    write_report(result, tmp_path / "report.html")
    assert result.themes("b")["theme"][0] in (tmp_path / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("method", ["extended", "paper"])
def test_our_own_expressions_give_our_own_result_again(method, tmp_path):
    ours = commtrust.analyze(COMMENTS, method=method)
    ours.expressions.to_csv(tmp_path / "found.csv", index=False)
    for source in (ours.expressions, tmp_path / "found.csv"):
        again = from_expressions(COMMENTS, source, method=method)
        for table in ("expressions", "profiles", "ranking"):
            pd.testing.assert_frame_equal(getattr(again, table), getattr(ours, table), check_dtype=False)


def test_given_dimensions_are_kept_and_blank_ones_are_matched_to_them():
    result = from_expressions(COMMENTS, FOUND.assign(dimension=["Logistics", "Goods", "Money", None, "Goods"]))
    assert result.expressions["dimension"].tolist() == ["Logistics", "Goods", "Money", "Logistics", "Goods"]
    assert set(result.profiles["dimension"]) == {"Logistics", "Goods", "Money"}


def test_signs_may_be_words_and_unwritten_words_have_no_offsets():
    found = FOUND.assign(rating=["POS", "positive", "NEG", "-", "−1"], modifier=["speedy", *FOUND["modifier"][1:]])
    result = from_expressions(COMMENTS, found)
    assert result.expressions["rating"].tolist() == [1, 1, -1, -1, -1]
    assert result.explain("a", "delivery")["marked"].tolist() == ["Fast [shipping], lovely lamp"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"rating": [2, 2, 1, 1, 1]}, "rating '2'"),
        ({"rating": [1, 0.5, 1, 1, 1]}, "rating '0.5'"),
        ({"rating": [1, None, 1, 1, 1]}, "rating ''"),
        ({"row": [1, 1, 2, 3, 4]}, "row '4'.* 0 to 3"),
        ({"row": [0, 0.5, 1, 2, 3]}, "row '0.5'"),
        ({"modifier": ""}, "modifier ''"),
        ({"modifier_at": 90}, "modifier_at '90'"),
        ({"head_at": "start"}, "head_at 'start'"),
        ({"warmth": 0.9}, "Expression 2 .* warmth '0.9'"),
        ({"negated": "maybe"}, "negated 'maybe'"),
    ],
)
def test_a_bad_cell_is_named(change, message):
    with pytest.raises(InputError, match=message):
        from_expressions(COMMENTS, FOUND.assign(**change))


@pytest.mark.parametrize("content", [b"", b"\n", b"row,modifier,head,rating\n"])
def test_an_empty_file_is_named(content, tmp_path):
    (tmp_path / "found.csv").write_bytes(content)
    with pytest.raises(InputError, match="empty"):
        from_expressions(COMMENTS, tmp_path / "found.csv")


def test_a_comma_may_be_decimal_but_thousands_are_never_a_fraction(tmp_path):
    found = FOUND.assign(warmth=[0.875, 1, 0.25, 0, 0.1]).astype({"row": float, "rating": float})
    found.to_csv(tmp_path / "found.csv", sep=";", decimal=",", index=False)
    assert from_expressions(COMMENTS, tmp_path / "found.csv").expressions["warmth"].tolist() == [0.875, 1, 0.25, 0, 0.1]
    with pytest.raises(InputError, match="row '1,000'"):
        from_expressions(COMMENTS, FOUND.assign(row="1,000"))


def test_a_missing_column_is_named():
    with pytest.raises(InputError, match="head"):
        from_expressions(COMMENTS, FOUND.drop(columns="head"))


@pytest.mark.parametrize("setting", [{"polarity": "sentiwordnet"}, {"K": 3}, {"domain": "hotel"}])
def test_a_setting_that_the_table_overrides_is_named(setting):
    with pytest.warns(UserWarning, match=f"'{next(iter(setting))}' has no effect"):
        from_expressions(COMMENTS, FOUND.assign(dimension="all"), **setting)


def test_expressions_of_comments_that_do_not_count_are_left_out_aloud():
    with pytest.warns(UserWarning, match=r"1 expressions are left out .*\(no seller\)"):
        result = from_expressions(COMMENTS.assign(seller=["a", "a", "b", ""]), FOUND)
    assert result.expressions["row"].tolist() == [0, 0, 1, 2]
