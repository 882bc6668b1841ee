"""Call the user's `rate`, `cluster` or `score` in place of our step, and check what it returns."""

import sys
from collections.abc import Callable
from contextlib import chdir
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
import pandas as pd

from commtrust import preprocessing
from commtrust.errors import InputError
from commtrust.parameters import OWN_STEPS, Parameters
from commtrust.parameters.kinds import Recorded, by_name


def rate(rated: pd.DataFrame, comments: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """The expressions with the user's ratings. A number's sign is the rating, and its size gives the warmth."""
    if rated.empty:
        return rated
    given = _for_each_opinion("rate", rated, comments, p)
    numbers = pd.to_numeric(given, errors="coerce").astype(float)
    _refuse_any(given, ~numbers.between(-1, 1) | (given.dtype == bool), "rate", p, "a number from -1 to 1")
    warmth = (1 + numbers) / 2 if p.graded else numbers > 0
    return rated.assign(rating=np.sign(numbers).astype(int), warmth=warmth.astype(float))


def cluster(rated: pd.DataFrame, comments: pd.DataFrame, p: Parameters) -> pd.Series:
    """The user's dimension for each expression. Numbers, as a clustering gives, serve as names."""
    given = _for_each_opinion("cluster", rated, comments, p)
    names = given.astype("str").str.strip()
    is_name = given.map(pd.api.types.is_scalar).astype(bool) & given.notna() & (names != "")
    _refuse_any(given, ~is_name, "cluster", p, "a dimension's name, such as 'other'")
    return names


def score(votes: pd.DataFrame, comments: pd.DataFrame, p: Parameters) -> pd.Series:
    """The user's trust, by seller, for each seller that has votes."""
    votes = votes[votes["positive"] + votes["negative"] > 0].reset_index(drop=True)
    sellers = pd.Index(votes["seller"].unique(), name="seller")
    if votes.empty:
        return pd.Series(index=sellers, dtype=float)
    dates = comments.set_index("row")["date"].reindex(votes["row"]).array if "date" in comments else pd.NaT
    given = function("score", p)(votes[["row", "seller", "dimension", "positive", "negative"]].assign(date=dates))
    given = pd.Series(given) if isinstance(given, dict) else given
    if not isinstance(given, pd.Series) or given.index.nlevels > 1 or given.index.has_duplicates:
        wanted = "a Series with one number for each seller, as votes.groupby('seller')['positive'].mean() is"
        raise InputError(f"{label('score', p)} returned {_shape(given)}: it should return {wanted}.")
    for seller in sellers.difference(given.index, sort=False):
        raise InputError(f"{label('score', p)} left out the seller {seller!r}: its index should be sellers' names.")
    given = given.reindex(sellers)
    trust = pd.to_numeric(given, errors="coerce").astype(float)
    _refuse_any(given, ~np.isfinite(trust), "score", p, "a number")
    return trust


def check(p: Parameters) -> None:
    """Find a missing function before any work, and without loading whatever models its file does."""
    for step in OWN_STEPS:
        if reason := why_not(step, p):
            raise InputError(reason)
        if isinstance(given := getattr(p, step), str):
            file, _, name = given.rpartition(":")
            try:
                names = compile(Path(file).read_bytes(), file, "exec").co_names
            except SyntaxError as error:
                raise InputError(f"Bad parameter {label(step, p)}: line {error.lineno}: {error.msg}.") from None
            if name not in names:
                raise InputError(f"Bad parameter {label(step, p)}: the file has no function called {name!r}.")


def label(step: str, p: Parameters) -> str:
    """The step as a message names it, such as score=my_steps.py:wilson."""
    return f"{step}={Path(by_name(getattr(p, step))).name}"


def why_not(step: str, p: Parameters) -> str | None:
    """One line, if the step cannot be called because only a stored run names it."""
    if not isinstance(getattr(p, step), Recorded):
        return None
    return f"This needs {label(step, p)}, and a stored run executes nothing that it names: pass it to analyze again."


def function(step: str, p: Parameters) -> Callable[[pd.DataFrame], Any]:
    if reason := why_not(step, p):
        raise InputError(reason)
    if isinstance(given := getattr(p, step), str):
        file, _, name = given.rpartition(":")
        given = getattr(_module(Path(file), Path(file).read_bytes()), name, None)
    if not callable(given):
        raise InputError(f"Bad parameter {label(step, p)}: {name!r} is not a function.")
    return given


@cache
def _module(path: Path, source: bytes) -> ModuleType:
    """The file, executed once for each version of its text, and in its own folder, wherever the notebooks run."""
    module = sys.modules[f"own_steps_{path.stem}"] = ModuleType(f"own_steps_{path.stem}")
    module.__file__ = str(path)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # It may import the files beside it.
    with chdir(path.parent):
        exec(compile(source, path, "exec"), vars(module))
    return module


def with_sentences(rated: pd.DataFrame, comments: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """Each expression with its `seller` and its `sentence` as written: the whole comment, if its place is unknown."""
    found = preprocessing.split_sentences(comments[comments["row"].isin(rated["row"])], p)
    spans = found[["row"]].assign(start=found["starts"].str[0], end=found["ends"].str[-1]).astype(int)
    places = rated[["row"]].assign(start=rated["modifier_at"].fillna(-1), order=range(len(rated))).astype(int)
    spans = spans.assign(first=spans["start"]).sort_values("start")
    places = pd.merge_asof(places.sort_values("start"), spans, on="start", by="row").sort_values("order")
    own = comments.set_index("row").reindex(index=rated["row"], columns=["seller", "comment"])
    texts = zip(own["comment"].tolist(), places["first"].tolist(), places["end"].tolist(), strict=True)
    sentences = [text if pd.isna(start) else text[int(start) : int(end)] for text, start, end in texts]
    return rated.assign(seller=own["seller"].array, sentence=pd.array(sentences, "str"))


def _for_each_opinion(step: str, rated: pd.DataFrame, comments: pd.DataFrame, p: Parameters) -> pd.Series:
    opinions = with_sentences(rated, comments, p).reset_index(drop=True)
    given = function(step, p)(opinions)
    values = given.tolist() if hasattr(given, "tolist") else given  # arrays, tensors and Series alike
    if not isinstance(values, list | tuple) or len(values) != len(rated) or getattr(given, "ndim", 1) != 1:
        wanted = f"one value for each of the {len(rated):,} opinions"
        raise InputError(f"{label(step, p)} returned {_shape(given)}: it should return {wanted}.")
    if isinstance(given, pd.Series) and given.index.sort_values().equals(pd.RangeIndex(len(rated))):
        values = given.sort_index().tolist()  # A Series that was sorted or grouped still says whose each value is.
    return pd.Series(list(values), rated.index)


def _shape(given: Any) -> str:
    size = f" of length {len(given):,}" if isinstance(given, list | tuple) else ""
    return f"a {type(given).__name__}" + (f" of shape {tuple(given.shape)}" if hasattr(given, "shape") else size)


def _refuse_any(given: pd.Series, is_bad: pd.Series, step: str, p: Parameters, wanted: str) -> None:
    for key, value in given[is_bad].items():
        whose = f"the seller {key!r}" if step == "score" else f"opinion {key}"
        raise InputError(f"{label(step, p)} returned {value!r:.60} for {whose}: it should be {wanted}.")
