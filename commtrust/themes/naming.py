"""Name a theme by the short phrase of its buyers that, read alone, says what the whole theme says."""

import numpy as np
import pandas as pd

from commtrust.parameters import Parameters
from commtrust.themes import clauses

MEMBERS, FINALISTS = 150, 24  # A theme's most central opinions offer phrases, and the model reads the likeliest.
SHORT = 6  # Words. Each further one counts against a name.
# A whole clause is grammatical. The words from head to modifier may be cut short, and a pair of words may not be said.
FLUENCY = {"clause": 0.1, "span": 0.03, "phrase": 0.0}
WORD = r"[^\s,.!?।]+"
PARTICULAR = r"[\d\[\]£$€₹\"“”*]"  # Sums, dates and quotations belong to one buyer's story.


def names(said: pd.DataFrame, centres: np.ndarray, p: Parameters) -> pd.Series:
    """A name for each theme's `number`. `said` has what `clauses.of` gave, and each opinion's `nearness`."""
    offered = _candidates(said)
    offered = offered.sort_values(["merit", "name"], ascending=False).groupby("number").head(FINALISTS)
    read, vectors = clauses.alone(offered["name"], p)
    has_sign = np.where(offered["rating"] > 0, read["praise"], read["complaint"])
    likeness = np.einsum("ij,ij->i", vectors, centres[offered["number"]])
    offered["merit"] += likeness + 0.4 * has_sign + (0.5 * read["name"] - 0.3 * read["verdict"]).to_numpy()
    return offered.sort_values(["merit", "name"], ascending=False).groupby("number")["name"].first()


def _candidates(said: pd.DataFrame) -> pd.DataFrame:
    """Each theme's phrases, with the `merit` that can be seen without reading them."""
    members = said.sort_values(["nearness", "clause"], ascending=False).groupby("number").head(MEMBERS)
    offered = members.melt(["number", "rating", "seller"], list(FLUENCY), "kind", "name")
    offered["name"] = offered["name"].str.lower().str.replace("’", "'")
    shops = offered["seller"].str.lower().str.extract(r"(\w{4,})", expand=False).fillna("\n")
    offered["names_seller"] = [shop in name for shop, name in zip(shops, offered["name"], strict=True)]
    offered["fluency"] = offered["kind"].map(FLUENCY)
    offered = offered.groupby(["number", "rating", "name"], as_index=False).agg(
        fluency=("fluency", "max"), uses=("kind", "size"), names_seller=("names_seller", "any")
    )
    length = offered["name"].str.count(" ") + 1
    faults = offered["names_seller"] | offered["name"].str.contains(PARTICULAR) | (length == 1)
    merit = offered["fluency"] + 0.03 * np.log(offered["uses"]) + 0.25 * _typical(offered, members)
    return offered.assign(merit=merit - 0.05 * (length - SHORT).clip(0) - 0.25 * faults)


def _typical(offered: pd.DataFrame, members: pd.DataFrame) -> pd.Series:
    """From 0 to 1: how far a phrase is made of words that its theme's clauses share, and that other themes' lack."""
    words = members[["number"]].join(members["clause"].str.lower().str.findall(WORD).explode().str[:5].rename("stem"))
    uses = words.reset_index().drop_duplicates().value_counts(["number", "stem"])
    marks = uses**2 / uses.groupby("stem").transform("sum")
    marks = (marks / marks.groupby("number").transform("max")) ** 0.5
    own = offered[["number"]].join(offered["name"].str.findall(WORD).explode().str[:5].rename("stem"))
    own = own.join(marks.rename("mark"), on=["number", "stem"])["mark"].fillna(0).groupby(level=0)
    return own.sum().clip(upper=2) / 4 + own.mean() / 2
