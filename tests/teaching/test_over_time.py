"""Time on the simulated example, whose changes are known, and what its notebook shows."""

from dataclasses import replace

import pandas as pd

from commtrust.plots import time as plots
from commtrust.simulation import true_changes
from commtrust.teaching import time as cases
from commtrust.time.changes import for_spreadsheets
from tools.docs import over_time


def test_the_examples_changes_are_found_dated_and_explained(example_result):
    changes = example_result.changes()
    for true in true_changes().itertuples():
        near = changes[(changes["date"] - true.date).abs() <= pd.Timedelta(days=31)]
        (found,) = near[(near["seller"] == true.seller) & (near["dimension"] == true.dimension)].to_dict("records")
        assert (found["after"] < found["before"]) == (true.after < true.before)
        behind = example_result.explain_change(found)
        assert tuple(behind["row"]) == found["rows"] and behind["comment"].iloc[0] == found["example"]
        assert (
            behind["opinions"]
            .str.contains(f"{true.dimension} {'−' if true.after < true.before else '+'}", regex=False)
            .all()
        )
    assert for_spreadsheets(changes)["rows"].iloc[0].startswith(f"{changes['rows'].iloc[0][0]}, ")

    history = example_result.history()
    sellers = cases.to_watch(history, changes)
    assert set(sellers[:2]) == set(true_changes()["seller"])
    assert plots.sellers(history, sellers, changes).axes[0].get_title("left") == sellers[0]
    assert plots.dimensions(history, sellers, changes).axes[0].get_title("left") in set(true_changes()["dimension"])


def test_shuffled_dates_fool_the_naive_rule_more(example_result):
    naive, ours = cases.false_alarms(example_result)["flagged"]
    assert ours <= 5 and ours < naive


def test_planted_reviews_are_counted_as_found(example_result, monkeypatch):
    monkeypatch.setattr(over_time, "SELLERS", 4)
    complains = example_result.comments["row"].isin(example_result.expressions.query("rating < 0")["row"])
    starred = replace(example_result, comments=example_result.comments.assign(rating=5 - 4 * complains))
    found, dated = (int(figure.removesuffix(" of 4")) for figure in over_time.planted(starred).values())
    assert 2 <= dated <= found


def test_without_dates_the_notebook_has_nothing_to_draw_and_says_so(example_result, capsys):
    result = replace(example_result, comments=example_result.comments.assign(date=pd.NaT))
    history, changes, trial = result.history(), result.changes(), result.half_lives()
    cases.describe_dates(result, history)
    assert "no dates" in capsys.readouterr().out and trial.empty
    sellers = cases.to_watch(history, changes)
    shown = [plots.sellers(history, sellers, changes), plots.dimensions(history, sellers, changes)]
    shown += [cases.false_alarms(result), cases.behind_the_worst_fall(result, changes)]
    assert shown == [None] * 4
