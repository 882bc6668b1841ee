"""The demonstrations of the notebook on time. All of them cope with comments that have no dates."""

from dataclasses import replace

import numpy as np
import pandas as pd

from commtrust import display, own_steps
from commtrust.evaluation.scores import as_market, shuffled
from commtrust.result import Result
from commtrust.teaching import cases, say
from commtrust.time.history import OVERALL, dated

SELLERS, COMMENTS, SHUFFLES = 10, 150, 10  # The size of the experiment with shuffled dates.


def with_dates(result: Result) -> Result:
    """The result to follow through time. A stored run cannot call the user's score, so it loses its dates."""
    if reason := own_steps.why_not("score", result.parameters):
        say(f"There is no history here. {reason}")
        return replace(
            result, comments=result.comments.assign(date=pd.NaT), parameters=cases.vary(result.parameters, score=None)
        )
    return result


def describe_dates(result: Result, history: pd.DataFrame) -> None:
    """Say what the history rests on."""
    days, used = dated(result.comments)["date"], (result.comments["weight"] > 0).sum()
    if days.empty:
        say("These comments have no dates, so only the cases by hand will show anything. Is date_column needed?")
    else:
        span = f"from {days.min():%Y-%m-%d} to {days.max():%Y-%m-%d}"
        say(f"{len(days):,} of the {used:,} comments have a date, {span}. The history is by {history.attrs['period']}.")


def to_watch(history: pd.DataFrame, changes: pd.DataFrame) -> list[str]:
    """The sellers with dates: those with the largest changes first, and then those with the most comments."""
    size = history[history["dimension"] == OVERALL].groupby("seller")["comments"].sum()
    moved = (changes["after"] - changes["before"]).abs().groupby(changes["seller"]).max()
    table = pd.DataFrame({"moved": moved, "size": size}).sort_values(["moved", "size"], ascending=False)
    return list(table.index)


def behind_the_worst_fall(result: Result, changes: pd.DataFrame) -> display.Marked | None:
    """Put the largest fall, a lasting one if any, into words, and show five of its comments."""
    falls = changes.assign(drop=changes["before"] - changes["after"]).query("drop > 0 and comments > 0")
    if falls.empty:
        say("No clear fall was found.")
        return None
    fall = falls.sort_values(["lasting", "drop"]).iloc[-1]
    kind = "a lasting change" if fall["lasting"] else f"a blip of {fall['size']} comments, to {fall['until']:%Y-%m-%d}"
    say(
        f"About {fall['date']:%Y-%m-%d}, trust in {fall['seller']} ({fall['dimension']}) fell from "
        f"{fall['before']:.2f} to {fall['after']:.2f}: {kind}. These are its most telling comments."
    )
    return result.explain_change(fall.to_dict() | {"rows": fall["rows"][:5]})


def false_alarms(result: Result) -> pd.DataFrame | None:
    """Shuffle the dates of a sample of the largest sellers, and count the sellers that each rule still flags."""
    read = dated(result.comments)
    if read.empty:
        return None
    largest = read[read["seller"].isin(read["seller"].value_counts().index[:SELLERS])]
    sample = largest.sample(frac=1, random_state=0).groupby("seller").head(COMMENTS)
    copies = pd.concat(sample.assign(seller=sample["seller"] + f" {copy}") for copy in range(SHUFFLES))
    market = shuffled(as_market(result, copies), np.random.default_rng(0))

    extremes = market.history().groupby(["seller", "dimension"]).agg({"lower": "max", "upper": "min"})
    apart = extremes[extremes["lower"] > extremes["upper"]].reset_index()
    flagged = {"two periods' intervals do not overlap": apart, "changes()": market.changes()}
    counts = pd.Series({rule: table["seller"].nunique() for rule, table in flagged.items()})
    return pd.DataFrame({"shuffled sellers": copies["seller"].nunique(), "flagged": counts}).rename_axis("rule")
