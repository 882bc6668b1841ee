"""Feedback that says the same thing again counts for less: one buyer's many comments, and copies of a text."""

import string

import numpy as np
import pandas as pd

from commtrust.parameters import Parameters

SAME_BUYER, COPIED_TEXT = "same buyer", "copied text"

# With no other seller to go by, a text of one word may be a fifth of the comments. Each further word makes it rarer.
ONE_WORD, EACH_WORD = 0.2, 0.4
GUESS_WORTH = 200  # That guess weighs as much as this many comments on other sellers.
LEEWAY = 1.5  # One seller's buyers may be this much fonder of a stock phrase than the others'.
DEVIATIONS = 2.5  # Copies count up to this many standard deviations above the number that chance would give.
LONG = 10  # Words. Two buyers hardly ever write the same text of this length.
_NO_PUNCTUATION = str.maketrans(dict.fromkeys(string.punctuation + "।…‘’“”–—", " "))


def discount(comments: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """The comments, with how much each counts (`weight`) and, if a used one counts for less, why (`repeat`)."""
    is_used = (comments["status"] == "used").to_numpy()
    weight, repeat = is_used.astype(float), np.full(len(comments), None)
    if p.discount_repeats and is_used.any():
        used = comments.assign(seller=comments.get("seller", ""))[is_used].reset_index(drop=True)
        by_buyer = _buyer_weights(used)
        by_text = _text_weights(used, by_buyer)
        weight[is_used] = by_buyer * by_text
        reason = np.where(by_buyer <= by_text, SAME_BUYER, COPIED_TEXT)
        repeat[is_used] = np.where(by_buyer * by_text < 1, reason, None)  # type: ignore[call-overload]
    return comments.assign(weight=weight, repeat=pd.array(repeat, "str"))


def _buyer_weights(used: pd.DataFrame) -> pd.Series:
    """A buyer's comments on one seller share one vote."""
    if "buyer" not in used:
        return pd.Series(1.0, used.index)
    return 1 / used.groupby(["seller", "buyer"])["seller"].transform("size").astype(float).fillna(1)


def _text_weights(used: pd.DataFrame, by_buyer: pd.Series) -> pd.Series:
    """A seller's copies of a text, whatever their case and punctuation, share the votes that chance explains."""
    plain = [" ".join(text.casefold().translate(_NO_PUNCTUATION).split()) or text for text in used["comment"].tolist()]
    said = pd.DataFrame(
        {
            "seller": used["seller"].factorize()[0],
            "text": pd.Series(plain, dtype=object).factorize()[0],
            "words": [text.count(" ") + 1 for text in plain],
            "copies": by_buyer,
        }
    )
    same = said.groupby(["seller", "text", "words"])
    texts = same["copies"].sum().round(9).reset_index()
    counted = _by_chance(texts.assign(copies=_scraped_once(texts)))
    share = (counted / texts["copies"]).to_numpy()
    return pd.Series(share[same.ngroup()], used.index)


def _scraped_once(texts: pd.DataFrame) -> pd.Series:
    """Where many of a seller's long comments recur, its pages were saved more than once, short comments and all."""
    long = texts[(texts["words"] >= LONG) & ~texts["text"].duplicated(keep=False)]
    seller, copies = long["seller"], long["copies"].clip(lower=1)
    recurs = (copies >= 2).groupby(seller)
    scraped = (recurs.sum() >= 2) & (recurs.mean() >= 0.2)
    most = copies.groupby(seller).quantile(0.9, interpolation="lower")[scraped]  # Not swayed by one padded text.
    usual = copies.clip(upper=seller.map(most)).groupby(seller).mean()[scraped]
    most, usual = texts["seller"].map(most).fillna(1), texts["seller"].map(usual).fillna(1)
    return (texts["copies"] / usual).where(texts["copies"] > most, texts["copies"].clip(upper=1))


def _by_chance(texts: pd.DataFrame) -> pd.Series:
    """How many of each text's copies count, given how often the other sellers' buyers write it."""
    guess = ONE_WORD * EACH_WORD ** (texts["words"] - 1)
    counted, copied = texts["copies"].copy(), texts["copies"] > 1
    for _ in range(10):  # Copies swell the totals that they are judged by, so judge again without them.
        own = counted.groupby(texts["seller"]).transform("sum")
        elsewhere = counted.groupby(texts["text"]).transform("sum") - counted
        rate = (elsewhere + GUESS_WORTH * guess) / (counted.sum() - own + GUESS_WORTH)
        expected = (LEEWAY * rate * own)[copied].clip(lower=0)
        further = np.floor(expected + DEVIATIONS * np.sqrt(expected))  # A Poisson count's variance is its mean.
        counted[copied] = np.fmin(texts.loc[copied, "copies"], 1 + further)
    return counted
