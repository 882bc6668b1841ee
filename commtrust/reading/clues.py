"""What a column's header means, and what its cells are. A clue has a name, and a strength from 0 to 1."""

import re
from collections import Counter
from functools import lru_cache

from commtrust.reading.dates import day
from commtrust.reading.platforms import KNOWN, matches, pattern

Clues = dict[str, float]
KINDS = {word: kind for kind, words in KNOWN["words"].items() for word in words.split()}
SAMPLE = 100  # Cells, spread over the column.
CELLS = {kind: pattern(written) for kind, written in KNOWN["cells"].items()}


@lru_cache(maxsize=2**12)
def of_header(header: str) -> Clues:
    """The kinds of its words: "reviewerName (optional)" gives buyer and name."""
    spaced = re.sub(r"(?<=.)\([^()]*\)\s*$|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", header[:200])
    words = re.findall(r"(?:[^\W\d_]|[\u0900-\u097f])+", spaced.casefold())
    return {kind: 1.0 for word in words for kind in _kinds(word) or ["unknown"]}


def of_cells(cells: list[str]) -> Clues:
    """The share of each kind of cell, and how the values repeat. roles.yaml describes each clue."""
    filled = [cell for cell in cells if cell not in {"", "N/A", "NA"}]
    if not filled:
        return {"empty": 1.0}
    sample = filled[:: len(filled) // SAMPLE + 1]
    clues = {kind: count / len(sample) for kind, count in Counter(_kind(cell[:300]) for cell in sample).items()}
    counts = Counter(filled)
    for value, _ in counts.most_common(3):
        if matches("anonymous", value):
            del counts[value]
    variety = len(counts) / max(counts.total(), 1)
    groups = 0 < variety <= 0.5
    return clues | {
        "filled": len(filled) / len(cells),
        "sparse": len(filled) < 0.9 * len(cells),
        "prose": clues.get("sentences", 0) * variety,
        "long": min(1, sum(map(len, sample)) / len(sample) / 400),
        "groups": groups,
        "together": groups and sum(map(str.__ne__, filled, filled[1:])) < len(counts),
        "constant": filled.count(filled[0]) == len(filled),
        "fives": groups and {"4", "5"} < {cell.removesuffix(".0") for cell in sample} <= set("12345"),
    }


@lru_cache(maxsize=2**12)
def _kinds(word: str) -> list[str]:
    """Of a listed word, its plural, or two listed words run together. None for any other."""
    if kind := KINDS.get(word) or KINDS.get(word.removesuffix("s")):
        return [kind]
    splits = ((word[:cut], word[cut:]) for cut in range(3 if word.isascii() else 2, len(word) - 1))
    return next(([KINDS[first], *rest] for first, last in splits if first in KINDS and (rest := _kinds(last))), [])


@lru_cache(maxsize=2**12)
def _kind(cell: str) -> str:
    if len(cell) < 70 and re.search(r"\d\d", cell) and (day(cell) or day(cell, day_first=True)):
        return "stamps" if re.fullmatch(r"\d+([.,]\d*)?", cell) else "dates"
    return next(kind for kind, written in CELLS.items() if written.fullmatch(cell))
