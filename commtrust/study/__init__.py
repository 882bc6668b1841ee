"""The user study of section 5.3: from the judges' choices to their ranking, and from that to Kendall's tau."""

import pandas as pd

from commtrust import reading
from commtrust.result import Result
from commtrust.study.judgements import COLUMNS, check, read_judgements
from commtrust.study.measures import kendall, rank_diff
from commtrust.study.survey import Survey, is_example

__all__ = ["COLUMNS", "Survey", "check", "is_example", "read_judgements"]


def choices(judgements: pd.DataFrame) -> pd.DataFrame:
    """How many judges preferred the seller of each row to the seller of each column."""
    won, lost = judgements["preferred"], _rejected(judgements)
    sellers = sorted({*won, *lost})
    counts = pd.crosstab(won.to_numpy(), lost.to_numpy()).reindex(index=sellers, columns=sellers, fill_value=0)
    return counts.rename_axis(index="seller", columns="preferred to")


def preferences(judgements: pd.DataFrame) -> pd.DataFrame:
    """A majority wins a pair, and a point. A tied or unjudged pair gives each side half. Equal points share a rank."""
    chosen = choices(judgements)
    table = pd.DataFrame(
        {
            "won": (chosen > chosen.T).sum(axis=1),
            "lost": (chosen < chosen.T).sum(axis=1),
            "tied": ((chosen == chosen.T) & (chosen > 0)).sum(axis=1),
            "unjudged": (chosen + chosen.T == 0).sum(axis=1) - 1,
        }
    )
    points = table["won"] + (table["tied"] + table["unjudged"]) / 2
    ranked = table.assign(points=points, rank=points.rank(ascending=False, method="min").astype(int))
    return ranked.sort_values("rank", kind="stable")


def agreement(judgements: pd.DataFrame) -> pd.DataFrame:
    """How often another judge of the same pair chose as each judge did. By chance, both shares would be 0.5."""
    chosen, won, lost = choices(judgements).stack(), judgements["preferred"], _rejected(judgements)
    same, opposite = (chosen.loc[pd.MultiIndex.from_arrays(pair)].to_numpy() for pair in ([won, lost], [lost, won]))
    counts = pd.DataFrame({"pairs": 1, "left": won == judgements["left"], "same": same - 1, "opposite": opposite})
    sums = pd.concat([counts.groupby(judgements["judge"]).sum(), counts.sum().to_frame("(all judges)").T])
    shares = {"chose_left": sums["left"] / sums["pairs"], "agreement": sums["same"] / (sums["same"] + sums["opposite"])}
    return sums[["pairs"]].assign(**shares).rename_axis("judge")


def scores(result: Result, judgements: reading.Source) -> pd.DataFrame:
    """For each judged seller, the judges' points and the four scores to compare with them. Higher is better."""
    points = preferences(read_judgements(judgements, result.comments, result.parameters))["points"]
    ranking = result.ranking.set_index("seller")
    methods = {
        "commtrust": ranking["trust"],
        "unweighted": ranking["unweighted"],
        "ratings": reading.platform_ratings(result.comments),
        "volume": ranking["comments"],
    }
    return points.to_frame("judges").join(pd.DataFrame(methods))


def correlate(scores: pd.DataFrame) -> pd.DataFrame:
    """Each column against `judges`, over the sellers that have a value in it. Tau is NaN if either ranks none apart."""
    rows = []
    for method in scores.columns.drop("judges"):
        pair = scores[["judges", method]].dropna().to_numpy(float).T
        rows.append((method, *kendall(*pair), rank_diff(*pair), pair.shape[1]))
    return pd.DataFrame(rows, columns=["method", "tau", "p_value", "rank_diff", "sellers"])


def compare(result: Result, judgements: reading.Source) -> pd.DataFrame:
    """The table in user_study.csv, from a file, a folder or a DataFrame of judgements."""
    return correlate(scores(result, judgements)).assign(preset=result.parameters.method)


def _rejected(judgements: pd.DataFrame) -> pd.Series:
    return judgements["left"].where(judgements["preferred"] == judgements["right"], judgements["right"])
