"""Name a theme by the short phrase of its buyers that, read alone, says what the whole theme says."""

import numpy as np
import pandas as pd

from commtrust.parameters import Parameters
from commtrust.themes import clauses, clustering

MEMBERS, FINALISTS = 1000, 25  # A theme's most central opinions offer phrases, and the model reads the likeliest.
SHORT = 5  # Words. Each further one counts against a name.
SAME = 0.68  # Two themes are one if their names, read alone, have this cosine.
# A whole clause is grammatical. The words from head to modifier may be cut short, and a pair of words may not be said.
FLUENCY = {"clause": 0.1, "span": 0.04, "phrase": 0.0}
USUAL = 0.3  # A word in this share of a theme's clauses speaks for them all.
SLIGHT = "the a an is are was were it they i my no not very too to of for है था थी नहीं बहुत hai nahi"
WORD = r"[^\s,.!?।]+"
# Sums, dates and quotations belong to one buyer's story, and so does a phrase that starts or stops in the middle.
PARTICULAR = r"[\d\[\]£$€₹\"“”*]|^(?:n'?t|even|also|again|as|that|if|of|to|for)\b|\b(?:no|that|the|a|to|of|my|is|was)$"


def names(said: pd.DataFrame, centres: np.ndarray, p: Parameters) -> pd.Series:
    """A name for each theme's `number`. `said` has what `clauses.of` gave, and each opinion's `nearness`.

    Themes whose names read the same are joined, and named again as one.
    """
    leader = _leaders(*_best_names(said, centres, p))
    joined = said.assign(number=said["number"].map(leader))
    centres = clustering.centres(centres[said["number"]], joined["number"].to_numpy())
    return leader.map(_best_names(joined, centres, p)[0].set_index("number")["name"])


def _best_names(said: pd.DataFrame, centres: np.ndarray, p: Parameters) -> tuple[pd.DataFrame, np.ndarray]:
    """A row for each theme, the largest first, and what its name means when read alone."""
    offered = _candidates(said).sort_values(["merit", "name"], ascending=False).groupby("number").head(FINALISTS)
    read, vectors = clauses.alone(offered["name"], p)
    has_sign = np.where(offered["rating"] > 0, read["praise"], read["complaint"])
    likeness = np.einsum("ij,ij->i", vectors, centres[offered["number"]])
    offered["merit"] += 1.3 * likeness + 0.7 * has_sign + (0.4 * read["name"] - 0.3 * read["verdict"]).to_numpy()
    best = offered.reset_index(drop=True).sort_values(["merit", "name"], ascending=False).drop_duplicates("number")
    best = best.assign(size=best["number"].map(said["number"].value_counts()))
    best = best.sort_values(["size", "name"], ascending=False)
    return best, vectors[best.index]


def _leaders(themes: pd.DataFrame, meanings: np.ndarray) -> pd.Series:
    """For each theme's number, that of the largest theme which reads the same."""
    rating, leader = themes["rating"].to_numpy(), np.arange(len(themes))
    for at in range(1, len(themes)):
        is_free = (leader[:at] == np.arange(at)) & (rating[:at] == rating[at])
        cosines = meanings[:at] @ meanings[at] * is_free
        if cosines.max() >= SAME:
            leader[at] = cosines.argmax()
    return themes["number"].iloc[leader].set_axis(themes["number"])


def _candidates(said: pd.DataFrame) -> pd.DataFrame:
    """Each theme's phrases, with the `merit` that can be seen without reading them."""
    members = said.sort_values(["nearness", "clause"], ascending=False).groupby("number").head(MEMBERS)
    offered = members.melt(["number", "rating", "seller", "sentence"], list(FLUENCY), "kind", "name")
    offered["name"] = offered["name"].str.lower().str.replace("’", "'")
    shops = offered["seller"].str.lower().str.extract(r"(\w{4,})", expand=False).fillna("\n")
    offered["names_seller"] = [shop in name for shop, name in zip(shops, offered["name"], strict=True)]
    offered["fluency"] = offered["kind"].map(FLUENCY)
    offered = offered.groupby(["number", "rating", "name"], as_index=False).agg(
        fluency=("fluency", "max"), uses=("sentence", "nunique"), names_seller=("names_seller", "any")
    )
    length = offered["name"].str.count(" ") + 1
    faults = offered["names_seller"] | offered["name"].str.contains(PARTICULAR) | (length == 1)
    merit = offered["fluency"] + 0.06 * np.log(offered["uses"].clip(upper=20)) + _typical(offered, members)
    return offered.assign(merit=merit - 0.04 * (length - SHORT).clip(0) - 0.5 * faults)


def _typical(offered: pd.DataFrame, members: pd.DataFrame) -> pd.Series:
    """A phrase gains by the words that mark its theme out from others, and loses by each that few of its clauses use.

    So "missing items" is a better name than "no salads", which one buyer said.
    """
    uses = _stems(members, "clause").reset_index().drop_duplicates().value_counts(["number", "stem"])
    marks = uses**2 / uses.groupby("stem").transform("sum")
    sizes = members["number"].value_counts()
    words = pd.DataFrame({"mark": marks / marks.groupby("number").transform("max"), "uses": uses})
    own = _stems(offered, "name").join(words, on=["number", "stem"]).fillna({"mark": 0, "uses": 0})
    own = own[~own["stem"].isin(SLIGHT.split())]
    rarity = -np.log(((own["uses"] + 1) / own["number"].map(sizes) / USUAL).clip(upper=1))
    merit = 0.25 * own["mark"].groupby(level=0).max() ** 0.5 - 0.12 * rarity.groupby(level=0).sum()
    return merit.reindex(offered.index, fill_value=0)


def _stems(table: pd.DataFrame, column: str) -> pd.DataFrame:
    """A row for each word of each text, with its theme's `number`. Five letters serve as a stem in any language."""
    return table[["number"]].join(table[column].str.lower().str.findall(WORD).explode().str[:5].rename("stem"))
