from pathlib import Path

import pandas as pd
import pytest

from commtrust.parameters import Parameters
from commtrust.reading import read_comments

LONG = "The kettle came a week late and its lid was cracked."


def used(source):
    return read_comments(source, Parameters.of())["status"].eq("used").sum()


@pytest.mark.parametrize(
    ("columns", "count"),
    [
        ({"comment": "A+", "buyer": ["ann", "ann", "bo"], "date": "2024-06-12"}, 2),
        ({"comment": "A+", "buyer": "ann", "date": ["2024-06-12", "2024-07-12"]}, 2),
        ({"comment": "A+", "buyer": "ann", "Feedback ID": [71, 72], "date": "2024-06-12"}, 2),
        ({"comment": "A+", "buyer": ["Amazon Customer"] * 2, "date": "2024-06-12"}, 2),
        ({"comment": "A+", "date": ["2024-06-12 10:31:07"] * 2}, 1),
        ({"comment": LONG, "date": ["2024-06-12"] * 2}, 1),
        ({"comment": LONG, "date": "2024-06-12", "buyer": ["a***b", "c***d"]}, 2),
        ({"comment": LONG, "date": ["2024-06-12", "2024-06-12", "2024-06-13"]}, 3),
        ({"comment": LONG, "date": ["Past month"] * 2}, 2),
        ({"comment": [*(f"{LONG} {n}" for n in range(10)), "A+"] * 2, "date": "2024-06-12"}, 11),
    ],
)
def test_a_review_counts_once_and_other_buyers_same_words_all_count(columns, count):
    assert used(pd.DataFrame({"seller": "A"} | columns)) == count


def test_overlapping_exports(tmp_path):
    overlap = "seller,comment,date\nA,Good,2024-01-31\nA,Good,2024-01-31\n"
    (tmp_path / "jan.csv").write_text(overlap)
    (tmp_path / "feb.csv").write_text(f"{overlap}A,Good,2024-02-01\n")
    assert used(tmp_path) == 3


def test_an_id_that_each_export_gives_anew_drops_nothing():
    assert used(Path(__file__).parent / "samples/ids_restart") == 6
    assert (
        used(pd.DataFrame({"seller": "A", "comment": "A+", "review_id": 1, "date": ["2024-01-05", "2024-02-05"]})) == 2
    )


@pytest.mark.filterwarnings("ignore:Dates such as")
@pytest.mark.parametrize(
    ("dates", "count"), [(["03/04/2024", "05/06/2024"], 2), (["03/04/2024"] * 2, 1), (["", ""], 2)]
)
def test_blank_dates_make_no_duplicates(dates, count):
    assert used(pd.DataFrame({"seller": "A", "comment": "Late again", "buyer": "ann", "date": dates})) == count


def test_a_wordless_rating_is_kept_and_counts_once():
    table = {"seller": ["A", "A", "A", ""], "comment": "", "rating": 1, "buyer": ["ann", "ann", "bo", "cy"]}
    comments = read_comments(pd.DataFrame(table | {"date": "2024-06-12"}), Parameters.of())
    assert comments["status"].tolist() == ["empty", "duplicate", "empty", "no seller"]
    assert comments["rating"].tolist() == [1] * 4
