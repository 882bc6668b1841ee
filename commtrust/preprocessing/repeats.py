"""Feedback that says the same thing again counts for less: one buyer's many comments, and sentences that are shared."""

import string

import numpy as np
import pandas as pd

from commtrust.parameters import Parameters

SAME_BUYER, COPIED_TEXT = "same buyer", "copied text"
UNREAD = ["empty", "other language"]  # A buyer's own feedback, of which only the rating can count.

STOCK = 4  # Words. Any number of buyers may hit on a sentence this short.
STOCK_OF_KNOWN = 10  # Buyers who are known to be different may share this many.
COPIES = 40  # One word more, and so many copies count, or one comment in 20. Each further word halves that.
_PLAIN = str.maketrans(dict.fromkeys(string.punctuation + "‘’“”–—", " ") | dict.fromkeys(".!?।…", "\n"))


def discount(comments: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """The comments, with how much each counts (`weight`) and, if one counts for less, why (`repeat`)."""
    rows = comments.reindex(columns=["seller", "comment", "status", "rating", "buyer"]).reset_index(drop=True)
    rows["seller"] = rows["seller"].factorize()[0]
    used = rows["status"] == "used"
    counts = used | (rows["status"].isin(UNREAD) & rows["rating"].notna() & p.count_ratings)
    by_buyer, by_text = pd.Series(1.0, rows.index), pd.Series(1.0, rows.index)
    if p.discount_repeats and counts.any():
        by_buyer.update(1 / rows[counts].groupby(["seller", "buyer"])["status"].transform("size").astype(float))
        by_text.update(_text_weights(rows.assign(weight=by_buyer)[used]))
    weight = by_buyer * by_text
    repeat = pd.Series(np.where(by_buyer <= by_text, SAME_BUYER, COPIED_TEXT), dtype="str").where(weight < 1)
    return comments.assign(weight=(weight * counts).array, repeat=repeat.array)


def _text_weights(used: pd.DataFrame) -> pd.Series:
    """The more words a comment shares with its seller's other comments, the fewer of its copies count."""
    scraped = _times_scraped(used)
    said = _long_sentences(used.assign(weight=used["weight"] / scraped))
    said["copies"] = said.groupby(["seller", "sentence"])["weight"].transform("sum").round(9)
    # What most sellers are told is the market's stock phrase, however long.
    told = said.groupby("sentence")["seller"].transform("nunique")
    shared = said[(said["copies"] > 1) & (told < max(3, used["seller"].nunique() / 3))]

    words = shared.groupby(level=0)["words"].sum()
    copies = (shared["copies"] * shared["words"]).groupby(level=0).sum() / words
    beyond = words - used["buyer"].isna().map({True: STOCK, False: STOCK_OF_KNOWN})[words.index]
    most = (used.groupby("seller")["seller"].transform("size") / 20).clip(lower=COPIES)[words.index]
    by_chance = (most * 0.5 ** (beyond - 1)).clip(lower=1).where(beyond > 0, np.inf)
    counted = (by_chance / copies).clip(upper=1)
    copied = words / said.groupby(level=0)["words"].sum()[words.index]  # The comment's own sentences still count.
    return (1 - copied * (1 - counted)).reindex(used.index, fill_value=1) / scraped


def _times_scraped(used: pd.DataFrame) -> pd.Series:
    """Where most of a seller's long comments recur, its pages were saved more than once, short comments and all."""
    copies = used.groupby(["seller", "comment"])["weight"].transform("sum").round(9).clip(lower=1)
    is_long = used["comment"].str.len() > 60
    long = copies[is_long & ~used.duplicated(["seller", "comment"])].groupby(used["seller"])
    usual = long.median()[long.size() >= 5]
    return np.fmin(copies, used["seller"].map(usual).fillna(1))


def _long_sentences(used: pd.DataFrame) -> pd.DataFrame:
    """Each comment's distinct sentences of more than `STOCK` words, as numbers, whatever their case and punctuation."""
    found = [
        (at, sentence, sentence.count(" ") + 1)
        for at, text in zip(used.index, used["comment"].tolist(), strict=True)
        for sentence in dict.fromkeys(" ".join(part.split()) for part in text.casefold().translate(_PLAIN).split("\n"))
        if sentence.count(" ") >= STOCK
    ]
    said = pd.DataFrame(found, columns=["at", "sentence", "words"]).astype({"at": int, "words": int}).set_index("at")
    return said.assign(sentence=said["sentence"].factorize()[0]).join(used[["seller", "weight"]])
