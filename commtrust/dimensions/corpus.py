"""The expressions as a gensim corpus. A document is a modifier, and its words are the heads that it modifies."""

import json
from collections.abc import Iterator, Mapping
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
import pandas as pd
from gensim.corpora import Dictionary
from gensim.interfaces import CorpusABC

from commtrust.dimensions.chain import documents
from commtrust.errors import InputError

COLUMNS = ["row", "modifier", "head", "negated"]
FORMAT = 1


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
    def modifiers(self) -> list[str]:
        return sorted(self._labelled(documents(self.expressions))["label"].unique())

    @cached_property
    def texts(self) -> list[list[str]]:
        modifier = self._labelled(documents(self.expressions))["label"].to_numpy()
        return self._labelled(self.expressions["head"])["label"].groupby(modifier).agg(list).map(sorted).tolist()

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
        write_archive(path, self.header())

    def header(self) -> dict[str, object]:
        """All that a file needs to hold of the corpus."""
        return {"comments": self.comments, "columns": self.expressions.to_dict("list")}

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "ExpressionCorpus":
        """Read a saved corpus, or the corpus of a saved model."""
        saved = read_archive(path)
        return cls(pd.DataFrame(saved["columns"]), saved["comments"])


def write_archive(path: str | PathLike[str], header: dict[str, Any], **arrays: Any) -> None:
    """A saved corpus or model is one npz file of arrays and a JSON header, with no pickle."""
    with Path(path).open("wb") as file:  # Given a name, NumPy would add ".npz" to it.
        np.savez_compressed(file, json=np.bytes_(json.dumps(header | {"format": FORMAT})), **arrays)


def read_archive(path: str | PathLike[str]) -> dict[str, Any]:
    """The header's entries and the arrays, by name."""
    try:
        with Path(path).open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            saved = dict(arrays) | json.loads(arrays["json"].item())
    except (OSError, ValueError, KeyError, EOFError, BadZipFile) as error:
        raise InputError(f"{path} is not a saved corpus or model.") from error
    if saved.get("format") != FORMAT:
        raise InputError(f"{path} has format {saved.get('format')}, and this version reads format {FORMAT}.")
    return saved
