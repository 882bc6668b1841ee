"""Checks of what a system finds in comments, against their labels."""

import warnings
from typing import Any

import numpy as np
import pandas as pd

from commtrust import domains, opinions, reading
from commtrust.dimensions import examples
from commtrust.evaluation import bootstrap, peers
from commtrust.evaluation.analyses import Analyses
from commtrust.evaluation.bootstrap import Figures
from commtrust.evaluation.datasets import Labelled
from commtrust.parameters import Parameters
from commtrust.preprocessing import language

SIGNS = {1: "+", -1: "-"}
RATINGS = {1: "positive", -1: "negative", 0: "neutral"}


class Comments:
    """Each `comment` against its list of `labels`: signed dimensions, such as "delivery-", or bare signs.

    TF-IDF learns from the labels of `train`. Where people gave a review one `overall` sign, it is found negative if
    it has more complaints than praise.
    """

    def __init__(
        self, sample: pd.DataFrame, train: pd.DataFrame | None = None, domain: Any = None, overall: bool = False
    ) -> None:
        self.sample, self.train, self.domain, self.overall = sample.reset_index(drop=True), train, domain, overall
        self.size, self.gold = len(sample), label_table(self.sample["labels"])
        self.analyze = Analyses(sample.assign(seller="one"))

    def __call__(self, parameters: dict[str, Any]) -> Figures:
        return label_figures(self.found(parameters), self.gold)

    def found(self, parameters: dict[str, Any]) -> pd.DataFrame:
        """The label table that these parameters give."""
        said = self.analyze({"domain": self.domain} | parameters).expressions.query("rating != 0")
        if self.overall:
            return said.groupby("row")["rating"].sum().reindex(self.sample.index, fill_value=0).lt(0).to_frame("-")
        said = said.assign(sign=said["rating"].map(SIGNS).astype("str"))
        labels = said["dimension"].replace(self._best_names(said)) + said["sign"]
        return pd.crosstab(said["row"], labels).reindex(self.sample.index, fill_value=0) > 0

    def peers(self) -> dict[str, Figures]:
        results = {name: label_figures(found, self.gold) for name, found in self.vader().items()}
        if self.train is not None:  # A model for each label, and one for any complaint.
            taught = label_table(self.train["labels"])
            taught["-"] = taught.filter(regex="-$").any(axis=1)
            found = peers.learned_labels(self.sample["comment"], self.train["comment"], taught)
            complaints, named = (label_figures(part, self.gold) for part in (found[["-"]], found.drop(columns="-")))
            results["TF-IDF"] = named.assign(**complaints)
        return results

    def vader(self) -> dict[str, pd.DataFrame]:
        """What VADER finds, if most comments are in English."""
        if (languages(self.sample["comment"]) == "en").mean() <= 0.5:
            return {}
        return {"VADER": (peers.vader(self.sample["comment"]) <= peers.VADER_NEGATIVE).to_frame("-")}

    def _best_names(self, said: pd.DataFrame) -> dict[str, str]:
        """A dimension that the labels' domain does not have is given the name whose labels it matches most often."""
        known = [*domains.dimension_words(Parameters.of(domain=self.domain)), domains.OTHER]
        labels = self.sample["labels"].explode().dropna().astype("str")
        gold = pd.DataFrame({"row": labels.index, "name": labels.str[:-1], "sign": labels.str[-1]})
        unknown = said.loc[~said["dimension"].isin(known), ["row", "dimension", "sign"]].drop_duplicates()
        return {
            str(dimension): names.mode()[0] for dimension, names in unknown.merge(gold).groupby("dimension")["name"]
        }


class Words:
    """The words that a system points at, against the aspects and opinions that people marked.

    A triplet is right if its head is in an aspect, its modifier in that aspect's opinion, and the signs agree.
    The precisions are the paper's Table 11, in which a modifier outside every labelled opinion is truly neutral.
    """

    def __init__(self, data: Labelled) -> None:
        self.size, self.labels = len(data.texts), data.opinions.reset_index(names="triplet")
        self.analyze = Analyses(data.texts.assign(seller="one"))

    def __call__(self, parameters: dict[str, Any]) -> Figures:
        found = self.analyze(parameters).expressions
        heads, modifiers = labels_at(found, "head", self.labels, "aspect"), labels_at(found, "modifier", self.labels)
        both = modifiers.merge(heads[["expression", "triplet"]])
        right = both.query("sign == rating != 0").drop_duplicates("triplet")
        offered = found.query("rating != 0").dropna(subset="head_at")  # These labels hold no implied aspects.
        parts = {
            "triplet F1": (2 * self._count(right), self._count(offered) + self._count(self.labels.query("sign != 0")))
        }

        truth = np.sign(modifiers.groupby("expression")["sign"].sum()).reindex(found.index, fill_value=0)
        for rating, name in RATINGS.items():
            rated = found["rating"] == rating
            parts[f"{name} precision"] = (self._count(found[rated & (truth == rating)]), self._count(found[rated]))
        return bootstrap.ratios(parts, self.size)

    def peers(self) -> dict[str, Figures]:
        return {}

    def _count(self, table: pd.DataFrame) -> np.ndarray:
        return np.bincount(table["row"], minlength=self.size)


class Themes:
    """Each `comment` has one complaint, which people filed under a `theme`. It goes to the theme of its coldest."""

    def __init__(self, sample: pd.DataFrame, domain: Any = None) -> None:
        self.sample, self.domain, self.size = sample.reset_index(drop=True), domain, len(sample)
        self.analyze = Analyses(sample.assign(seller="one"))

    def __call__(self, parameters: dict[str, Any]) -> Figures:
        result = self.analyze({"domain": self.domain} | parameters)
        complaints = result.expressions.assign(theme=result.expression_themes["market"]).query("rating < 0")
        return self.b_cubed(complaints.sort_values("warmth", kind="stable").groupby("row")["theme"].first())

    def peers(self) -> dict[str, Figures]:
        return {"TF-IDF": self.b_cubed(peers.clusters(self.sample["comment"], self.sample["theme"].nunique()))}

    def b_cubed(self, themes: pd.Series) -> Figures:
        """For each comment: how much of its theme shares its label, and how much of its label is in its theme."""
        pairs = pd.DataFrame({"found": themes, "gold": self.sample["theme"]}, self.sample.index)
        both, in_theme, in_label = (
            pairs.groupby(keys)["gold"].transform("size").fillna(1)  # A comment with no theme is alone.
            for keys in (["found", "gold"], ["found"], ["gold"])
        )
        each = np.ones(self.size)
        parts = {"theme precision": (both / in_theme, each), "theme recall": (both / in_label, each)}
        figures = bootstrap.ratios(parts, self.size)
        return figures.assign(**{"theme F1": 2 * figures.prod(axis=1) / figures.sum(axis=1)})


def score_sample(source: reading.Source, **parameters: Any) -> pd.DataFrame:
    """Both presets and, in English, VADER on a labelled sample: on all of it, and on each `draw` alone.

    With `expressions`, another extractor's table for these comments is scored beside them, as "imported".
    """
    if parameters.pop("method", None):
        warnings.warn("The setting 'method' has no effect here: both methods are scored.", stacklevel=2)
    imported = parameters.pop("expressions", None)
    check = read_sample(source, Parameters.of(**parameters))
    systems = {method: {"method": method} for method in ("extended", "paper")}
    systems |= {"imported": {"expressions": imported}} if imported else {}
    found = {name: check.found(parameters | own) for name, own in systems.items()} | check.vader()

    draw = check.sample["draw"]
    groups = {"all": draw.notna()} | {f"draw: {name}": draw == name for name in sorted(set(draw) - {""})}
    results = {
        group: {system: label_figures(labels[rows], check.gold[rows]) for system, labels in found.items()}
        for group, rows in groups.items()
    }
    return bootstrap.table(results, {group: rows.sum() for group, rows in groups.items()})


def read_sample(source: reading.Source, p: Parameters) -> Comments:
    """The check of a user's `comment`, `labels` ("item+ delivery-"; empty for no opinion) and, optionally, `draw`."""
    return Comments(examples.read(source, list(domains.dimension_words(p)), ("draw",)), domain=p.domain)


def signed(data: Labelled) -> pd.DataFrame:
    """The texts with a signed label. Those with a category that fits no one dimension are left out."""
    judged = data.opinions.query("sign != 0")
    unclear = data.opinions.dropna(subset="category").query("dimension.isna()")["row"]
    labels = judged["dimension"].fillna("") + judged["sign"].map(SIGNS)
    labels = labels.astype(object).groupby(judged["row"]).agg(list).drop(unclear, errors="ignore")
    return data.texts.join(labels.rename("labels"), how="inner")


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


def labels_at(expressions: pd.DataFrame, word: str, labels: pd.DataFrame, span: str = "opinion") -> pd.DataFrame:
    """Each `expression` whose `word` (head or modifier) is in a labelled `span` (aspect or opinion), with its label."""
    pairs = expressions[["row", "rating", word, f"{word}_at"]].reset_index(names="expression").merge(labels, on="row")
    inside = pairs[f"{word}_at"].between(pairs[f"{span}_start"], pairs[f"{span}_end"], inclusive="left")
    return pairs[inside.fillna(False)]


def languages(texts: pd.Series) -> pd.Series:
    return language.identify(opinions.as_comments(texts), Parameters.of())["language"].set_axis(texts.index)
