"""How well expressions are grouped, with people's category labels as the truth.

It holds CommTrust's Fig. 6 and Table 10, what the sampler adds to the matching, and discovery beside its peers.
"""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.metrics import adjusted_rand_score

from commtrust import analysis, dimensions, domains
from commtrust.dimensions import discovery, meanings
from commtrust.evaluation import datasets
from commtrust.parameters import Parameters
from commtrust.study.measures import clustering_accuracy, rand_index

MEASURES = {"Rand index": rand_index, "accuracy": clustering_accuracy}
SAMPLERS = ["paper", "extended"]
GENSIM, TRIVIAL = "gensim LdaModel", "one cluster"
MOST_HEADS = 100  # Section 5.5, which also asks for three comments. Few held-out heads have that many.
LEAST_COMMENTS = {"all": 3, "held-out": 1}
COMMON = 0.02  # A category with a smaller share of the labels is not expected to be found.


class Experiment:
    """Models are fitted to all the text, and scored on "all" its labels or on the "held-out" ones alone.

    The rating model learned from the training labels, so only the extended method's held-out figures are a fair test.
    """

    def __init__(self, train: datasets.Labelled, held_out: datasets.Labelled, domain: str) -> None:
        self.comments = analysis.as_comments([*train.texts["comment"], *held_out.texts["comment"]])
        later = held_out.opinions.assign(row=held_out.opinions["row"] + len(train.texts))
        labels = pd.concat([train.opinions, later], ignore_index=True)
        self.labels = labels.assign(category=labels["category"].str.replace(r"#.*| [a-z_]+$", "", regex=True))
        shares = self.labels["category"].value_counts(normalize=True)
        self.categories = list(shares.index[shares >= COMMON])
        self.first_row = {"all": 0, "held-out": len(train.texts)}

        self.p = Parameters.of(domain=domain)
        self.domain = domains.dimension_words(self.p)
        self.rated = {
            method: analysis.rate_comments(self.comments, Parameters.of(method=method)) for method in SAMPLERS
        }
        self.log_odds = dimensions.match(self.rated["extended"], self.comments, self.domain, self.p)
        self.truth = {labels: self._true_clusters(labels) for labels in self.first_row}

    def _true_clusters(self, labels: str) -> pd.Series:
        """The commonest label of each head that both presets find and the domain does not list, commonest first."""
        listed = {meanings.stem_of(word) for name, words in self.domain.items() for word in [name, *words]}
        paper, extended = (found[found["row"] >= self.first_row[labels]] for found in self.rated.values())
        heads = {head for head in set(paper["head"]) & set(extended["head"]) if meanings.stem_of(head) not in listed}
        found = pd.concat([paper, extended]).dropna(subset="head_at")
        pairs = found[found["head"].isin(heads)].merge(self.labels.dropna(subset=["dimension", "aspect_start"]))
        labelled = pairs[pairs["head_at"].between(pairs["aspect_start"], pairs["aspect_end"], inclusive="left")]
        labelled = labelled.drop_duplicates(["row", "head", "dimension"])
        support = labelled.groupby("head")["row"].nunique().sort_values(ascending=False, kind="stable")
        scored = support[support >= LEAST_COMMENTS[labels]].head(MOST_HEADS)
        return _commonest(labelled["head"], labelled["dimension"])[scored.index]

    def clusters(self, model: str, strength: float = 0.5, seed: int = 0) -> dict[str, pd.Series]:
        """Each scored head's most frequent dimension, for each set of labels."""
        found, K = self.rated.get(model, self.rated["paper"]), len(self.domain)
        p = Parameters.of(K=K, cannot_link=strength, seed=seed)
        if model == "paper":
            topics = dimensions.fit(found, len(self.comments), p).topics_by_head()
        elif model == "extended":
            topics = dimensions.placed(found, self.log_odds, len(self.comments), p)
        else:
            topics = _gensim_topics(found, K, seed) if model == GENSIM else np.zeros(len(found), int)
        heads = {labels: found["head"].where(found["row"] >= first) for labels, first in self.first_row.items()}
        return {labels: _commonest(heads[labels], topics)[truth.index] for labels, truth in self.truth.items()}

    def run(self, strengths: Iterable[float], seeds: int) -> pd.DataFrame:
        """Fig. 6: a row for each model, strength, seed, set of labels and measure."""
        settings = [(model, strength) for strength in strengths for model in SAMPLERS] + [(GENSIM, 0), (TRIVIAL, 0)]
        rows = [
            (model, strength, seed, labels, name, measure(self.truth[labels], clusters))
            for model, strength in settings
            for seed in range(seeds)
            for labels, clusters in self.clusters(model, strength, seed).items()
            for name, measure in MEASURES.items()
        ]
        return pd.DataFrame(rows, columns=["model", "strength", "seed", "labels", "measure", "value"])

    def table_10(self, words: int = 12) -> pd.DataFrame:
        """The commonest heads of each true class, beside the models' clusters that overlap it most."""
        truth = self.truth["all"]
        columns = {"people": truth.index.to_series().groupby(truth).agg(lambda heads: ", ".join(heads[:words]))}
        for title, model, strength in (
            ("standard LDA", "paper", 0),
            ("paper", "paper", 0.5),
            ("extended", "extended", 0.5),
        ):
            clusters = self.clusters(model, strength)["all"]
            listed = clusters.index.to_series().groupby(clusters).agg(lambda heads: f"[{', '.join(heads[:words])}]")
            columns[title] = listed.groupby(_commonest(clusters, truth)).agg(" ".join)
        return pd.DataFrame(columns).fillna("")

    def ablation(self, seeds: int) -> pd.DataFrame:
        """The share of held-out opinions in people's dimension, as the sampler and the cannot-link factor are added."""
        found, comments, rows = self.rated["extended"], len(self.comments), []
        for title, domain, label in (
            ("built in", self.domain, "dimension"),
            ("its names alone", domains.tidy(list(self.domain)), "dimension"),
            ("people's category names", domains.tidy(self.categories), "category"),
        ):
            truth, names = self._true_opinions(label, list(domain)), np.array([*domain, domains.OTHER])
            log_odds = dimensions.match(found, self.comments, domain, self.p)
            for seed in range(seeds):
                without, whole = (Parameters.of(cannot_link=strength, seed=seed) for strength in (0, 0.5))
                for model, topics in {
                    "matching alone": log_odds.argmax(axis=1),
                    "with the sampler": dimensions.placed(found, log_odds, comments, without),
                    "with the cannot-link factor": dimensions.placed(found, log_odds, comments, whole),
                }.items():
                    rows.append((title, model, len(truth), seed, (names[topics][truth.index] == truth).mean()))
        return pd.DataFrame(rows, columns=["domain", "model", "opinions", "seed", "value"])

    def discovery(self, seeds: int) -> pd.DataFrame:
        """How well K discovered dimensions agree with people's K common categories, on the held-out opinions."""
        found, K, rows = self.rated["extended"], len(self.categories), []
        truth, opinions = self._true_opinions("category", self.categories), found[found["rating"] != 0]
        for seed in range(seeds):
            p = Parameters.of(K=K, seed=seed)
            log_odds = discovery.log_odds(opinions, discovery.centres(opinions, K, seed))
            for model, topics in {
                "extended": dimensions.placed(opinions, log_odds, len(self.comments), p),
                "k-means": log_odds.argmax(axis=1),
                "Eq. 5 alone": dimensions.fit(opinions, len(self.comments), p).expression_topics(),
                GENSIM: _gensim_topics(opinions, K, seed),
            }.items():
                scored = pd.Series(topics, opinions.index)[truth.index]
                for name, measure in (MEASURES | {"adjusted Rand index": adjusted_rand_score}).items():
                    rows.append((model, K, name, seed, measure(truth, scored)))
        return pd.DataFrame(rows, columns=["model", "K", "measure", "seed", "value"])

    def _true_opinions(self, label: str, names: list[str]) -> pd.Series:
        """People's label for each held-out opinion, where its comment has only one label of that sign."""
        labels = self.labels.rename(columns={"sign": "rating"})[["row", "rating", label]].drop_duplicates()
        sure = labels.drop_duplicates(["row", "rating"], keep=False)
        sure = sure[(sure["row"] >= self.first_row["held-out"]) & (sure["rating"] != 0) & sure[label].isin(names)]
        return self.rated["extended"][["row", "rating"]].merge(sure, how="left")[label].dropna()


def means(scores: pd.DataFrame) -> pd.DataFrame:
    """The mean over seeds, and half the width of its 95% t interval."""
    by_setting = scores.groupby([name for name in scores if name not in ("seed", "value")], sort=False)["value"]
    margin = by_setting.sem() * stats.t.ppf(0.975, by_setting.size() - 1)
    return pd.DataFrame({"mean": by_setting.mean(), "margin": margin}).reset_index()


def vote_effect(scores: pd.DataFrame) -> pd.DataFrame:
    """The paper's two-tailed paired t-test of each strength against strength 0, paired here by seed."""
    keys = [name for name in scores if name not in ("strength", "value")]
    paired = scores[scores["strength"] > 0].merge(scores[scores["strength"] == 0], on=keys, suffixes=("", " at 0"))
    gains = paired.assign(value=paired["value"] - paired["value at 0"])[scores.columns]
    by_setting = gains.groupby([name for name in gains if name not in ("seed", "value")], sort=False)["value"]
    p_values = by_setting.agg(_p_value)
    return means(gains).assign(p_value=p_values.to_numpy()).rename(columns={"mean": "gain"})


def _p_value(gains: pd.Series) -> float:
    """The t-test needs some scatter. Without any, a gain is certain, and no gain is certainly none."""
    return float(stats.ttest_1samp(gains, 0).pvalue if gains.std() > 1e-12 else not gains.any())


def _gensim_topics(expressions: pd.DataFrame, K: int, seed: int) -> np.ndarray:
    """Variational LDA on the same corpus, with the same priors."""
    from gensim.models import LdaModel

    from commtrust.dimensions.corpus import ExpressionCorpus

    corpus = ExpressionCorpus(expressions)
    options = {"alpha": 0.1, "eta": 0.01, "passes": 10, "eval_every": None, "random_state": seed}
    topics = LdaModel(list(corpus), K, corpus.dictionary, **options).state.get_lambda().argmax(axis=0)
    return topics[corpus.dictionary.doc2idx(expressions["head"].tolist())]


def _commonest(keys: pd.Series, values: np.ndarray | pd.Series) -> pd.Series:
    pairs = pd.DataFrame({"key": keys.array, "value": np.asarray(values)})
    return pairs.groupby(["key", "value"]).size().unstack(fill_value=0).idxmax(axis=1).rename_axis(None)
