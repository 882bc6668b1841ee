"""A domain names its dimensions, and may give each some words. It is a YAML file or a dict, the built-in ones too."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml

from commtrust.errors import InputError

if TYPE_CHECKING:
    from commtrust.parameters import Parameters

FOLDER = Path(__file__).parent
BUILT_IN = ("marketplace", "hotel", "restaurant")
LANGUAGES = {"en", "hi"}
OTHER = "other"  # Every domain has this dimension too, for what fits none of its own.
MOST_DIMENSIONS = 200
SHAPE = "should name each dimension and list its words, as in {price: [cost, cheap], service: []}"

Words = dict[str, list[str]]


def dimension_words(p: "Parameters") -> Words:
    """Each dimension's words. In a domain written by language, the words of every language serve for all."""
    domain = p.domain if isinstance(p.domain, dict) else read(p.domain)
    if not _is_by_language(domain):
        return domain
    sections = list(domain.values())
    names = domain.get(p.language) or dict.fromkeys(name for section in sections for name in section)
    return {name: [word for section in sections for word in section.get(name, [])] for name in names}


def dimension_names(p: "Parameters") -> list[str]:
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


def tidy(domain: Any) -> dict[str, Any]:
    """A domain as a user may write it, with a list of words for every dimension. A bad one is a ValueError."""
    if _is_by_language(domain):
        return {language: _tidy_words(section) for language, section in domain.items()}
    return _tidy_words(domain)


def check_dimensions(asked: Iterable[str], names: list[str]) -> None:
    if unknown := set(asked) - set(names):
        raise InputError(f"No dimension is called {unknown.pop()!r}. Choose from {', '.join(names)}.")


def _is_by_language(domain: Any) -> bool:
    return isinstance(domain, Mapping) and bool(domain) and LANGUAGES.issuperset(domain)


def _tidy_words(domain: Any) -> Words:
    if isinstance(domain, list | tuple) and all(isinstance(name, str) for name in domain):
        domain = dict.fromkeys(domain)  # Names alone.
    if not isinstance(domain, Mapping) or not set(domain) - {OTHER}:
        raise ValueError(SHAPE)
    if len(domain) > MOST_DIMENSIONS:
        raise ValueError(f"should have at most {MOST_DIMENSIONS} dimensions")
    tidied = {}
    for name, words in domain.items():
        if not isinstance(name, str) or not name.strip():
            raise ValueError(f"{name!r} cannot name a dimension")
        # A bare number is a weight, or a line from a file of parameters.
        if words is None or (isinstance(words, str) and not words.replace(".", "").isdigit()):
            words = (words or "").split(",")
        if not isinstance(words, list | tuple | set) or not all(isinstance(word, str) for word in words):
            raise ValueError(f"{name!r} should have a list of words, such as [price, cost], or an empty one")
        ordered = sorted(words) if isinstance(words, set) else words
        tidied[name.strip()] = [word.strip() for word in ordered if word.strip()]
    return tidied
