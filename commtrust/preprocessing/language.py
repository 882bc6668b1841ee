"""Each comment's language, by naive Bayes over its words: the language in which they are commonest wins."""

import gzip
import re
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from commtrust import languages
from commtrust.errors import InputError
from commtrust.languages.en.spelling import correct, feedback_words, is_word
from commtrust.languages.en.tokens import INFORMAL
from commtrust.languages.hi import romanised
from commtrust.languages.hi.tokens import normalise
from commtrust.parameters import Parameters

COVERED = {"auto": ["en", "hi", "hi-Latn"], "en": ["en"], "hi": ["hi", "hi-Latn"]}
OPENING = 400  # Characters: enough to tell a comment's language.

# A word's score in a language is the log to base 10 of how much commoner it is there than an unlisted word.
UNLISTED_RANK = 100_000
COMMON, GRAMMAR, FAMILIAR, RARE = 3.5, 3.2, 2.0, 1.0
MARGIN = 1.0  # Another language must make the comment ten times as likely as English or Hindi does.

_WORD = re.compile(r"&#?\w+;|<[^<>]{1,9}>|https?://.*|www\..*|[a-z]*\d[a-z\d]*|((?:[^\W\d_]|[\u0900-\u0963])+)")
_DEVANAGARI = re.compile("[\u0900-\u097f]")


class Signs(NamedTuple):
    """What one word says of its comment's language. A comment's signs are the sums of its words'."""

    ours: float = 0  # Its score in English or in Hindi, which buyers mix.
    other_script: float = 0  # Its score in a language that is known by its letters.
    hindi: float = 0
    english_grammar: bool = False
    devanagari: bool = False
    long: bool = False  # A+++ and ok belong to every language.
    strange: int = 0  # 1 if it is in neither dictionary, and 2 if it is of another language's grammar.
    plain_english: bool = False  # A word that no other language uses more.
    unknown: bool = False  # Not even a name or slang in English.
    words: int = 1


def identify(comments: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """The comments with their `language`, and with the status "other language" where `p.language` does not cover it.

    The language is "en", "hi" (with Devanagari), "hi-Latn" (romanised) or "other", and missing for an unused row.
    """
    used = (comments["status"] == "used").to_numpy()
    codes, texts = pd.factorize(comments.loc[used, "comment"].astype("str").str[:OPENING].str.lower())
    language = pd.Series(index=comments.index, dtype="str")
    language[used] = _languages(texts, wordless="hi" if p.language == "hi" else "en")[codes]
    if p.expressions and p.language == "auto":  # Another extractor may read any language.
        return comments.assign(language=language)
    left_out = used & ~language.isin(COVERED[p.language])
    _check_enough_is_left(left_out.sum(), used.sum(), p)
    return comments.assign(status=comments["status"].mask(left_out, "other language"), language=language)


def _check_enough_is_left(left_out: int, total: int, p: Parameters) -> None:
    """What passes for English in a foreign file is "ok" and "top", which would rank the sellers on noise."""
    if p.language == "auto" and left_out > 0.9 * total:
        raise InputError(f"{left_out:,} of {total:,} comments are not in English or Hindi, the languages covered.")
    if p.language != "auto" and left_out > total / 2:
        raise InputError(
            f"{left_out:,} of {total:,} comments are not in language={p.language!r}. "
            "Set language to 'auto' to read both English and Hindi; no other is covered."
        )


def _languages(texts: pd.Index, wordless: str) -> np.ndarray:
    counts, words = _count_words(texts)
    scores = _scores(words)
    english, others = scores[:, [0]].toarray().ravel(), scores[:, 1:]
    signs = list(map(_signs, words.tolist(), english.tolist(), others.max(axis=1).toarray().tolist()))
    total = pd.DataFrame(counts @ np.array(signs, float).reshape(-1, len(Signs._fields)), columns=Signs._fields)

    best_other = np.maximum((counts @ others).max(axis=1).toarray(), total["other_script"])
    # A name from abroad does not make its comment foreign: "Fake eau de parfum".
    foreign = (best_other > total["ours"] + MARGIN) & (total["strange"] > total["plain_english"])
    unknown = (total["unknown"] >= 4) & (total["unknown"] > 0.75 * total["words"])
    hindi = romanised.outweighs(total["hindi"], total["english_grammar"], total["words"])
    choices = {
        "other": foreign | unknown,
        "hi": hindi & (total["devanagari"] > 0),
        "hi-Latn": hindi,
        "en": total["long"] > 0,
    }
    return np.select(list(choices.values()), list(choices), wordless)


def _count_words(texts: pd.Index) -> tuple[csr_array, pd.Index]:
    """Texts by words. Arrow cuts at spaces quickly, and the slower pattern then reads each distinct piece once."""
    pieces_in_text, pieces = _counts(pc.utf8_split_whitespace(pa.array(texts.to_numpy(), pa.large_string())))
    found = [[word for word in _WORD.findall(piece) if word] for piece in pieces.tolist()]
    words_in_piece, words = _counts(pa.array(found, pa.list_(pa.string())))
    return pieces_in_text @ words_in_piece, words


def _counts(lists: pa.ListArray) -> tuple[csr_array, pd.Index]:
    """How often each list holds each distinct item, and those items."""
    items = lists.flatten().dictionary_encode()
    entries = np.ones(len(items), np.float32), items.indices.to_numpy(), lists.offsets.to_numpy()
    return csr_array(entries, (len(lists), len(items.dictionary))), pd.Index(items.dictionary.to_pandas(), dtype="str")


def _signs(word: str, english_score: float, foreign_score: float) -> Signs:
    if _DEVANAGARI.match(word):
        common = normalise(word) in _common_hindi()
        return Signs(ours=COMMON * common, hindi=romanised.hindi_evidence(word), devanagari=True, strange=not common)
    if word[0] >= "\N{GREEK CAPITAL LETTER ALPHA}":  # Alone, such a letter is a piece of an emoticon.
        length = max(1, len(word) / 6)  # Some scripts have no spaces.
        return Signs(other_script=COMMON * length, strange=True) if len(word) > 1 else Signs()

    form, hindi = romanised.look_up(word)
    long = len(word) > 2 and len(set(word)) > 1
    if 2 < len(word) < 6 and foreign_score >= GRAMMAR and word not in feedback_words():  # "Pas" is French, then Hindi.
        return Signs(ours=max(english_score, RARE * hindi), hindi=hindi / 2, long=True, strange=2)
    english = is_word(word) or (not foreign_score and word in _opinion_adjectives())
    known = form != word or word in INFORMAL or english or english_score == COMMON
    meant = correct(word) if foreign_score else word  # "Excelent" is a slip more often than it is Romanian.
    if hindi == 1:
        least = COMMON
    elif form != word or word in INFORMAL or meant in feedback_words():
        least = FAMILIAR
    else:
        least = RARE * known
    ours = max(english_score, least)
    return Signs(
        ours,
        hindi=hindi,
        english_grammar=romanised.english_evidence(word),
        long=long,
        strange=long and not known,
        plain_english=long and english and english_score >= foreign_score,
        unknown=long and not ours,
    )


@cache
def _opinion_adjectives() -> frozenset[str]:
    """The speller's dictionary is mostly British, and lacks "moldy" and "odorless"."""
    listed = gzip.decompress((languages.folder("en") / "prior_polarity.tsv.gz").read_bytes()).decode()
    return frozenset(re.findall(r"^(\w+)\|ADJ", listed, re.MULTILINE))


@cache
def _common_hindi() -> frozenset[str]:
    return frozenset(romanised.common_words().values())


def _scores(words: pd.Index) -> csr_array:
    """Words by languages, English first."""
    listed = _word_lists()
    at = pc.index_in(pa.array(listed["word"]), pa.array(words, pa.large_string())).fill_null(-1).to_numpy()
    found = listed[["language", "score"]].assign(at=at)[at >= 0].drop_duplicates(["at", "language"])
    return csr_array((found["score"], (found["at"], found["language"])), (len(words), listed["language"].max() + 1))


@cache
def _word_lists() -> pd.DataFrame:
    """Each language's words, scored by Zipf's law: a word's frequency is in inverse proportion to its rank."""
    by_rank = gzip.decompress((languages.FOLDER / "frequent_words.txt.gz").read_bytes()).decode()
    of_reviews = (languages.FOLDER / "review_words.txt").read_text(encoding="utf-8")
    numbers, tables = {"en": 0}, []
    for text in (of_reviews, by_rank):
        for name, *words in (line.split() for line in text.splitlines() if not line.startswith("#")):
            score = COMMON if text is of_reviews else np.log10(UNLISTED_RANK / (np.arange(len(words)) + 20))
            tables.append(
                pd.DataFrame({"word": words, "language": numbers.setdefault(name, len(numbers)), "score": score})
            )
    return pd.concat(tables)
