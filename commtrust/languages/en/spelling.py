"""Spelling correction that leaves a word alone unless it is a near miss of one that feedback often uses.

SymSpell indexes only those few thousand words, so it starts in a moment and a brand has little to be
mistaken for. Its full dictionary is read as a plain set, to say what is already a word.
"""

import re
from functools import cache
from importlib.resources import files
from pathlib import Path

from symspellpy import SymSpell, Verbosity

FOLDER = Path(__file__).parent
SHORTEST = 5
COMMON = 200  # A count that about the 500 commonest words reach.


@cache
def feedback_words() -> dict[str, int]:
    """The words that a misspelling may become, with their counts in public feedback."""
    lines = (FOLDER / "feedback_words.tsv").read_text(encoding="utf-8").splitlines()
    return {word: int(count) for word, count in map(str.split, lines)}


@cache
def dictionary() -> frozenset[str]:
    """SymSpell's general English words."""
    counts = files("symspellpy") / "frequency_dictionary_en_82_765.txt"
    return frozenset(counts.read_text(encoding="utf-8-sig").split()[::2])


@cache
def _rare_words() -> frozenset[str]:
    """Real words and names that the dictionary lacks and that would otherwise be corrected."""
    return frozenset((FOLDER / "rare_words.txt").read_text(encoding="utf-8").split())


@cache
def _index() -> SymSpell:
    index = SymSpell(max_dictionary_edit_distance=2)
    for word, count in feedback_words().items():
        index.create_dictionary_entry(word, count)
    return index


def is_word(word: str) -> bool:
    return word in dictionary() or word in feedback_words() or word in _rare_words()


def with_case_of(written: str, word: str) -> str:
    if written.isupper() and len(written) > 1:
        return word.upper()
    return word.capitalize() if written[0].isupper() else word


def nearest(word: str, may_be_name: bool = False) -> str:
    """The feedback word that a lower-case non-word was meant to be, or the word itself."""
    candidates = []
    for found in _index().lookup(word, Verbosity.ALL, max_edit_distance=1 if len(word) < 8 else 2):
        slip = _undoubled(found.term) == _undoubled(word) or sorted(found.term) == sorted(word)
        sounds_alike = _consonants(found.term) == _consonants(word)
        if found.distance == 2:
            plausible = sounds_alike and found.count >= COMMON / 10
        elif len(word) <= 6:  # Almost any short word is one letter from another.
            plausible = not may_be_name and (sounds_alike or found.count >= COMMON)
        else:
            plausible = sounds_alike or found.count >= COMMON / 10
        if found.term[0] == word[0] and (slip or plausible):
            candidates.append((slip, -found.distance, sounds_alike, found.count, found.term))
    return max(candidates)[-1] if candidates else word


def correct(word: str) -> str:
    lower = word.lower()
    plainly_cased = word in (lower, word.upper(), word.capitalize())  # KitchenAid and iPhone are names.
    if not (SHORTEST <= len(word) <= 20 and word.isascii() and word.isalpha() and plainly_cased) or is_word(lower):
        return word
    return with_case_of(word, nearest(lower, may_be_name=word.istitle()))


def _undoubled(word: str) -> str:
    return re.sub(r"(.)\1+", r"\1", word)


def _consonants(word: str) -> str:
    return _undoubled(re.sub("[aeiou]", "", re.sub("c(?=[eiy])|z", "s", word)))
