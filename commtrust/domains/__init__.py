"""A domain names its dimensions, and may give each some words. It is a YAML file or a dict, the built-in ones too."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml

from commtrust.errors import InputError
from commtrust.parameters import Parameters
from commtrust.parameters.word_lists import BUILT_IN, OTHER, Words, is_by_language, tidy

__all__ = ["OTHER", "Words", "check_dimensions", "dimension_names", "dimension_words", "read", "tidy", "to_yaml"]

FOLDER = Path(__file__).parent


def dimension_words(p: Parameters) -> Words:
    """Each dimension's words. In a domain written by language, the words of every language serve for all."""
    domain = p.domain if isinstance(p.domain, dict) else read(p.domain)
    if not is_by_language(domain):
        return domain
    sections = list(domain.values())
    names = domain.get(p.language) or dict.fromkeys(name for section in sections for name in section)
    return {name: [word for section in sections for word in section.get(name, [])] for name in names}


def dimension_names(p: Parameters) -> list[str]:
    return [f"dimension {k + 1}" for k in range(p.K)] if p.K else list(dimension_words(p))


def read(domain: str) -> dict[str, Any]:
    """A built-in domain, or a file."""
    path = FOLDER / f"{domain}.yaml" if domain in BUILT_IN else Path(domain)
    try:
        return tidy(yaml.load(path.read_bytes(), yaml.BaseLoader))  # BaseLoader keeps `no` and `007` as words.
    except (yaml.YAMLError, OSError, ValueError) as error:
        raise InputError(f"The domain {path.name} cannot be used: {' '.join(str(error).split())}.") from None


def to_yaml(words: Words) -> str:
    """A domain as the text of a file, with a line for each dimension."""
    return yaml.safe_dump(words, allow_unicode=True, sort_keys=False, default_flow_style=None, width=1000)


def check_dimensions(asked: Iterable[str], names: list[str]) -> None:
    if unknown := set(asked) - set(names):
        raise InputError(f"No dimension is called {unknown.pop()!r}. Choose from {', '.join(names)}.")
