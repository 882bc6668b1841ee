"""Score what the method finds in comments against their labels."""

import warnings
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from commtrust import analysis, domains, preprocessing, reading
from commtrust.dimensions import examples
from commtrust.evaluation import bootstrap, peers
from commtrust.evaluation.bootstrap import Figures
from commtrust.evaluation.datasets import Labelled
from commtrust.parameters import Parameters
from commtrust.result import Result

METHODS = ["paper", "extended"]
SIGNS = {1: "+", -1: "-"}
NAMING = ["domain", "examples"]  # The paper's dimensions have no names, so it takes neither.


def score_sample(source: reading.Source, **parameters: Any) -> pd.DataFrame:
    """Both presets and, in English, VADER on a labelled sample: on all of it, and on each `draw` alone.

    With `expressions`, another extractor's table for these comments is scored beside them, as "imported".
    """
    if parameters.pop("method", None):
        warnings.warn("The setting 'method' has no effect here: both methods are scored.", stacklevel=2)
    sample = read_sample(source, **parameters)
    imported = parameters.pop("expressions", None)
    check = Comments(sample, parameters)
    found = check.systems() | ({"imported": check.found(expressions=imported)} if imported else {})

    gold, draw = label_table(sample["labels"]), sample["draw"]
    groups = {"all": draw.notna()} | {f"draw: {name}": draw == name for name in sorted(set(draw) - {""})}
    results = {
        (group, system): label_figures(labels[rows], gold[rows])
        for group, rows in groups.items()
        for system, labels in found.items()
    }
    return bootstrap.intervals(results, "check", "system")


def read_sample(source: reading.Source, **parameters: Any) -> pd.DataFrame:
    """`comment`, `labels` (a list, from "item+ delivery-"; empty for no opinion) and, optionally, `draw`."""
    names = list(domains.dimension_words(Parameters.of(**parameters)))
    return examples.read(source, names, ("draw",))


@dataclass
class Comments:
    """A check of each `comment` against its list of `labels`. Calling it with changed parameters gives their figures.

    A label is a signed dimension, such as "delivery-", or a bare sign. Where people gave a review one `overall`
    sign, it is found negative if it has more complaints than praise.
    """

    sample: pd.DataFrame
    given: dict[str, Any] = field(default_factory=dict)
    overall: bool = False

    def __call__(self, **changes: Any) -> Figures:
        return label_figures(self.found(**changes), label_table(self.sample["labels"]))

    def found(self, **changes: Any) -> pd.DataFrame:
        """The label table that these parameters give."""
        result = analyze(self.sample.assign(seller="one"), **self.given | changes)
        said = result.expressions.query("rating != 0")
        if self.overall:
            balance = said.groupby("row")["rating"].sum().reindex(range(len(self.sample)), fill_value=0)
            return pd.DataFrame({"-": balance.to_numpy() < 0}, self.sample.index)
        said = said.assign(sign=said["rating"].map(SIGNS).astype("str"))
        names = self._best_names(said) if result.parameters.K else {}
        labels = said["dimension"].replace(names) + said["sign"]
        rows = self.sample.index[said["row"]]
        return pd.crosstab(rows, labels.array).reindex(self.sample.index, fill_value=0) > 0

    def systems(self) -> dict[str, pd.DataFrame]:
        """What both presets find and, if most comments are in English, VADER."""
        found = {method: self.found(method=method) for method in METHODS}
        if (languages(self.sample["comment"]) == "en").mean() > 0.5:
            found["VADER"] = (peers.vader(self.sample["comment"]) <= peers.VADER_NEGATIVE).to_frame("-")
        return found

    def _best_names(self, said: pd.DataFrame) -> dict[str, str]:
        """A discovered dimension is given the name whose labels it matches most often."""
        labels = self.sample["labels"].reset_index(drop=True).explode().dropna().astype("str")
        gold = pd.DataFrame({"row": labels.index, "name": labels.str[:-1], "sign": labels.str[-1]})
        matches = said[["row", "dimension", "sign"]].drop_duplicates().merge(gold)
        return {str(dimension): names.mode()[0] for dimension, names in matches.groupby("dimension")["name"]}


@dataclass
class Triplets:
    """A rating is right if its head is in an aspect, its modifier in that aspect's opinion, and the signs agree."""

    data: Labelled

    def __call__(self, **changes: Any) -> Figures:
        texts, gold = self.data.texts, self.data.opinions.query("sign != 0").reset_index(names="triplet")
        found = analysis.rate_comments(analysis.as_comments(texts["comment"]), Parameters.of(**changes))
        found = found.query("rating != 0").dropna(subset="head_at")  # These labels hold no implied aspects.
        heads, modifiers = labels_at(found, "head", gold, "aspect"), labels_at(found, "modifier", gold, "opinion")
        both = modifiers.join(found["rating"]).reset_index(names="index").merge(heads["triplet"].reset_index())
        hits = both.query("sign == rating").drop_duplicates("triplet")
        right, offered, wanted = (np.bincount(table["row"], minlength=len(texts)) for table in (hits, found, gold))
        return bootstrap.ratios({"triplet F1": (2 * right, offered + wanted)}, len(texts))


def label_table(labels: pd.Series) -> pd.DataFrame:
    """From a list of labels for each comment, a true/false column for each label."""
    return labels.str.join("\n").str.get_dummies("\n").drop(columns="", errors="ignore").astype(bool)


def label_figures(found: pd.DataFrame, gold: pd.DataFrame) -> Figures:
    """How far two label tables agree. Dimensions are scored only if both name them."""
    flagged, complains = (table.filter(regex="-$").any(axis=1) for table in (found, gold))
    praises = gold.any(axis=1) & ~complains
    parts = {
        "complaint precision": (flagged & complains, flagged),
        "complaint recall": (flagged & complains, complains),
        "complaint F1": (2 * (flagged & complains), flagged.astype(int) + complains),
        "clean praise": (praises & ~flagged, praises),
    }
    if not {"+", "-"} & {*found, *gold}:
        right = found.reindex(columns=gold.columns, fill_value=False) & gold
        parts["dimension F1"] = (2 * right.sum(axis=1), found.sum(axis=1) + gold.sum(axis=1))
    return bootstrap.ratios(parts, len(gold))


def labels_at(expressions: pd.DataFrame, word: str, opinions: pd.DataFrame, span: str) -> pd.DataFrame:
    """Each expression whose `word` (head or modifier) lies in a labelled `span` (aspect or opinion), with the label."""
    pairs = expressions[["row", word, f"{word}_at"]].reset_index().merge(opinions, on="row")
    inside = pairs[f"{word}_at"].between(pairs[f"{span}_start"], pairs[f"{span}_end"], inclusive="left")
    return pairs[inside.fillna(False)].set_index("index")


def languages(texts: pd.Series) -> pd.Series:
    identified = preprocessing.language.identify(analysis.as_comments(texts), Parameters.of())
    return identified["language"].set_axis(texts.index)


def analyze(reviews: pd.DataFrame, **parameters: Any) -> Result:
    """`commtrust.analyze` as a check calls it: it never sees the labels, and quotes no data set in a warning."""
    if parameters.get("method") == "paper":
        parameters = {name: value for name, value in parameters.items() if name not in NAMING}
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".* of the opinions fit no dimension")
        return analysis.analyze(reviews.filter(["seller", "comment", "rating"]).reset_index(drop=True), **parameters)
