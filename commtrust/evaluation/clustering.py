"""CommTrust's Fig. 6 and Table 10: how the published method groups heads, with people's groups as the truth."""

from typing import Any

import numpy as np
import pandas as pd

from commtrust import dimensions
from commtrust.dimensions.lexical_lda import ExpressionCorpus, LexicalLDA
from commtrust.evaluation import accuracy, bootstrap, datasets, published
from commtrust.evaluation.analyses import Analyses
from commtrust.evaluation.bootstrap import Figures
from commtrust.parameters import Parameters

PAPER = Parameters.of(method="paper")
MOST_HEADS, LEAST_COMMENTS = 100, 3  # Section 5.5.
WAYS = ["as written", "shuffled", "eight comments joined", "each class once"]


class Heads:
    """All the comments are fitted as one seller's. `people` gives each head its class, or labels to take it from."""

    def __init__(self, texts: pd.DataFrame, people: pd.Series | pd.DataFrame, seeds: int = 20) -> None:
        self.comments, self.rated = Analyses(texts.assign(seller="one")).rated(PAPER)
        if isinstance(people, pd.DataFrame):
            labelled = accuracy.labels_at(self.rated, "head", people.dropna(subset="dimension"), "aspect")
        else:
            labelled = self.rated[["row", "head"]].join(people.rename("dimension"), on="head", how="inner")
        labelled = labelled.drop_duplicates(["row", "head", "dimension"])
        support = labelled.groupby("head")["row"].nunique().nlargest(MOST_HEADS)
        classes = labelled.groupby("head")["dimension"].agg(lambda own: own.mode()[0])
        self.truth = classes[support.index[support >= LEAST_COMMENTS]]
        self.size, self.seeds = len(self.truth), seeds

    def __call__(self, parameters: dict[str, Any], way: str = WAYS[0]) -> Figures:
        """Only the sampler's parameters have an effect."""
        return self._figures([self.clusters(parameters, way, seed) for seed in range(self.seeds)])

    def peers(self) -> dict[str, Figures]:
        groups = np.random.default_rng(0).integers(PAPER.K or 1, size=(self.seeds, self.size))
        return {"random groups": self._figures([pd.Series(one, self.truth.index) for one in groups])}

    def clusters(self, parameters: dict[str, Any], way: str = WAYS[0], seed: int = 0) -> pd.Series:
        p = Parameters.of(**parameters | {"seed": seed})
        topics = dimensions.fit(self.dealt(way, seed), len(self.comments), p).topics_by_head()
        return pd.Series(topics).groupby(self.rated["head"].array).first()[self.truth.index]

    def table_10(self, words: int = 12) -> pd.DataFrame:
        """The commonest heads of each of people's classes, beside the first seed's clusters that overlap it most."""
        heads = self.truth.index.to_series()
        columns = {"people": heads.groupby(self.truth).agg(lambda own: ", ".join(own[:words]))}
        for title, strength in (("Lexical-LDA", 0.5), ("standard LDA", 0)):
            found = self.clusters({"method": "paper", "cannot_link": strength})
            listed = heads.groupby(found).agg(lambda own: f"[{', '.join(own[:words])}]")
            columns[title] = listed.groupby(self.truth.groupby(found).agg(lambda own: own.mode()[0])).agg(" ".join)
        return pd.DataFrame(columns).fillna("").rename_axis("class")

    def dealt(self, way: str, seed: int = 0) -> pd.DataFrame:
        """The same expressions in other comments. Only the cannot-link lists depend on which share a comment."""
        random, row = np.random.default_rng(seed), self.rated["row"]
        if way == "shuffled":
            return self.rated.assign(row=random.permutation(row))
        if way == "eight comments joined":
            return self.rated.assign(row=random.permutation(len(self.comments))[row] // 8)
        if way == "each class once":  # Heads with no class are shuffled among comments of their own.
            classes = self.rated["head"].map(self.truth)
            fullest = classes.value_counts().max()
            apart = row.groupby(classes).transform(lambda own: random.permutation(fullest)[: len(own)])
            rows = np.where(classes.notna(), apart, fullest + random.permutation(row))
            return self.rated.assign(row=rows.astype(int))
        return self.rated

    def links(self, way: str) -> dict[str, float]:
        """How many pairs of scored heads cannot link, and the share of those that people put together."""
        model = LexicalLDA(ExpressionCorpus(self.dealt(way), len(self.comments)), iterations=1)
        truth = self.truth
        same = [truth[a] == truth[b] for a in truth.index for b in model.cannot_link_heads(a) if b in truth and a < b]
        return {"links": len(same), "wrong": pd.Series(same, dtype=float).mean()}

    def _figures(self, fits: list[pd.Series]) -> Figures:
        """A resample draws both the heads and the seeds again, except in the last figure."""
        held = bootstrap.resamples(len(fits), seed=1) / len(fits)
        each = [agreement(self.truth, fit) for fit in fits]
        each = [one.assign(**{"adjusted, these heads": one["adjusted Rand index"][0]}) for one in each]
        weighted = [one.mul(weight, axis=0) for one, weight in zip(each, held.T, strict=True)]
        return pd.concat(weighted).groupby(level=0).sum()


def agreement(truth: pd.Series, found: pd.Series) -> Figures:
    """The Rand index, the same less what chance would give, and the paper's accuracy. No head pairs with itself."""
    different = 1 - np.eye(len(truth))
    people, model = (np.equal.outer(x.to_numpy(), x.to_numpy()) * different for x in (truth, found))
    people, model, both = (
        bootstrap.over_pairs(x) / bootstrap.over_pairs(different) for x in (people, model, people * model)
    )
    right = truth == truth.groupby(found).transform(lambda own: own.mode()[0])
    figures = {
        "Rand index": 1 - people - model + 2 * both,
        "adjusted Rand index": (both - people * model) / ((people + model) / 2 - people * model),
    }
    return pd.DataFrame(figures).join(bootstrap.ratios({"accuracy": (right, np.ones(len(truth)))}, len(truth)))


def printed() -> pd.DataFrame:
    """The paper's own Table 10, scored on the heads that all three of its columns list."""
    heads = published.head_clusters().dropna()
    results = {model: agreement(heads["manual"], heads[model]) for model in ("standard LDA", "Lexical-LDA")}
    return bootstrap.table({"Table 10": results}, {"Table 10": len(heads)})


def corpora(seeds: int = 20) -> dict[str, Heads]:
    """eBay's comments with the paper's own classes from Table 10, and two sets of reviews with people's labels."""
    return {
        "eBay": Heads(datasets.ebay_comments()[["comment"]], published.head_clusters()["manual"].dropna(), seeds),
        "phone shops": Heads(*datasets.phones(), seeds),
        "hotels": Heads(*datasets.oats(), seeds),
    }


def regrouped(checks: dict[str, Heads]) -> pd.DataFrame:
    """Lexical-LDA's lead over standard LDA under each regrouping, beside its cannot-link pairs."""
    results, links = {}, []
    for name, check in checks.items():
        fits = {"standard LDA": check({"method": "paper", "cannot_link": 0})}
        fits |= {way: check({"method": "paper"}, way) for way in WAYS}
        results[name] = {system: figures.filter(like="adjusted") for system, figures in fits.items()}
        links += [{"check": name, "system": way} | check.links(way) for way in WAYS]
    return bootstrap.table(results, {name: check.size for name, check in checks.items()}).merge(pd.DataFrame(links))
