"""What buyers said about a seller, in brief: Fig. 4's summaries, and a sample of comments."""

import re
from collections.abc import Callable, Iterable
from functools import partial

import pandas as pd

from commtrust.domains import OTHER
from commtrust.expressions import IMPLIED
from commtrust.languages.en import spelling
from commtrust.result import Result

HIDDEN = "[name]"
LETTER = r"[\w\u0900-\u097f]"  # Python's \w leaves out the vowel signs of Devanagari.


def themed(result: Result) -> pd.DataFrame:
    """The rated expressions, each with its `theme`, and that theme's name in its seller's `own` words."""
    dimension = result.expressions["dimension"].astype("str").fillna(OTHER)
    names = result.expression_themes
    found = result.expressions.assign(theme=names["market"], own=names["own"], dimension=dimension)
    return found[found["rating"] != 0]


def commonest(expressions: pd.DataFrame, by: list[str], column: str, top: int = 3) -> pd.DataFrame:
    """The `top` commonest values of a column in each group, with their `count`. Ties go alphabetically."""
    counts = expressions.groupby([*by, column]).size().rename("count").reset_index()
    return counts.sort_values("count", ascending=False, kind="stable").groupby(by).head(top)


def topics(expressions: pd.DataFrame, by: list[str]) -> pd.Series:
    """For a dimension that has only a number, the commonest heads in each group, which say what it is about."""
    numbered = expressions["dimension"].str.fullmatch(r"dimension \d+")
    heads = commonest(expressions[numbered & (expressions["head"] != IMPLIED)], by, "head")
    return (heads["head"] + ", ").groupby([heads[key] for key in by]).sum().str.removesuffix(", ")


def summaries(result: Result, sellers: Iterable[str]) -> pd.DataFrame:
    """Fig. 4. For each seller and dimension: its count, its positive percentage, and three themes of each sign."""
    found, keys = themed(result), ["seller", "dimension"]
    found = found[found["seller"].isin(sellers)]
    table = (100 * (found["rating"] > 0)).groupby([found[key] for key in keys]).agg(count="size", percent="mean")
    for name, rating in (("positive", 1), ("negative", -1)):
        themes = commonest(found[found["rating"] == rating], keys, "own").groupby(keys)
        listed = {key: list(zip(group["own"], group["count"], strict=True)) for key, group in themes}
        table[name] = [listed.get(key, []) for key in table.index]
    if result.parameters.K:
        about = topics(found, keys).to_dict()
        table["about"] = [about.get((seller, dimension), dimension) for seller, dimension in table.index]
    return table.sort_values(["seller", "count"], ascending=[True, False], kind="stable").reset_index()


def sample(result: Result, sellers: Iterable[str], size: int = 12) -> pd.DataFrame:
    """A random sample of each seller's comments, which owes nothing to the parser or the ratings."""
    used = result.comments[(result.comments["status"] == "used") & result.comments["seller"].isin(sellers)]
    shuffled = used.sort_values(["seller", "comment"]).sample(frac=1, random_state=result.parameters.seed)
    return shuffled.groupby("seller").head(size)[["seller", "comment"]]


def name_hider(comments: pd.DataFrame, sellers: Iterable[str]) -> Callable[[str], str]:
    """A function that hides all these sellers' names in a text, since buyers also name a seller's rivals."""
    some = comments[comments["seller"].isin(sellers)].groupby("seller").head(300)
    texts, whole, telling = some["comment"].str.lower(), [], []
    for seller in sellers:
        words, own = re.findall(rf"{LETTER}+", seller.lower()), some["seller"] == seller
        if len("".join(words)) > 2:  # A name as short as "A" would hide ordinary words.
            whole.append(r"\W{0,3}".join("".join(words)))  # Buyers space a name as they please.
        # One word of a name gives it away if it is no ordinary word, or if other sellers' buyers seldom use it.
        for word in (word for word in words if len(word) > 3):
            holds = texts.str.contains(word, regex=False)
            coined = word.isascii() and word.isalpha() and not spelling.is_word(word)
            if coined or holds[own].mean() > 5 * holds[~own].mean():
                telling.append(word)
    names = "|".join(sorted(whole, key=len, reverse=True) + telling) or "(?!)"
    return partial(re.compile(rf"(?<!{LETTER})(?:{names})s?(?!{LETTER})", re.IGNORECASE).sub, HIDDEN)
