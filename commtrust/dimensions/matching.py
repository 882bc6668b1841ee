"""Match each expression, in its context, to the names and words of a domain's dimensions."""

from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy.special import logsumexp

from commtrust import ratings
from commtrust.dimensions import meanings, subjects
from commtrust.domains import OTHER, Words

TEMPERATURE = 0.08  # The rating model was trained so that cosines over this are log odds.
UNLIKE = 0.3  # Two words with a cosine below this have nothing in common.
# Log odds for one of a dimension's words, and less for one that is only like them. The head is usually near too.
WEIGHTS = {"modifier": 2.0, "head": 1.0, "near": 2.0}
LISTED = {"modifier": 4.0, "head": 2.5, "near": 0.0}  # More log odds for the listed word itself.
FIRST = 0.7  # Log odds for the first dimension, which is usually the broadest.
LEEWAY = 4.5  # "Other" wins when an everyday subject fits better than any dimension, by these log odds.
REACH = 30  # Characters on each side of the modifier in which its clause's words count as near.
BREAK = r"[.!?।,;:()\n]"


class Clues(NamedTuple):
    """What is known of each expression's subject."""

    subject: np.ndarray  # A unit vector: the model's, or else what the words mean out of context.
    words: dict[str, pd.Series]  # For each role in WEIGHTS, indexed by the expression's position.


def clues(rated: pd.DataFrame, comments: pd.DataFrame) -> Clues:
    rated = rated.reset_index(drop=True)
    texts = dict(zip(comments["row"].tolist(), comments["comment"].tolist(), strict=True))
    near = _near_words([texts[row] for row in rated["row"].tolist()], rated)  # Reindexing would copy each text.
    return Clues(about(rated), {"modifier": rated["modifier"], "head": rated["head"], "near": near})


def about(rated: pd.DataFrame) -> np.ndarray:
    """What each expression is about. Where the model gave no vector, its words must tell."""
    found = ratings.vectors(rated)
    unread = ~found.any(axis=1)
    found[unread] = meanings.unit(meanings.of(rated["head"][unread]) + meanings.of(rated["modifier"][unread]) / 2)
    return found


def with_other(domain: Words) -> Words:
    """The domain with "other" as its last dimension."""
    return {name: words for name, words in domain.items() if name != OTHER} | {OTHER: domain.get(OTHER, [])}


def log_odds(known: Clues, domain: Words) -> np.ndarray:
    """A row for each expression, and a column for each dimension of `with_other(domain)`."""
    keys = [_keys([name, *words] if name != OTHER else words) for name, words in with_other(domain).items()]
    outside = subjects.EVERYDAY.split()
    if (general := _general(keys)) is None:
        outside += subjects.QUALITIES.split()
    else:
        keys[general] = _keys([*keys[general], "overall"])
    odds = np.column_stack([_nearness(known.subject, _widened(own, keys)) for own in keys])
    everyday = (known.subject @ meanings.of(outside).T).max(axis=1) / TEMPERATURE
    odds[:, -1] = np.maximum(odds[:, -1], everyday - LEEWAY)
    odds[:, 0] += FIRST
    for role, words in known.words.items():
        numbers, distinct = pd.factorize(words)
        evidence = pd.DataFrame(_evidence(pd.Series(distinct), role, keys)[numbers], words.index)
        odds += evidence.groupby(level=0).max().reindex(range(len(odds)), fill_value=0).to_numpy()
    return odds


def _general(keys: list[pd.Series]) -> int | None:
    """Which dimension takes a bare verdict, such as "Excellent!". A domain of particulars has none."""
    for word in subjects.WHOLES.split():
        for column, own in enumerate(keys):
            if word in own.index:
                return column
    return None


def _keys(words: list[str]) -> pd.Series:
    """A dimension's words by their stems, so that one listed twice counts once."""
    return pd.Series({meanings.stem_of(word): word for word in words if meanings.words_of(word)}, dtype="str")


def _widened(own: pd.Series, keys: list[pd.Series]) -> pd.Series:
    """A dimension's words, and those that its name usually covers, unless another dimension lists them."""
    name = {word for stem in own.index[:1] for word in stem.split()}
    name = name - set(subjects.BROAD.split()) or name  # "Product packaging" is about the packaging.
    covered = [covers for names, covers in subjects.COVERS.items() if name & set(meanings.stem_of(names).split())]
    more = _keys(" ".join(covered).split())
    return pd.concat([own, more[~more.index.isin([stem for listed in keys for stem in listed.index])]])


def _nearness(subject: np.ndarray, keys: pd.Series) -> np.ndarray:
    """A soft maximum of the cosines with a dimension's words, as log odds."""
    if keys.empty:
        return np.full(len(subject), -np.inf)
    return logsumexp(subject @ meanings.of(keys).T / TEMPERATURE, axis=1).astype(float)


def _evidence(words: pd.Series, role: str, keys: list[pd.Series]) -> np.ndarray:
    """Words by dimensions: the log odds that each word adds in this role."""
    vectors, stems = meanings.of(words), words.map(meanings.stem_of)
    found = np.zeros((len(words), len(keys)), np.float32)
    for column, own in enumerate(keys):
        likeness = np.interp((vectors @ meanings.of(own).T).max(axis=1, initial=0), [UNLIKE, 1], [0, 1])
        found[:, column] = np.where(stems.isin(own.index), WEIGHTS[role] + LISTED[role], WEIGHTS[role] * likeness)
    found[stems.isin(subjects.BROAD.split())] = 0
    return found


def _near_words(texts: list[str], rated: pd.DataFrame) -> pd.Series:
    """The words beside each modifier, within its clause. They tell "battery life" from "shelf life"."""
    before, after = [], []
    # A neutral expression counts in no score, and another extractor's paraphrase has no place: neither is looked at.
    starts = rated["modifier_at"].where(rated["rating"] != 0, -1).fillna(-1).tolist()
    for text, start, end in zip(texts, starts, rated["modifier_end"].tolist(), strict=True):
        before.append(f" {text[max(start - REACH, 0) : start]}"[-REACH:] if start >= 0 else "")
        after.append(f"{text[end : end + REACH]} "[:REACH] if start >= 0 else "")
    # Each side is cut at a break, or else loses the word that REACH may have cut in two.
    left = pd.Series(before, dtype="str").str.replace(rf"^([\s\S]*{BREAK}|\S*)", "", n=1, regex=True)
    right = pd.Series(after, dtype="str").str.replace(rf"({BREAK}[\s\S]*|\S*)$", "", n=1, regex=True)
    lists = pc.utf8_split_whitespace(pa.array((left + " " + right).str.lower()))  # Far quicker than pandas' split.
    return pd.Series(pd.array(pc.list_flatten(lists), "str"), pc.list_parent_indices(lists).to_numpy())
