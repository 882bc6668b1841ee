"""Score the method against people's labels and stars. Each figure is also computed on bootstrap resamples."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from commtrust import analysis, domains, reading
from commtrust.errors import InputError
from commtrust.evaluation.datasets import Labelled
from commtrust.evaluation.experiments import METHODS, Rated, labels_at
from commtrust.parameters import Parameters

RESAMPLES = 1000
# A column for each figure. Row 0 is the data as they are, and each other row a resample.
Figures: TypeAlias = pd.DataFrame


def resamples(size: int) -> np.ndarray:
    """How often each resample holds each case. They are the same for every system, so differences are paired."""
    return np.vstack([np.ones(size), np.random.default_rng(0).multinomial(size, np.ones(size) / size, RESAMPLES)])


def intervals(results: Mapping[Any, Figures], *names: str) -> pd.DataFrame:
    """Each figure's value and 95% percentile interval. `names` are for the parts of the keys."""
    drawn = pd.concat(results, axis=1, names=[*names, "figure"])
    table = pd.DataFrame(
        {"value": drawn.iloc[0], "lower": drawn[1:].quantile(0.025), "upper": drawn[1:].quantile(0.975)}
    )
    return table.dropna(subset="value").reset_index()


def label_table(labels: pd.Series) -> pd.DataFrame:
    """A row for each comment, and a true/false column for each label, such as "delivery-", or just "-"."""
    return labels.str.get_dummies(" ").drop(columns="", errors="ignore").astype(bool)


def label_figures(found: pd.DataFrame, gold: pd.DataFrame) -> Figures:
    """How far two label tables agree. Dimensions are scored only if both name them."""
    flagged, complains = (table.filter(regex="-$").any(axis=1) for table in (found, gold))
    praises = gold.any(axis=1) & ~complains
    parts = {
        "complaint precision": (flagged & complains, flagged),
        "complaint recall": (flagged & complains, complains),
        "complaint F1": (2 * (flagged & complains), 1 * flagged + complains),
        "clean praise": (praises & ~flagged, praises),
    }
    if not {"+", "-"} & {*found, *gold}:
        right = found.reindex(columns=gold.columns, fill_value=False) & gold
        parts["dimension F1"] = (2 * right.sum(axis=1), found.sum(axis=1) + gold.sum(axis=1))
    return _ratios(parts, len(gold))


def tau_figures(scores: pd.Series, truth: pd.Series) -> Figures:
    """Kendall's tau-b, resampling sellers. A resample only reweights the pairs, so one matrix product does all."""
    ours, true = (np.sign(np.subtract.outer(x, x)) for x in (scores[truth.index].to_numpy(), truth.to_numpy()))
    held = resamples(len(truth))
    agreed, *untied = (pd.Series((held @ pairs * held).sum(axis=1)) for pairs in (ours * true, ours**2, true**2))
    return pd.DataFrame({"tau": agreed / np.sqrt(untied[0] * untied[1])})


def vader(texts: pd.Series) -> pd.Series:
    """VADER's compound score, from -1 to 1."""
    analyser = SentimentIntensityAnalyzer()
    return texts.map(lambda text: analyser.polarity_scores(text)["compound"])


@dataclass
class Comments:
    """A check of each `comment` against its `labels`. Calling it with changed parameters gives their figures."""

    sample: pd.DataFrame
    given: dict[str, Any] = field(default_factory=dict)

    def __call__(self, **changes: Any) -> Figures:
        return label_figures(self.found(**changes), label_table(self.sample["labels"]))

    def found(self, **changes: Any) -> pd.DataFrame:
        """A discovered dimension has no name, so it is given the one whose labels it matches most often."""
        result = analysis.analyze(self.sample[["comment"]].assign(seller="all"), **self.given | changes)
        rated = result.expressions.query("rating != 0").drop_duplicates(["row", "dimension", "rating"])
        rows, name, sign = self.sample.index[rated["row"]], rated["dimension"], rated["rating"].map({1: "+", -1: "-"})
        if result.parameters.K:
            labels = self.sample["labels"][rows].str.split().set_axis(rated.index).explode().dropna().astype("str")
            matched = labels[labels.str[-1] == sign[labels.index]].str[:-1]
            name = name.replace(matched.groupby(name[matched.index].array).agg(lambda x: x.mode()[0]).to_dict())
        return pd.crosstab(rows, (name + sign.astype("str")).array).reindex(self.sample.index, fill_value=0) > 0

    def systems(self) -> dict[str, pd.DataFrame]:
        """What both presets find and, in English, VADER, whose authors call -0.05 or less negative."""
        found = {method: self.found(method=method) for method in METHODS}
        if self.given.get("language", "en") == "en":
            found["VADER"] = (vader(self.sample["comment"]) <= -0.05).to_frame("-")
        return found


@dataclass
class Triplets:
    """A rating is right if its head is in an aspect, its modifier in that aspect's opinion, and the signs agree."""

    data: Labelled

    def __call__(self, method: str = "extended", **changes: Any) -> Figures:
        texts, gold = self.data.texts, self.data.opinions.query("sign != 0").reset_index(names="triplet")
        found = Rated.of(texts.assign(seller="all"), method, **changes).expressions
        found = found.query("rating != 0").dropna(subset="head_at")  # These labels hold no implied aspects.
        heads, modifiers = labels_at(found, "head", gold, "aspect"), labels_at(found, "modifier", gold, "opinion")
        both = modifiers.join(found["rating"]).reset_index(names="index").merge(heads["triplet"].reset_index())
        hits = both.query("sign == rating").drop_duplicates("triplet")
        right, offered, wanted = (np.bincount(table["row"], minlength=len(texts)) for table in (hits, found, gold))
        return _ratios({"triplet F1": (2 * right, offered + wanted)}, len(texts))


@dataclass
class Ranking:
    """A check of the sellers' trust against the `truth`. Hotels are graded by weights that never saw their stars."""

    comments: pd.DataFrame
    truth: pd.Series
    domain: str = "marketplace"
    _rated: dict[str, Rated] = field(default_factory=dict, repr=False)

    def __call__(self, **changes: Any) -> Figures:
        return tau_figures(self.ranking(**changes)["trust"], self.truth)

    def ranking(self, method: str = "extended", **changes: Any) -> pd.DataFrame:
        """Extraction is repeated only for a change that it depends on."""
        early = {name: value for name, value in changes.items() if name not in ("graded", "votes", "prior", "seed")}
        if (key := repr((method, early))) not in self._rated:
            self._rated[key] = Rated.of(self.comments, method, self.domain, **early)
        p = Parameters.of(method=method, domain=self.domain, **changes)
        [(ranking, _)] = self._rated[key]._replace(p=p).scores(p.K)
        return ranking.set_index("seller")


def read_sample(source: reading.Source, **parameters: Any) -> pd.DataFrame:
    """`comment`, `labels` (such as "item+ delivery-", or empty for no opinion) and, optionally, `draw`."""
    sample = reading.read_table(source, ["comment", "labels"], ["draw"])
    names = domains.dimension_words(Parameters.of(**parameters))
    sample["labels"] = sample["labels"].str.replace("−", "-").str.replace(r"[\s,;]+", " ", regex=True).str.strip()
    labels = sample["labels"].str.split().explode().dropna()
    if labels.empty:
        raise InputError("No comment in the sample has a label, such as 'item+ delivery-'.")
    for row, label in labels[~labels.isin([name + sign for name in names for sign in "+-"])].items():
        where = f"Row {row} of the sample (counting data rows from 0)"
        raise InputError(f"{where} has the label {label!r}: it should be one of {', '.join(names)}, then + or -.")
    return sample


def score_sample(source: reading.Source, **parameters: Any) -> pd.DataFrame:
    """Both presets and, in English, VADER on a labelled sample: on all of it, and on each `draw` alone."""
    check = Comments(read_sample(source, **parameters), parameters)
    found, gold, draw = check.systems(), label_table(check.sample["labels"]), check.sample["draw"]
    groups = {"all": draw.notna()} | {f"draw: {name}": draw == name for name in sorted(set(draw) - {""})}
    results = {(g, name): label_figures(f[rows], gold[rows]) for g, rows in groups.items() for name, f in found.items()}
    return intervals(results, "check", "system")


def _ratios(parts: Mapping[str, tuple[Any, Any]], size: int) -> Figures:
    """Each figure is one count over another, both summed over the comments. It is missing where that is 0 / 0."""
    held = resamples(size)
    return pd.DataFrame(
        {name: pd.Series(held @ np.asarray(a)) / (held @ np.asarray(b)) for name, (a, b) in parts.items()}
    )
