"""Runs that 0.1.0 and 0.2.0 made of simulated comments. Never regenerate them: they stand for those that users keep."""

import re
from pathlib import Path

import pandas as pd
import pytest

import commtrust
from commtrust import pages
from commtrust.runs import steps
from commtrust.verification import verify

STORED = Path(__file__).parents[1] / "stored"
DATED = ["format_1_dated", "format_2"]


@pytest.fixture(scope="module")
def today():
    return commtrust.analyze(STORED / "comments.csv")


@pytest.mark.parametrize("name", ["format_1", *DATED])
def test_an_old_run_keeps_its_numbers_and_gains_todays_columns(name, today):
    result = commtrust.load(STORED / name)
    for table in steps.RESULT_TABLES:
        stored = pd.read_parquet(STORED / name / steps.table_file(table)).drop(columns="date", errors="ignore")
        pd.testing.assert_frame_equal(getattr(result, table)[stored.columns], stored)
        assert set(getattr(result, table)) == set(getattr(today, table))
    assert not result.parameters.count_ratings and result.parameters.discount_repeats == (name == "format_2")


@pytest.mark.parametrize("name", ["format_1", *DATED])
def test_an_old_run_answers_every_question(name, tmp_path):
    result = commtrust.load(STORED / name)
    sellers = result.ranking["seller"].tolist()
    assert result.summary()["rows"] == len(result.comments)
    assert sellers[0] in repr(result) and "<table" in result._repr_html_()
    assert result.probability_better().loc[sellers[0], sellers[-1]] > 0.5
    assert set(result.likely_ranks().index) == set(result.rerank({"delivery": 1})["seller"]) == set(sellers)
    assert result.explain(sellers[-1], rating=-1)["marked"].str.contains("[", regex=False).all()
    assert 0 < result.themes(sellers[-1])["comments"].sum() < result.themes()["comments"].sum()
    assert len(result.expression_themes) == len(result.expressions)
    assert "counted" in result.repeats() and "modifier" in result.unrated()
    pages.write_survey(result, tmp_path / "survey.html")
    pages.write_report(result, tmp_path / "report.html")
    assert f"{100 * result.ranking['trust'][0]:.1f}" in (tmp_path / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", DATED)
def test_an_old_run_has_its_history(name, today):
    result = commtrust.load(STORED / name)
    assert result.comments["date"].equals(today.comments["date"])
    assert set(result.history()["seller"]) == set(result.ranking["seller"])
    theme = result.themes().iloc[0]
    assert result.theme_history(theme["theme"])["comments"].sum() == theme["comments"]
    assert list(result.changes()) == list(today.changes()) and list(result.half_lives()) == list(today.half_lives())


@pytest.mark.parametrize("name", DATED)
def test_verify_finds_an_old_runs_input_unchanged_and_names_the_release(name):
    """Only the tables of the result are kept here, and today's models rate differently."""
    found = verify(STORED / name, STORED / "comments.csv")
    assert not [line for line in found if re.match(r"comments\.(date|rating|seller|comment)|.*of the file", line)]
    assert not [line for line in found for table in steps.RESULT_TABLES if steps.table_file(table) in line]
    assert any(re.fullmatch(r"commtrust was 0\.[12]\.0 and is now .*", line) for line in found)
