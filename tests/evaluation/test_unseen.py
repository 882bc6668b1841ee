"""What notebook 07 scores is no part of what the tools learn from."""

import importlib
import re
from pathlib import Path

import pandas as pd
import pytest

from commtrust.evaluation import markets

TOOLS = Path(__file__).parents[2] / "tools"
LEARNERS = sorted([*TOOLS.glob("ratings/*.py"), *TOOLS.glob("words/*.py")])
NEVER = r"restaurants\(|restaurants/|fabsa|app_reviews|airbnb\(|airbnb-|lounges\(|skytrax|memd|evaluation\.checks"
HELD_OUT = r"""["'/](dev|test)["'.]"""


@pytest.fixture(scope="module")
def labelled_rows():
    tables = [pd.read_csv(path) for path in TOOLS.glob("ratings/labels/*.csv")]
    return pd.concat(table[["file", "row"]] for table in tables if "file" in table)


def test_no_tool_that_learns_names_an_unseen_data_set():
    assert LEARNERS
    named = {path.name: re.findall(NEVER, path.read_text(encoding="utf-8"), re.IGNORECASE) for path in LEARNERS}
    assert not any(named.values()), named


def test_only_the_grades_learn_from_the_hotels():
    named = [path.name for path in LEARNERS if re.search("tripadvisor/|hotel_reviews", path.read_text("utf-8"))]
    assert named == ["warmth.py"]


def test_the_grades_are_cross_validated_by_whole_hotels(monkeypatch):
    pytest.importorskip("onnx")
    monkeypatch.syspath_prepend(TOOLS / "ratings")
    warmth = importlib.import_module("warmth")
    hotels = pd.DataFrame({"seller": [f"hotel {n % 7}" for n in range(40)], "others": 4.0})
    reviews = pd.concat([pd.DataFrame({"seller": ["no hotel"]}), hotels], ignore_index=True)
    folds = warmth.folds(reviews)
    assert sorted(row for rows in folds for row in rows) == list(range(1, 41))
    assert sum(reviews["seller"][rows].nunique() for rows in folds) == 7


def test_the_rating_tools_load_held_out_files_only_to_leave_their_texts_out():
    lines = [line for path in TOOLS.glob("ratings/*.py") for line in path.read_text(encoding="utf-8").splitlines()]
    assert {line.split()[0] for line in lines if re.search(HELD_OUT, line)} == {"scored"}


def test_our_labels_are_on_no_scored_file_or_row(labelled_rows):
    file, row = labelled_rows["file"], labelled_rows["row"]
    assert not file.str.contains(
        r"^(?:tripadvisor|restaurants|fabsa|airbnb-albany|skytrax|memd-absa)/|/(?:dev|test)\."
    ).any()
    assert (row[file.str.match("daraz|hindi-complaints")] % markets.HELD_OUT).min() > 0
    assert set(row[file.str.match("hindi-iitp")] % 2) == {0}


def test_training_reviews_hold_no_scored_row_and_no_copy_of_one(monkeypatch, tmp_path):
    texts = ["Scored", "one", "SCORED ", "two", "three", "Also scored", "four"]
    pd.DataFrame({"Review": texts, "Sentiment": "Positive"}).to_csv(tmp_path / "reviews.csv")
    monkeypatch.setattr(markets, "fetch", lambda _: tmp_path / "reviews.csv")
    assert markets.daraz("test")["comment"].tolist() == ["Scored", "Also scored"]
    assert markets.daraz()["comment"].tolist() == ["one", "two", "three", "four"]
