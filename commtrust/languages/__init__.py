"""One folder per language: its tokens, grammar, lexicons and parser."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

FOLDER = Path(__file__).parent
CODES = ["en", "hi"]


def folder(language: str) -> Path:
    return FOLDER / language


def module(language: str, name: str) -> ModuleType:
    return import_module(f"{__name__}.{language}.{name}")


@cache
def stemmer(endings: str) -> Callable[[str], str]:
    """A function that strips these endings from a word."""
    from nltk import RegexpStemmer  # NLTK takes a second to import.

    return RegexpStemmer(endings).stem
