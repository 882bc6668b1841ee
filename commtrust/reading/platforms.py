"""What the reader knows: the contents of the YAML files beside it."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeAlias

import yaml

Platform: TypeAlias = dict[str, Any]
KNOWN = yaml.safe_load("\n".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("*.yaml")))
NOTICES = [notice for platform in KNOWN["platforms"].values() for notice in platform.get("notices", [])]


@cache
def pattern(written: str) -> re.Pattern[str]:
    """YAML leaves a space where a line is folded."""
    return re.compile(written.replace(" |", "|"), re.IGNORECASE | re.DOTALL)


def matches(kind: str, text: str) -> bool:
    """Whether a text is one of the "anonymous" names, "automatic titles", and so on."""
    return bool(pattern(KNOWN[kind]).fullmatch(text))


@lru_cache(maxsize=2**16)
def plain(header: str) -> str:
    """Case, spacing and punctuation do not matter, and nor does a note in brackets: Rating (1-5)."""
    return re.sub(r"\([^()]*\)\s*$|[^\w\u0900-\u097f]|_", "", header.casefold()) or header


def identify(headers: list[str]) -> Platform:
    """The first platform whose headers these are, or an empty one."""
    present = {plain(name) for header in headers for name in (header, header.rpartition(".")[2])}
    return next((known for known in KNOWN["platforms"].values() if present >= set(map(plain, known["known by"]))), {})
