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
        ({"comment": "A+", "buyer": "ann", "Feedback ID": [1, 2]}, 2),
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
