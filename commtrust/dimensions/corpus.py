"""The expressions as a gensim corpus. A document is a modifier, and its words are the heads that it modifies."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from os import PathLike

import pandas as pd
from gensim.corpora import Dictionary
from gensim.interfaces import CorpusABC

from commtrust.dimensions import storage
from commtrust.dimensions.chain import documents
from commtrust.errors import InputError

COLUMNS = ["row", "modifier", "head", "negated"]


class ExpressionCorpus(CorpusABC):
    """A bag of heads for each of `modifiers`, numbered by `dictionary`.

    `comments` is how many comments there were, which sets the cannot-link threshold: by default, the distinct rows.
    Give a number for each seller, and the corpus is divided as in the paper. Each seller then has modifiers and
    heads of its own, such as "Lidl: delivery", and is fitted as if it were alone.
    """

    def __init__(self, expressions: pd.DataFrame, comments: int | Mapping[str, int] | pd.Series | None = None) -> None:
        self.per_seller = isinstance(comments, Mapping | pd.Series)
        columns = [*COLUMNS, "seller"] if self.per_seller else COLUMNS
        for name in columns:
            if name not in expressions or expressions[name].isna().any():
                raise InputError(f"The expressions need a column {name!r} with no missing values.")
        self.expressions = expressions[columns].astype({"modifier": "str", "head": "str", "negated": bool})
        self.comments: int | dict[str, int]
        if isinstance(comments, Mapping | pd.Series):
            self.comments = {str(seller): int(count) for seller, count in comments.items()}
            self.expressions["seller"] = self.expressions["seller"].astype("str")
            if uncounted := set(self.expressions["seller"].unique()) - set(self.comments):
                raise InputError(f"comments has no number for the seller {min(uncounted)!r}.")
        else:
            self.comments = int(expressions["row"].nunique() if comments is None else comments)

    # Fitting needs none of what follows, so it is made when first asked for.
    @cached_property
    def heads(self) -> pd.Index:
        """The distinct heads, in the order of their numbers."""
        pairs = self._labelled(self.expressions["head"])
        return pd.Index(pairs.drop_duplicates().sort_values(["seller", "word"])["label"], name="head")

    @cached_property
    def _bags(self) -> dict[str, list[str]]:
        modifiers = self._labelled(documents(self.expressions))["label"].tolist()
        heads = self._labelled(self.expressions["head"])["label"].tolist()
        bags: dict[str, list[str]] = {}
        for modifier, head in sorted(zip(modifiers, heads, strict=True)):
            bags.setdefault(modifier, []).append(head)
        return bags

    @cached_property
    def modifiers(self) -> list[str]:
        return list(self._bags)

    @cached_property
    def texts(self) -> list[list[str]]:
        return list(self._bags.values())

    @cached_property
    def dictionary(self) -> Dictionary:
        dictionary = Dictionary()
        dictionary.token2id = {head: t for t, head in enumerate(self.heads)}
        dictionary.add_documents(self.texts, prune_at=None)
        return dictionary

    def _labelled(self, words: pd.Series) -> pd.DataFrame:
        seller = self.expressions["seller"] if self.per_seller else ""
        label = seller + ": " + words if self.per_seller else words
        return pd.DataFrame({"seller": seller, "word": words, "label": label})

    def __iter__(self) -> Iterator[list[tuple[int, int]]]:
        return map(self.dictionary.doc2bow, self.texts)

    def __len__(self) -> int:
        return len(self.texts)

    def __repr__(self) -> str:
        return f"<{len(self.expressions):,} expressions: {len(self):,} modifiers, {len(self.heads):,} heads>"

    def save(self, path: str | PathLike[str]) -> None:
        """Write one npz file. gensim's own method would pickle."""
        storage.write(path, self.header())

    def header(self) -> dict[str, object]:
        """All that a file needs to hold of the corpus."""
        return {"comments": self.comments, "columns": self.expressions.to_dict("list")}

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "ExpressionCorpus":
        """Read a saved corpus, or the corpus of a saved model."""
        saved = storage.read(path)
        return cls(pd.DataFrame(saved["columns"]), saved["comments"])
