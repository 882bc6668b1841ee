"""Which comments count, and how much: a buyer's opinion of this seller, in a language that we read, said once."""

import re
from functools import cache

import pandas as pd

from commtrust import languages
from commtrust.parameters import Parameters
from commtrust.preprocessing import language, repeats
from commtrust.reading import scale, stars
from commtrust.reading.platforms import NOTICES

LONGEST = 400  # Characters: more than sellers write to a buyer.
CUE, BREAK, LETTERS = "\x01", "[.,;!~*।-]", "a-z\u0900-\u0963"
AUTOMATIC = rf"\W*(automat(ed|ic) feedback\W*)?({'|'.join(NOTICES)})\W*"


def screen(comments: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """The comments as every later step and output has them: with their final status, and without their buyers."""
    comments = language.identify(comments, p)
    if p.skip_non_opinions:
        comments = set_aside_non_opinions(comments)
    comments = repeats.discount(comments, p)
    return comments.drop(columns="buyer", errors="ignore")


def set_aside_non_opinions(comments: pd.DataFrame) -> pd.DataFrame:
    """The comments, with "automatic", "as buyer" or "seller's reply" in place of some "used"."""
    texts = comments.loc[comments["status"] == "used", "comment"].astype("str")
    short = texts[texts.str.len() < LONGEST].str.lower().str.replace(r"(?:<br ?/?>|&nbsp;|\s)+", " ", regex=True)
    status = comments["status"].copy()
    two_sided = scale(comments) != "stars"  # Where buyers give stars, "fast payment" praises an insurer or a bank.
    displeased = stars(comments) <= 3 if scale(comments) else pd.Series(False, comments.index)
    # pandas gives a column to Arrow's far quicker engine only if all of it is ASCII.
    for _, part in short.groupby(short.map(str.isascii)):
        status[_left_for_a_buyer(part[~displeased[part.index]], two_sided)] = "as buyer"
        status[part.index[part.str.match(_pattern("reply"))]] = "seller's reply"
        status[part.index[part.str.fullmatch(AUTOMATIC)]] = "automatic"
    return comments.assign(status=status)


def _left_for_a_buyer(texts: pd.Series, two_sided: bool) -> pd.Index:
    """The texts that thank or compliment a buyer, or only praise a payment, and have no word of a buyer's own."""
    plain = texts.str.replace(_pattern("lookalikes"), " lookalike ", regex=True)
    thanks = plain.index[plain.str.contains(_pattern("to_buyer"))]
    compliments = _without_courtesies(plain, "compliments")
    compliments = compliments[compliments.str.contains(f"(?:^|{BREAK})[^{LETTERS}]*{CUE}[^{LETTERS}]*(?:$|{BREAK})")]
    payments = _without_courtesies(plain, "either")
    payments = payments[~payments.str.contains(f"[{LETTERS}]{{2}}") & two_sided]
    cued = texts[thanks.union(compliments.index).union(payments.index)]
    return cued.index[~cued.str.contains(_pattern("by_buyer"))]


def _without_courtesies(texts: pd.Series, cues: str) -> pd.Series:
    """What else is said by the texts that hold one of the cues, with CUE in its place."""
    cued = texts[texts.str.contains(_pattern(cues))].str.replace(_pattern(cues), f" {CUE} ", regex=True)
    return cued.str.replace(f"{_pattern('either')}|{_pattern('courtesies')}", " ", regex=True)


@cache
def _pattern(name: str) -> str:
    """A pattern of the languages' `screening.yaml`, as one line. A comment can mix languages."""
    files = [languages.rules(language, "screening") for language in languages.CODES]
    pattern = "|".join(file[name] for file in files if name in file)
    pattern = re.sub(r"\{(praise|quick)\}", lambda part: files[0][part[1]], pattern)
    return re.sub(r"(?<!\\)\(", "(?:", re.sub(r"\n\s*", "", pattern))
