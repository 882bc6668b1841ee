"""CommTrust's Fig. 6 and Table 10, rerun with people's category labels as the true clusters."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from scipy import stats

from commtrust import dimensions, domains, languages
from commtrust.dimensions.chain import Chain
from commtrust.evaluation import datasets
from commtrust.evaluation.experiments import METHODS, Rated, labels_at
from commtrust.study.measures import clustering_accuracy, rand_index

MEASURES = {"Rand index": rand_index, "accuracy": clustering_accuracy}
SAMPLERS = ["paper", "seeds only", "extended"]
GENSIM, TRIVIAL = "gensim LdaModel", "one cluster"
MOST_HEADS = 100  # Section 5.5, which also asks for three comments. Few held-out heads have that many.
LEAST_COMMENTS = {"all": 3, "held-out": 1}


class Experiment:
    """Models are fitted to all the text, and scored twice: on "all" its labels, and on the "held-out" ones alone.

    The extended method learned from the training labels, so only its held-out figures are a fair test.
    "seeds only" is that method with nothing but the domain's seed words in its prior.
    """

    def __init__(self, train: datasets.Labelled, held_out: datasets.Labelled, domain: str) -> None:
        texts = pd.concat([train.texts, held_out.texts]).assign(seller="all")
        self.opinions = pd.concat([train.opinions, held_out.opinions.eval(f"row = row + {len(train.texts)}")])
        self.first_row = {"all": 0, "held-out": len(train.texts)}
        self.rated = {method: Rated.of(texts, method, domain) for method in METHODS}
        self.rated["seeds only"] = _, found, p = self.rated["extended"]
        own_domain = p.model_copy(update={"domain": str(domains.FOLDER / f"{domain}.yaml")})
        self.priors = {
            "extended": dimensions.seed_prior(found, p),
            "seeds only": dimensions.seed_prior(found, own_domain),
        }
        self.K = len(domains.dimension_names(p))
        self.truth = {labels: self._true_clusters(labels) for labels in self.first_row}

    def _true_clusters(self, labels: str) -> pd.Series:
        """The commonest label of each head that both presets find and that is not a seed word, commonest first."""
        p = self.rated["paper"].p
        stem = languages.module(p.language, "grammar").stem
        seeds = {stem(word) for words in domains.seed_words(p).values() for word in words}
        paper, extended = (
            self.rated[method].expressions.query(f"row >= {self.first_row[labels]}") for method in METHODS
        )
        heads = {head for head in set(paper["head"]) & set(extended["head"]) if stem(head) not in seeds}
        found = pd.concat([paper, extended], ignore_index=True)
        labelled = labels_at(
            found[found["head"].isin(heads)], "head", self.opinions.dropna(subset="dimension"), "aspect"
        )
        labelled = labelled.drop_duplicates(["row", "head", "dimension"])
        support = labelled.groupby("head")["row"].nunique().sort_values(ascending=False, kind="stable")
        scored = support[support >= LEAST_COMMENTS[labels]].head(MOST_HEADS)
        return _commonest(labelled["head"], labelled["dimension"])[scored.index]

    def clusters(self, model: str, strength: float = 0.5, seed: int = 0) -> dict[str, pd.Series]:
        """Each scored head's most frequent dimension, for each set of labels."""
        comments, found, _ = self.rated.get(model, self.rated["paper"])
        if model in SAMPLERS:
            prior = self.priors.get(model)
            chain = Chain(found, self.K, cannot_link=strength, random_state=seed, prior=prior, comments=len(comments))
            topics = chain.fit().head_topics() if prior is None else chain.fit().expression_topics()
        else:
            topics = _gensim_topics(found, self.K, seed) if model == GENSIM else np.zeros(len(found), int)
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
    p_values = by_setting.agg(lambda gain: stats.ttest_1samp(gain, 0).pvalue if gain.any() else 1.0)
    return means(gains).assign(p_value=p_values.to_numpy()).rename(columns={"mean": "gain"})


def _gensim_topics(expressions: pd.DataFrame, K: int, seed: int) -> np.ndarray:
    """Variational LDA on the same corpus, with the same priors."""
    from gensim.models import LdaModel

    from commtrust.dimensions.lexical_lda import ExpressionCorpus

    corpus = ExpressionCorpus(expressions)
    options = {"alpha": 0.1, "eta": 0.01, "passes": 10, "eval_every": None, "random_state": seed}
    topics = LdaModel(list(corpus), K, corpus.dictionary, **options).state.get_lambda().argmax(axis=0)
    return topics[corpus.dictionary.doc2idx(expressions["head"].tolist())]


def _commonest(keys: pd.Series, values: np.ndarray | pd.Series) -> pd.Series:
    pairs = pd.DataFrame({"key": keys.array, "value": np.asarray(values)})
    return pairs.groupby(["key", "value"]).size().unstack(fill_value=0).idxmax(axis=1).rename_axis(None)
