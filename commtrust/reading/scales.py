"""Ratings as stars from 1 to 5, or as eBay's feedback of 1, 0 or -1."""

import re
from collections import Counter
from functools import lru_cache
from math import nan

from commtrust.reading.table import Column

SIGNS = {"positive": 1.0, "neutral": 0.0, "negative": -1.0}
WORDS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}


def read_ratings(column: Column, out_of: float | None) -> dict[str, list[float]]:
    """One file's ratings on each scale that they could be on. Only a column of nothing but 1 and 0 fits both."""
    header, cells = column.header.lower(), column.texts
    if stated := re.search(r"(?:out.?of|[01] ?(?:-|to)|/).?(5|10|100)(?!\d)", header):
        out_of = float(stated[1])
    counts = Counter(cells)
    signed = sum(count for cell, count in counts.items() if _sign(cell) is not None and cell[0] not in "01")
    starred = sum(count for cell, count in counts.items() if _number(cell)[0] > 1)
    scales = {}
    if signed > starred or (signed == starred and not out_of and "star" not in header):
        scales["feedback"] = [nan if (sign := _sign(cell)) is None else sign for cell in cells]
    if starred >= signed:
        best = _best([number for number, own_best in map(_number, cells) if number > 0 and not own_best], out_of)
        stars = {cell: _stars(*_number(cell), best) for cell in counts}
        scales["stars"] = [stars[cell] for cell in cells]
    return scales


def _best(numbers: list[float], out_of: float | None) -> float:
    """The smallest scale that holds all but a stray or two. TripAdvisor's bubbles run from 10 to 50."""
    for best in [out_of or 5, 10, *([50] if all(number % 10 == 0 for number in numbers) else [])]:
        beyond = sum(number > best for number in numbers)
        if beyond < len(numbers) and beyond <= max(len(numbers) > 3, 0.05 * len(numbers)):
            return best
    return nan


def _stars(number: float, own_best: float | None, usual_best: float) -> float:
    best = own_best or usual_best
    least = 1 if best == 5 else 0  # No stars is no rating, but 0 out of 10 is one.
    return max(1, 5 * number / best) if least <= number <= best else nan


@lru_cache(maxsize=2**12)
def _sign(cell: str) -> float | None:
    if word := re.search("|".join(SIGNS), cell.lower()):
        return SIGNS[word[0]]
    number = cell.replace("\N{MINUS SIGN}", "-").replace(",", ".")
    return float(number) if re.fullmatch(r"(?i)[-+]?[01](\.0*)?(e\+?0+)?", number) else None


@lru_cache(maxsize=2**12)
def _number(cell: str) -> tuple[float, float | None]:
    """The rating, and what the cell says that it is out of, whichever comes first: 4/5, or "5 में से 4.0"."""
    written = re.sub(r"^[a-z]+", lambda word: WORDS.get(word[0], word[0]), cell[:100].lower().replace(",", "."))
    numbers = [float(number) for number in re.findall(r"(?:^-)?\d+(?:\.\d+)?(?:e[-+]?\d+)?", written)[:2]]
    if len(numbers) == 2 and max(numbers) in (5, 10, 100):
        return min(numbers), max(numbers)
    return (numbers[0], None) if numbers else (cell.count("★") + cell.count("⭐") or nan, 5)
