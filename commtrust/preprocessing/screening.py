"""Mark the comments that are not a buyer's opinion of this seller, or not in the chosen language."""

import re

import pandas as pd

from commtrust import languages
from commtrust.errors import InputError
from commtrust.parameters import Parameters
from commtrust.preprocessing import repeats

OPENING = 400  # Characters: enough to tell a comment's language, and more than sellers write to a buyer.


def screen(comments: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """The comments, with "automatic", "as buyer", "seller's reply" or "other language" in place of some "used"."""
    rules = languages.module(p.language, "screening")
    texts = comments.loc[comments["status"] == "used", "comment"].str[:OPENING].str.lower()
    distinct = texts.drop_duplicates()
    foreign = texts.isin([text for text in distinct.tolist() if rules.is_foreign(text)])
    if foreign.sum() > len(texts) / 2:
        raise InputError(
            f"{foreign.sum():,} of {len(texts):,} comments are not in language={p.language!r}. "
            "Set language to 'en' for English or 'hi' for Hindi in Devanagari; no other is covered."
        )
    status = comments["status"].copy()
    status[foreign.index[foreign]] = "other language"
    if p.skip_non_opinions:
        short = texts[texts.str.len() < OPENING].str.replace(r"(?:<br ?/?>|&nbsp;|\s)+", " ", regex=True)
        # pandas gives a column to Arrow's far quicker engine only if all of it is ASCII.
        for _, part in short.groupby(short.map(str.isascii)):
            cues = part.str.replace(_compact(rules.LOOKALIKES), " # ", regex=True)
            cued = part[cues.str.contains(_compact(rules.TO_BUYER))]
            status[cued.index[~cued.str.contains(_compact(rules.BY_BUYER))]] = "as buyer"
            status[part.index[part.str.match(_compact(rules.REPLY))]] = "seller's reply"
            status[part.index[part.str.fullmatch(_compact(rules.AUTOMATIC))]] = "automatic"
    return repeats.discount(comments.assign(status=status), p).drop(columns="buyer", errors="ignore")


def _compact(pattern: str) -> str:
    """The patterns are laid out an alternative a line, without lookarounds, so that Arrow's linear engine runs them."""
    return re.sub(r"(?<!\\)\(", "(?:", re.sub(r"\n\s*", "", pattern))
