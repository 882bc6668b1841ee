"""Lexical-LDA with gensim's interface. A document is a modifier, and its words are the heads that it modifies."""

import json
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
import pandas as pd
from gensim.corpora import Dictionary
from gensim.interfaces import CorpusABC
from gensim.models.basemodel import BaseTopicModel

from commtrust.dimensions.chain import Chain, documents
from commtrust.errors import InputError

FORMAT = 1
COLUMNS = ["row", "modifier", "head", "negated"]


class ExpressionCorpus(CorpusABC):
    """A bag of heads for each of `modifiers`, numbered by `dictionary`.

    `comments` is how many comments there were, which sets the cannot-link threshold. By default, the distinct rows.
    """

    def __init__(self, expressions: pd.DataFrame, comments: int | None = None) -> None:
        for name in COLUMNS:
            if name not in expressions or expressions[name].isna().any():
                raise InputError(f"The expressions need a column {name!r} with no missing values.")
        self.expressions = expressions[COLUMNS].astype({"modifier": str, "head": str, "negated": bool})
        self.comments = int(expressions["row"].nunique() if comments is None else comments)
        bags: dict[str, list[str]] = {}
        for modifier, head in zip(documents(expressions).tolist(), self.expressions["head"].tolist(), strict=True):
            bags.setdefault(modifier, []).append(head)
        self.modifiers = sorted(bags)
        self.texts = [sorted(bags[modifier]) for modifier in self.modifiers]
        self.dictionary = Dictionary()
        self.dictionary.token2id = {head: t for t, head in enumerate(sorted(self.expressions["head"].unique()))}
        self.dictionary.add_documents(self.texts, prune_at=None)

    def __iter__(self) -> Iterator[list[tuple[int, int]]]:
        return map(self.dictionary.doc2bow, self.texts)

    def __len__(self) -> int:
        return len(self.texts)

    def __repr__(self) -> str:
        return f"<{len(self.expressions):,} expressions: {len(self):,} modifiers, {len(self.dictionary):,} heads>"

    def save(self, path: str | PathLike[str]) -> None:
        """Write one npz file. gensim's own method would pickle."""
        _write(path, self, {})

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "ExpressionCorpus":
        """Read a saved corpus, or the corpus of a saved model."""
        return _read(path)[0]


class LexicalLDA(BaseTopicModel):
    """Fits Eq. 5 to `corpus`. `cannot_link` is the strength of the vote: at 0, this is standard LDA.

    `prior` has a row of `num_topics` weights for each expression, which multiply Eq. 5. It is how seed words name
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
        settings = num_topics, iterations, cannot_link, alpha, beta, random_state
        self._adopt(corpus, Chain(corpus.expressions, *settings, prior, corpus.comments).fit(trace=True))

    def _adopt(self, corpus: ExpressionCorpus, chain: Chain) -> None:
        self.corpus, self.chain, self.id2word, self.num_topics = corpus, chain, corpus.dictionary, chain.n_k.shape[1]
        self._heads = pd.Index(list(corpus.dictionary.token2id), name="head")

    def __repr__(self) -> str:
        topics = (f"{k}: {', '.join(head for head, _ in self.show_topic(k, 6))}" for k in range(self.num_topics))
        return "\n".join([f"Lexical-LDA of {self.corpus}", *topics])

    def get_topics(self) -> np.ndarray:
        """Topics by heads: the probability of each head in each topic."""
        weights = self.chain.n_tk.T + self.chain.p.beta
        return weights / weights.sum(axis=1, keepdims=True)

    def show_topic(self, topicid: int, topn: int = 10) -> list[tuple[str, float]]:
        top = pd.Series(self.get_topics()[topicid], self._heads).sort_values(ascending=False, kind="stable")
        return list(top.head(topn).items())

    def show_topics(
        self, num_topics: int = 10, num_words: int = 10, log: bool = False, formatted: bool = True
    ) -> list[tuple[int, Any]]:
        """The first `num_topics` topics, or all if it is negative. `log` is there for gensim, and is ignored."""
        show = self.print_topic if formatted else self.show_topic
        return [(k, show(k, num_words)) for k in range(self.num_topics) if k < num_topics or num_topics < 0]

    def head_counts(self) -> pd.DataFrame:
        """Heads by topics: where the last sweep left each head's expressions, as in Table 10."""
        return pd.DataFrame(self.chain.n_tk.astype(int), self._heads).rename_axis(columns="topic")

    def head_topics(self) -> pd.Series:
        """Each head's most frequent topic."""
        return pd.Series(self.chain.n_tk.argmax(axis=1), self._heads, name="topic")

    def expression_topics(self) -> np.ndarray:
        """For each expression, the commonest topic of those like it in the second half of the sweeps."""
        return self.chain.expression_topics()

    def cannot_link_heads(self, head: str) -> list[str]:
        """The heads that share enough comments with `head` to vote against sharing its topic."""
        return list(self._heads[self.chain.cannot_link[[self._heads.get_loc(head)]].indices])

    @property
    def trace(self) -> pd.Series:
        """The log likelihood per expression, from the random start (sweep 0) to the last sweep."""
        trace = pd.Series(self.chain.trace, name="log likelihood").rename_axis("sweep")
        return trace / max(len(self.corpus.expressions), 1)

    def gibbs_update(self, position: int) -> pd.DataFrame:
        """Eq. 5, term by term, for the expression at this position in the corpus, were it resampled now."""
        chain, p = self.chain, self.chain.p
        i = chain.position[position]
        current = np.arange(self.num_topics) == chain.z[i]
        n_tk, n_k, n_mk = chain.n_tk[chain.t[i]] - current, chain.n_k[0] - current, chain.n_mk[chain.m[i]] - current
        votes = chain.votes[chain.pair[i]]
        f = (votes.sum() - 2 * votes) / max(votes.sum(), 1)
        eq4 = (n_tk + p.beta) / (n_k + len(self._heads) * p.beta) * (n_mk + p.alpha)
        prior = chain.prior[chain.kind[i]]
        eq5 = prior * (1 + p.cannot_link * f) * eq4 if np.count_nonzero(prior) > 1 else prior
        counts = pd.DataFrame({"n_tk": n_tk, "n_k": n_k, "n_mk": n_mk, "votes": votes}).astype(int)
        terms = {"f": f, "prior": prior, "eq4": eq4 / eq4.sum(), "eq5": eq5 / eq5.sum(), "current": current}
        return counts.assign(**terms).rename_axis("topic")

    def save(self, path: str | PathLike[str]) -> None:
        """Write the model and its corpus to one npz file, without pickle."""
        chain, p = self.chain, self.chain.p
        settings = p.model_dump(include={"iterations", "cannot_link", "alpha", "beta"})
        header = {
            "settings": settings | {"num_topics": self.num_topics, "random_state": p.seed},
            "trace": list(chain.trace.items()),
        }
        _write(path, self.corpus, header, z=chain.z, tally=chain.tally, prior=chain.prior[chain.kind[chain.position]])

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "LexicalLDA":
        corpus, saved = _read(path)
        if "settings" not in saved:
            raise InputError(f"{path} holds a corpus, not a model.")
        chain = Chain(corpus.expressions, prior=saved["prior"], comments=corpus.comments, **saved["settings"])
        chain.assign(saved["z"])
        chain.tally, chain.trace, chain.sweeps = saved["tally"], dict(saved["trace"]), chain.p.iterations
        model = cls.__new__(cls)
        model._adopt(corpus, chain)
        return model


def _write(path: str | PathLike[str], corpus: ExpressionCorpus, header: dict[str, Any], **arrays: Any) -> None:
    header = header | {"format": FORMAT, "comments": corpus.comments, "columns": corpus.expressions.to_dict("list")}
    with Path(path).open("wb") as file:  # Given a name, NumPy would add ".npz" to it.
        np.savez_compressed(file, json=np.bytes_(json.dumps(header)), **arrays)


def _read(path: str | PathLike[str]) -> tuple[ExpressionCorpus, dict[str, Any]]:
    try:
        with Path(path).open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            saved = dict(arrays) | json.loads(arrays["json"].item())
    except (OSError, ValueError, KeyError, EOFError, BadZipFile) as error:
        raise InputError(f"{path} is not a saved corpus or model.") from error
    if saved.get("format") != FORMAT:
        raise InputError(f"{path} has format {saved.get('format')}, and this version reads format {FORMAT}.")
    return ExpressionCorpus(pd.DataFrame(saved["columns"]), saved["comments"]), saved
