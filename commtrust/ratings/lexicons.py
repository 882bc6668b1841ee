"""Word lists that rate a modifier whatever its context: SentiWordNet, its Hindi stand-in, and the user's own."""

import re
from functools import cache

import numpy as np
import pandas as pd

from commtrust import languages
from commtrust.errors import InputError
from commtrust.expressions.patterns import phrase_finder
from commtrust.languages.hi import grammar, romanised
from commtrust.parameters import Parameters
from commtrust.preprocessing import tokenise
from commtrust.reading import read_table

POLARITIES = {"1": 1, "+1": 1, "positive": 1, "0": 0, "neutral": 0, "-1": -1, "negative": -1}
LANGUAGES = ("en", "hi")
Entries = dict[tuple[str, str], int]  # (modifier, head) -> polarity before negation. The head "" stands for any.


@cache
def prior_scores() -> pd.DataFrame:
    """By `word|TAG`: positive minus negative score, as the `mean` of the word's senses and for its `first`."""
    files = [languages.folder(language) / "prior_polarity.tsv.gz" for language in LANGUAGES]
    scores = pd.concat(pd.read_csv(file, sep="\t", index_col=0, quoting=3, na_filter=False) for file in files)
    return scores[~scores.index.duplicated()]


def prior_polarity(candidates: pd.DataFrame, p: Parameters) -> np.ndarray:
    """The sign of the modifier's SentiWordNet score, for its part of speech."""
    score = prior_scores()[p.senses].reindex(candidates["form"] + "|" + candidates["tag"], fill_value=0).to_numpy()
    return np.sign(score) * (np.abs(score) > p.neutral_band)


def own_polarity(candidates: pd.DataFrame, entries: Entries) -> np.ndarray:
    """The user's entry for the modifier with this head, else for the modifier alone, else NaN.

    An entry may spell romanised Hindi as the buyer did, or in any other way that reads the same.
    """
    listed = candidates[["modifier", "form"]].isin({modifier for modifier, _ in entries}).any(axis=1).to_numpy()
    words, polarities = candidates[["modifier", "form", "head", "head_form"]], np.full(len(candidates), np.nan)
    for at, (modifier, form, head, head_form) in zip(np.flatnonzero(listed), words[listed].to_numpy(), strict=True):
        keys = (modifier, grammar.stem(head)), (form, grammar.stem(head_form)), (modifier, ""), (form, "")
        polarities[at] = next((entries[key] for key in keys if key in entries), np.nan)
    return polarities


def read_lexicon(p: Parameters) -> Entries:
    """The entries of the file that `lexicon` names, if it names one."""
    if not p.lexicon:
        return {}
    table = read_table(p.lexicon, ["modifier", "rating"], ["head"])
    entries: Entries = {}
    for row, written, rating, head in table[["modifier", "rating", "head"]].itertuples():
        modifier, head = (_words(text, p) for text in (written, head))
        where = f"Row {row} of the lexicon ({written!r})"
        if not modifier or " " in head or (" " in modifier and not _is_phrase(modifier)):
            raise InputError(f"{where} needs one word as head, and one word or a fixed phrase as modifier.")
        polarity = POLARITIES.get(re.sub(r"[.,]0+$", "", rating.strip().lower().replace("−", "-")))
        if polarity is None:
            raise InputError(f"{where} has the rating {rating!r}: it should be 1, 0 or -1.")
        if entries.setdefault((modifier, grammar.stem(head)), polarity) != polarity:
            raise InputError(f"{where} contradicts an earlier row.")
    by_form = {(_form(modifier), grammar.stem(_form(head))): sign for (modifier, head), sign in entries.items()}
    return by_form | entries


def _words(text: str, p: Parameters) -> str:
    correct = p.spelling and not any(map(romanised.hindi_evidence, text.lower().split()))
    return " ".join(word.lower() for word, _, _ in tokenise(text.strip(), correct))


def _form(words: str) -> str:
    return " ".join(romanised.form(word) if romanised.hindi_evidence(word) else word for word in words.split())


def _is_phrase(words: str) -> bool:
    return any(phrase_finder("hi").match(f" {spelling} ") for spelling in (words, _form(words)))
