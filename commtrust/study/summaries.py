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


def topics(expressions: pd.DataFrame, by: list[str]) -> pd.Series:
    """For a dimension that has only a number, the three commonest heads in each group, which say what it is about."""
    numbered = expressions["dimension"].str.fullmatch(r"dimension \d+")
    counts = expressions[numbered & (expressions["head"] != IMPLIED)].groupby([*by, "head"]).size()
    heads = counts.sort_values(ascending=False, kind="stable").groupby(by).head(3).reset_index()
    return heads.groupby(by)["head"].agg(", ".join)


def summaries(result: Result, sellers: Iterable[str]) -> pd.DataFrame:
    """Fig. 4. For each seller and dimension: its count, its positive percentage, and three themes of each sign."""
    said, keys = result.found_themes.said, ["seller", "dimension"]
    found = said[said["seller"].isin(sellers)]
    found["dimension"] = found["dimension"].astype("str").fillna(OTHER)
    # A judge reads a bare verdict, such as "great seller", in its own words.
    found["theme"] = found["theme"].mask(found["verdict"].astype(bool), found["phrase"])
    table = (100 * (found["rating"] > 0)).groupby([found[key] for key in keys]).agg(count="size", percent="mean")
    counts = found.groupby([*keys, "rating", "verdict", "theme"]).size().reset_index(name="count")
    counts = counts.sort_values(["verdict", "count"], ascending=[True, False])  # Bare verdicts lead no list.
    for name, rating in (("positive", 1), ("negative", -1)):
        themes = counts[counts["rating"] == rating].groupby(keys)
        listed = {key: list(zip(group["theme"], group["count"], strict=True))[:3] for key, group in themes}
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
