"""A domain as a user may write it: names, each with a list of words."""

from collections.abc import Mapping
from typing import Any

from commtrust.paths import PACKAGE

BUILT_IN = tuple(sorted(path.stem for path in PACKAGE.glob("domains/[a-z]*.yaml")))
LANGUAGES = {"en", "hi"}
OTHER = "other"  # Every domain has this dimension too, for what fits none of its own.
MOST_DIMENSIONS = 200
SHAPE = "should name each dimension and list its words, as in {price: [cost, cheap], service: []}"

Words = dict[str, list[str]]


def tidy(domain: Any) -> dict[str, Any]:
    """A domain as a user may write it, with a list of words for every dimension. A bad one is a ValueError."""
    if is_by_language(domain):
        return {language: _tidy_words(section) for language, section in domain.items()}
    return _tidy_words(domain)


def is_by_language(domain: Any) -> bool:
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
