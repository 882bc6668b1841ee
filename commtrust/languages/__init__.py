"""One folder per language: its tokens, grammar, lexicons and parser."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

import yaml

FOLDER = Path(__file__).parent
CODES = ["en", "hi"]


def folder(language: str) -> Path:
    return FOLDER / language


def module(language: str, name: str) -> ModuleType:
    return import_module(f"{__name__}.{language}.{name}")


@cache
def rules(language: str, name: str) -> Any:
    """What a language's YAML file holds. Every value is text, even `no` and `on`."""
    return yaml.load((folder(language) / f"{name}.yaml").read_text(encoding="utf-8"), yaml.BaseLoader)


@cache
def spellings(language: str, name: str) -> dict[str, str]:
    """From a file in which each line has a word and then what stands for it: the word for each of those."""
    lines = (folder(language) / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    entries = [line.split() for line in lines if line and not line.startswith("#")]
    return {spelling: word for word, *others in entries for spelling in others}


@cache
def grammar(language: str) -> SimpleNamespace:
    """The word classes and phrases of its `grammar.yaml`, with those of English, which Hindi sentences borrow."""
    english, own = rules("en", "grammar"), rules(language, "grammar")
    classes = {
        name: frozenset(words.split() + own["classes"].get(name, "").split())
        for name, words in english["classes"].items()
    }
    classes["scope_negators"] |= classes["negators"]
    return SimpleNamespace(
        **classes,
        negating_pairs={tuple(pair.split()) for pair in english["negating_pairs"]},
        negator_reach=list(map(int, own["negator_reach"])),
        phrases=list(dict.fromkeys(english["phrases"].splitlines() + own["phrases"].splitlines())),
    )


@cache
def stemmer(endings: str) -> Callable[[str], str]:
    """A function that strips these endings from a word."""
    from nltk import RegexpStemmer  # NLTK takes a second to import.

    return RegexpStemmer(endings).stem
