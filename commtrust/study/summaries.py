"""What buyers said about a seller, in brief: Fig. 4's summaries, and the comments behind a phrase."""

import re
from collections.abc import Iterable
from functools import partial

import pandas as pd

from commtrust.display import Span, pieces
from commtrust.expressions import IMPLIED
from commtrust.result import Result

HIDDEN = "[name]"


def rated(result: Result, sellers: Iterable[str] | None = None) -> pd.DataFrame:
    found = result.expressions[result.expressions["rating"] != 0]
    return found if sellers is None else found[found["seller"].isin(sellers)]


def commonest(expressions: pd.DataFrame, by: list[str], top: int, column: str = "phrase") -> pd.DataFrame:
    """The `top` commonest phrases in each group, with their `count`. Ties go alphabetically."""
    counts = expressions.groupby([*by, column]).size().rename("count").reset_index()
    return counts.sort_values("count", ascending=False, kind="stable").groupby(by).head(top)


def topics(expressions: pd.DataFrame, by: list[str]) -> pd.Series:
    """Each group's commonest heads, which say what a discovered dimension is about."""
    heads = commonest(expressions[expressions["head"] != IMPLIED], by, 3, "head")
    return (heads["head"] + ", ").groupby([heads[key] for key in by]).sum().str.removesuffix(", ")


def summaries(result: Result, sellers: Iterable[str]) -> pd.DataFrame:
    """Fig. 4. For each seller and dimension: its count, its positive percentage, and three phrases of each sign."""
    found, keys = rated(result, sellers), ["seller", "dimension"]
    table = (100 * (found["rating"] > 0)).groupby([found[key] for key in keys]).agg(count="size", percent="mean")
    for name, rating in (("positive", 1), ("negative", -1)):
        phrases = commonest(found[found["rating"] == rating], keys, 3).groupby(keys)
        listed = {key: list(zip(group["phrase"], group["count"], strict=True)) for key, group in phrases}
        table[name] = [listed.get(key, []) for key in table.index]
    if result.parameters.K:
        table = table.assign(about=topics(found, keys)).fillna({"about": "other"})
    return table.sort_values(["seller", "count"], ascending=[True, False], kind="stable").reset_index()


def sample(result: Result, sellers: Iterable[str], size: int = 12) -> pd.DataFrame:
    """A random sample of each seller's comments, which owes nothing to the parser or the ratings."""
    used = result.comments[(result.comments["status"] == "used") & result.comments["seller"].isin(sellers)]
    shuffled = used.sort_values(["seller", "comment"]).sample(frac=1, random_state=result.parameters.seed)
    return shuffled.groupby("seller").head(size)[["seller", "comment"]]


def name_hiders(comments: pd.DataFrame, sellers: Iterable[str]) -> dict[str, partial[str]]:
    """For each seller, a function that hides its name in a text, and any word of it that only its own buyers use."""
    some = comments[comments["seller"].isin(sellers)].groupby("seller").head(300)
    texts, hiders = some["comment"].str.lower(), {}
    for seller in sellers:
        words, own = re.findall(r"[\w\u0900-\u097f]+", seller.lower()), some["seller"] == seller
        held = {word: texts.str.contains(word, regex=False) for word in words if len(word) > 3}
        telling = [word for word, holds in held.items() if holds[own].mean() > 5 * holds[~own].mean()]
        # Buyers space a name as they please. One as short as "A" would hide ordinary words.
        whole = [r"\W?\W?\W?".join("".join(words))] if len("".join(words)) > 2 else []
        edge = r"[\w\u0900-\u097f]"
        pattern = re.compile(rf"(?<!{edge})(?:{'|'.join(whole + telling) or '(?!)'})(?!{edge})", re.IGNORECASE)
        hiders[seller] = partial(pattern.sub, HIDDEN)
    return hiders


def excerpt(comment: str, spans: list[Span], around: int = 130) -> list[str]:
    """The marked words at the odd positions, and at most `around` characters before and after them."""
    parts = [piece for piece, _ in pieces(comment, spans)]
    if len(parts[0]) > around:
        parts[0] = "… " + parts[0][-around:].split(" ", 1)[-1]
    if len(parts[-1]) > around:
        parts[-1] = parts[-1][:around].rsplit(" ", 1)[0] + " …"
    return parts
