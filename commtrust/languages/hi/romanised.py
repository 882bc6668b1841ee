"""Hindi in Latin letters: which words are Hindi, and what they are in Devanagari.

There is no standard spelling, so a word that is not listed is found by a key that its spellings share.
"""

import gzip
import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from operator import or_
from pathlib import Path
from typing import Any

from commtrust import languages
from commtrust.languages.en.spelling import feedback_words, is_word
from commtrust.languages.en.tokens import INFORMAL
from commtrust.languages.hi.tokens import DEVANAGARI, normalise

FOLDER = Path(__file__).parent
LEAST_SHARE = 1 / 8  # Of a text's words. A long English one with a Hindi phrase in it is still English.

# Applied in order, these take out what writers disagree on.
_KEY_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in {
        "ee+": "i",
        "oo+": "u",
        r"(.)\1+": r"\1",
        "c?x|c(?=h)": "c",
        "q|ck": "k",
        "w": "v",
        "z": "j",
        "ph": "f",
        "i?ya$|ia$": "ya",
        "(?<=.)(?:[ae]?ye?|ae)$": "e",
        "[ae]i(?=.)": "e",
        "[ao]u": "o",
        "(?<=.)a(?=.)": "",  # The vowel that Devanagari does not write, and Urdu leaves out even when it is long.
        "(?<=[^aeiou])h": "",
    }.items()
]
_ENGLISH_GRAMMAR = languages.grammar("en").function_words | languages.grammar("en").negators | {"very", "so", "too"}
_SECOND_READINGS = {
    each: entry for entry in languages.rules("hi", "second_readings") for each in entry["spellings"].split()
}


def key(spelling: str) -> str:
    """The same for achha, accha and axha."""
    for pattern, replacement in _KEY_RULES:
        spelling = pattern.sub(replacement, spelling)
    return spelling


def skeleton(spelling: str) -> str:
    """A looser key, without inner vowels: the same for kharidna and khredna."""
    return re.sub("(?<=.)[aeiouy](?=.)", "", key(spelling))


@cache
def common_words() -> dict[str, str]:
    """The word that each listed spelling stands for. A spelling that English shares ends in a question mark."""
    return {spelling: normalise(word) for spelling, word in languages.spellings("hi", "common_words").items()}


@cache
def _common_words_by(key_of: Callable[[str], str]) -> dict[str, str]:
    return {key_of(spelling): word for spelling, word in reversed(common_words().items()) if spelling[-1] != "?"}


@cache
def _dictionary() -> dict[str, str]:
    """The commonest Hindi word for each key."""
    return dict(map(str.split, gzip.decompress((FOLDER / "romanised.tsv.gz").read_bytes()).decode().splitlines()))


@lru_cache(maxsize=2**17)
def look_up(word: str) -> tuple[str, float]:
    """The common word that this spells, or itself, and its evidence that the sentence is Hindi, where 1 is sure."""
    if DEVANAGARI.match(word):
        return word, 2
    spelling, listed = word.lower(), common_words()
    if not (spelling.isascii() and spelling.isalpha()):
        return word, 0
    if spelling + "?" in listed:
        return listed[spelling + "?"], 0
    if spelling in listed:
        form, evidence = listed[spelling], 1 if len(spelling) > 2 else 0.5
    elif len(spelling) < 3 or is_word(spelling) or spelling in INFORMAL:
        return word, 0
    elif key(spelling) in _common_words_by(key):
        form, evidence = _common_words_by(key)[key(spelling)], 0.5 if len(spelling) > 3 else 0
    elif len(skeleton(spelling)) > 3 and skeleton(spelling) in _common_words_by(skeleton):
        form, evidence = _common_words_by(skeleton)[skeleton(spelling)], 0.5
    else:
        return word, 0
    return form, 0 if form.isascii() else evidence


@lru_cache(maxsize=2**17)
def hindi_evidence(word: str) -> float:
    return look_up(word)[1]


def english_evidence(word: str) -> bool:
    """Nouns and adjectives are borrowed freely, so only the words of English grammar count."""
    return word.lower() in _ENGLISH_GRAMMAR and word.lower() + "?" not in common_words()


def outweighs(hindi: Any, english: Any, words: Any) -> Any:
    """Whether this much evidence for each language, in numbers or in arrays, makes a text Hindi."""
    return ((hindi >= 2) | ((hindi >= 1) & (hindi > english))) & (hindi >= LEAST_SHARE * words)


def which_are_hindi(sentences: Sequence[Sequence[str]]) -> list[bool]:
    """Whether each sentence of a comment is built on Hindi, however many English words it holds."""
    sure = [_is_hindi(words) for words in sentences]
    if not any(sure):
        return sure
    # Beside a Hindi sentence, a hint is enough: "quality b low hay".
    hinted = [sum(map(_is_hint, words)) > sum(map(english_evidence, words)) for words in sentences]
    return list(map(or_, sure, hinted))


def _is_hindi(words: Sequence[str]) -> bool:
    hindi = sum(map(hindi_evidence, words))
    return hindi > 0 and outweighs(hindi, sum(map(english_evidence, words)), len(words))


def _is_hint(word: str) -> bool:
    return hindi_evidence(word) > 0 or (word.lower() + "?" in common_words() and not _is_everyday_english(word))


def _is_everyday_english(word: str) -> bool:
    return word.lower() in feedback_words() or word.lower() in _ENGLISH_GRAMMAR


@lru_cache(maxsize=2**17)
def form(word: str) -> str:
    """A word of a Hindi sentence in Devanagari, unless it is English or unknown."""
    found, spelling = look_up(word)[0], word.lower()
    if found != word or len(word) < 4 or not (word.isascii() and word.isalpha()) or is_word(spelling):
        return found
    return _dictionary().get(key(spelling), word)


def forms(words: Sequence[str]) -> list[str]:
    """The form of each word of a Hindi sentence. Its neighbours decide where a spelling could be two words."""
    written, likely = ["^", *(word.lower() for word in words), "$"], ["^", *map(form, words), "$"]
    chosen = []
    for at, word in enumerate(words, 1):
        other = _SECOND_READINGS.get(written[at])
        if other and (likely[at - 1] in other["after"].split() or likely[at + 1] in other["before"].split()):
            chosen.append(other["word"])
        elif _is_everyday_english(word) and _among_english(written[at - 1], written[at + 1]):
            chosen.append(word)
        else:
            chosen.append(likely[at])
    return chosen


def _among_english(*neighbours: str) -> bool:
    if any(map(hindi_evidence, neighbours)):
        return False
    return any(map(english_evidence, neighbours)) or all(is_word(word) and form(word) == word for word in neighbours)
