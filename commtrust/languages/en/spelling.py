"""Spelling correction that leaves a word alone unless it is a near miss of one that feedback often uses.

SymSpell indexes only those few thousand words, so it starts in a moment and a brand has little to be
mistaken for. Its full dictionary is read as a plain set, to say what is already a word.
"""

from functools import cache
from importlib.resources import files
from pathlib import Path

from symspellpy import SymSpell, Verbosity

FOLDER = Path(__file__).parent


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


def nearest(word: str) -> str:
    """The feedback word that a lower-case non-word was meant to be, or the word itself."""
    suggestions = _index().lookup(word, Verbosity.CLOSEST, max_edit_distance=1 if len(word) < 8 else 2)
    return next((found.term for found in suggestions if found.term[0] == word[0]), word)


def correct(word: str) -> str:
    lower = word.lower()
    plainly_cased = word in (lower, word.upper(), word.capitalize())  # KitchenAid and iPhone are names.
    if not (5 <= len(word) <= 20 and word.isascii() and word.isalpha() and plainly_cased) or is_word(lower):
        return word
    return with_case_of(word, nearest(lower))
