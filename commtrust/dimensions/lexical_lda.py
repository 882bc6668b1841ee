"""Lexical-LDA, the topic model of section 4.2, with gensim's interface.

`sampler` is Eq. 5 to read. `chain` finds the cannot-link pairs and runs it, through `fast_sampler`.
"""

from os import PathLike
from typing import Any

import numpy as np
import pandas as pd
from gensim.corpora import Dictionary
from gensim.models.basemodel import BaseTopicModel

from commtrust.dimensions import sampler_settings
from commtrust.dimensions.chain import Chain
from commtrust.dimensions.corpus import ExpressionCorpus, read_archive, write_archive
from commtrust.errors import InputError
from commtrust.parameters import Parameters


class LexicalLDA(BaseTopicModel):
    """Fits Eq. 5 to `corpus`. `cannot_link` is the strength of the cannot-link factor: at 0, this is standard LDA.

    `prior` has a row of `num_topics` weights for each expression, which multiply Eq. 5. It is how a domain names
    the topics. An expression whose row allows one topic is counted there and never resampled.
    """

    def __init__(
        self,
        corpus: ExpressionCorpus,
        num_topics: int = 7,
        iterations: int = 1000,
        cannot_link: float = 0.5,
        alpha: float = 0.1,
        beta: float = 0.01,
        random_state: int = 0,
        prior: np.ndarray | None = None,
    ) -> None:
        if num_topics not in range(1, 1001):
            raise InputError(f"Bad parameter num_topics={num_topics!r}: should be a whole number from 1 to 1000.")
        p = Parameters.of(iterations=iterations, cannot_link=cannot_link, alpha=alpha, beta=beta, seed=random_state)
        self.corpus, self.chain = corpus, Chain(corpus.expressions, corpus.comments, int(num_topics), p, prior)
        self.chain.fit(trace=not corpus.per_seller)

    @property
    def num_topics(self) -> int:
        return self.chain.K

    @property
    def id2word(self) -> Dictionary:
        return self.corpus.dictionary

    def __repr__(self) -> str:
        topics = (f"{k}: {', '.join(head for head, _ in self.show_topic(k, 6))}" for k in range(self.num_topics))
        return "\n".join([f"Lexical-LDA of {self.corpus}", *topics])

    def get_topics(self) -> np.ndarray:
        """Topics by heads: the probability of each head in each topic."""
        weights = self.chain.n_tk.T + self.chain.p.beta
        return weights / weights.sum(axis=1, keepdims=True)

    def show_topic(self, topicid: int, topn: int = 10) -> list[tuple[str, float]]:
        top = pd.Series(self.get_topics()[topicid], self.corpus.heads).sort_values(ascending=False, kind="stable")
        return list(top.head(topn).items())

    def show_topics(
        self, num_topics: int = 10, num_words: int = 10, log: bool = False, formatted: bool = True
    ) -> list[tuple[int, Any]]:
        """The first `num_topics` topics, or all if it is negative. `log` is there for gensim, and is ignored."""
        show = self.print_topic if formatted else self.show_topic
        return [(k, show(k, num_words)) for k in range(self.num_topics) if k < num_topics or num_topics < 0]

    def head_counts(self) -> pd.DataFrame:
        """Heads by topics: where the last sweep left each head's expressions, as in Table 10."""
        return pd.DataFrame(self.chain.n_tk.astype(int), self.corpus.heads).rename_axis(columns="topic")

    def head_topics(self) -> pd.Series:
        """Each head's most frequent topic."""
        return pd.Series(self.chain.n_tk.argmax(axis=1), self.corpus.heads, name="topic")

    def expression_topics(self) -> np.ndarray:
        """For each expression, the commonest topic of those like it in the second half of the sweeps."""
        return self.chain.expression_topics()

    def cannot_link_heads(self, head: str) -> list[str]:
        """The heads that share enough comments with `head` to be kept from its topic."""
        return list(self.corpus.heads[self.chain.cannot_link[[self.corpus.heads.get_loc(head)]].indices])

    @property
    def trace(self) -> pd.Series:
        """The log likelihood per expression, from the random start (sweep 0) to the last sweep."""
        if self.corpus.per_seller:
            raise InputError("A corpus divided by seller has no one likelihood: fit a seller alone to see its trace.")
        trace = pd.Series(self.chain.trace, name="log likelihood").rename_axis("sweep")
        return trace / max(len(self.corpus.expressions), 1)

    def gibbs_update(self, position: int) -> pd.DataFrame:
        """Eq. 5, term by term, for the expression at this position in the corpus, were it resampled now.

        `votes` counts its rivals in each topic.
        """
        chain, p = self.chain, self.chain.p
        i = chain.position[position]
        current = np.arange(self.num_topics) == chain.z[i]
        n_tk, n_k, n_mk = np.array([chain.n_tk[chain.t[i]], chain.n_k[chain.g[i]], chain.n_mk[chain.m[i]]]) - current
        votes = chain.rivals[chain.pair[i]]
        V = len(np.unique(chain.t[chain.g == chain.g[i]]))
        f = (votes.sum() - 2 * votes) / max(votes.sum(), 1)
        eq4 = (n_tk + p.beta) / (n_k + V * p.beta) * (n_mk + p.alpha)
        prior = chain.prior[chain.kind[i]]
        eq5 = prior * (1 + p.cannot_link * f) * eq4 if np.count_nonzero(prior) > 1 else prior
        counts = pd.DataFrame({"n_tk": n_tk, "n_k": n_k, "n_mk": n_mk, "votes": votes}).astype(int)
        terms = {"f": f, "prior": prior, "eq4": eq4 / eq4.sum(), "eq5": eq5 / eq5.sum(), "current": current}
        return counts.assign(**terms).rename_axis("topic")

    def save(self, path: str | PathLike[str]) -> None:
        """Write the model and its corpus to one npz file, without pickle."""
        chain = self.chain
        header = {"settings": sampler_settings(chain.p) | {"num_topics": chain.K}, "trace": list(chain.trace.items())}
        prior = chain.prior[chain.kind[chain.position]]
        write_archive(path, header | self.corpus.header(), z=chain.z, tally=chain.tally, prior=prior)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "LexicalLDA":
        corpus, saved = ExpressionCorpus.load(path), read_archive(path)
        if "settings" not in saved:
            raise InputError(f"{path} holds a corpus, not a model.")
        K, seed = saved["settings"].pop("num_topics"), saved["settings"].pop("random_state")
        p = Parameters.of(**saved["settings"], seed=seed)
        chain = Chain(corpus.expressions, corpus.comments, K, p, saved["prior"])
        chain.assign(saved["z"])
        chain.tally, chain.trace, chain.sweeps = saved["tally"], dict(saved["trace"]), chain.p.iterations
        model = cls.__new__(cls)
        model.corpus, model.chain = corpus, chain
        return model
