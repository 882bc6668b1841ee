"""What a column's header means, and what its cells are. A clue has a name, and a strength from 0 to 1."""

import re
from collections import Counter
from functools import cache, lru_cache
from typing import TypeAlias

import numpy as np

from commtrust.paths import PACKAGE
from commtrust.reading.dates import day
from commtrust.reading.platforms import ROLES, matches, pattern

Clues: TypeAlias = dict[str, float]

KINDS = {word: kind for kind, words in ROLES["words"].items() for word in words.split()}
SAMPLE = 100  # Cells, spread over the column.
NEAR, GUESSED = 0.55, 0.4  # The cosine at which two words are alike, and the strength of a clue that rests on it.


@lru_cache(maxsize=2**12)
def of_header(header: str, guess: bool = True) -> Clues:
    """The kinds of its words: "reviewerName (optional)" gives buyer and name."""
    spaced = re.sub(r"(?<=.)\([^()]*\)\s*$|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", header[:200])
    words = {word: _kinds(word) for word in re.findall(r"(?:[^\W\d_]|[\u0900-\u097f])+", spaced.casefold())}
    clues = {kind: 1.0 for kinds in words.values() for kind in kinds}
    is_vague = guess and clues.keys() <= {"name", "id", "url", "filler"}
    for word in [word for word, kinds in words.items() if not kinds]:
        nearest = _nearest_kind(word) if is_vague else None
        clues |= {nearest: GUESSED} if nearest else {"unknown": 1.0}
    return clues


def of_cells(cells: list[str]) -> Clues:
    """The share of each kind of cell, and how the values repeat. roles.yaml describes each clue."""
    filled = [cell for cell in cells if cell not in ("", "N/A", "NA")]
    if not filled:
        return {"empty": 1.0}
    sample = filled[:: len(filled) // SAMPLE + 1]
    clues = {kind: count / len(sample) for kind, count in Counter(_kind(cell[:300]) for cell in sample).items()}
    counts = Counter(filled)
    constant = len(counts) == 1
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
        "constant": constant,
        "places": sum(_kind(cell[:300]) == "words" and _is_place(cell) for cell in sample) / len(sample),
    }


def _kinds(word: str) -> list[str]:
    """Of a listed word, its plural, or two listed words run together. None for any other."""
    if kind := KINDS.get(word) or KINDS.get(word.removesuffix("s")):
        return [kind]
    splits = ((word[:cut], word[cut:]) for cut in range(3, len(word) - 1))
    return next(([KINDS[first], *rest] for first, last in splits if first in KINDS and (rest := _kinds(last))), [])


@lru_cache(maxsize=2**12)
def _kind(cell: str) -> str:
    if len(cell) < 70 and re.search(r"\d\d", cell) and (day(cell) or day(cell, day_first=True)):
        return "stamps" if re.fullmatch(r"\d+([.,]\d*)?", cell) else "dates"
    return next(kind for kind, written in ROLES["cells"].items() if pattern(written).fullmatch(cell))


def _nearest_kind(word: str) -> str | None:
    listed = [known for known, kind in KINDS.items() if kind in ("seller", "firm", "product", "detail")]
    likeness = [_meaning(word) @ _meaning(known) for known in listed]
    return KINDS[listed[np.argmax(likeness)]] if max(likeness) >= NEAR else None


def _is_place(cell: str) -> bool:
    """Canada, New Zealand, GB or "Leeds, UK"."""
    last = cell[-40:].rpartition(",")[2].strip()
    word = re.sub(r"^(new|united|south|north) ", "", last.casefold())
    return matches("places", last) or _meaning(word) @ _meaning(ROLES["places"]) >= NEAR - 0.1


@lru_cache(maxsize=2**12)
def _meaning(words: str) -> np.ndarray:
    """The rating model's unit vector for a word or for words between commas, or zeros if it has none."""
    numbers, meanings = _vectors()
    vector = meanings[[numbers[word] for word in words.split(", ") if word in numbers]].sum(axis=0)
    return vector / (np.linalg.norm(vector) or 1)


@cache
def _vectors() -> tuple[dict[str, int], np.ndarray]:
    with np.load(PACKAGE / "ratings/weights/words.npz", allow_pickle=False) as arrays:
        return {word: at for at, word in enumerate(arrays["words"].tobytes().decode().split("\n"))}, arrays["meanings"]
