"""The contents of platforms.yaml."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeAlias

import yaml

Platform: TypeAlias = dict[str, Any]

KNOWN = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text("utf-8"))
NOTICES = [notice for platform in KNOWN["platforms"].values() for notice in platform.get("notices", [])]


@cache
def pattern(written: str) -> re.Pattern[str]:
    """A pattern of the file, with its {words} filled in. YAML leaves a space where a line is folded."""
    filled = re.sub(r"\{([a-z]+)\}", lambda word: KNOWN["words"][word[1]], written)
    return re.compile(filled.replace(" |", "|"), re.IGNORECASE | re.DOTALL)


def matches(kind: str, text: str) -> bool:
    """Whether a text is one of the file's "anonymous" names, "ambiguous" headers, and so on."""
    return bool(pattern(KNOWN[kind]).fullmatch(text))


@lru_cache(maxsize=2**16)
def plain(header: str) -> str:
    """Case, spacing and punctuation do not matter, and nor does a note in brackets: Rating (1-5)."""
    return re.sub(r"\([^()]*\)\s*$|[^\w\u0900-\u097f]|_", "", header.casefold()) or header


def identify(headers: Iterable[str]) -> Platform:
    """The first platform whose headers these are, or an empty one."""
    present = {plain(name) for header in headers for name in (header, header.rpartition(".")[2])}
    return next((known for known in KNOWN["platforms"].values() if present >= set(map(plain, known["known by"]))), {})
