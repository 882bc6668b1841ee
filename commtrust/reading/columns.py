"""Which column plays which role: the one that a parameter names, or the platform's, or the best header."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from pandas.api.types import is_list_like

from commtrust.errors import InputError
from commtrust.reading.platforms import KNOWN, Platform, matches, pattern, plain
from commtrust.reading.table import Table, text


@dataclass(frozen=True)
class Wanted:
    """The roles that a table must and may have, and the headers that parameters gave for some of them."""

    required: Sequence[str]
    optional: Sequence[str] = ()
    named: Mapping[str, Sequence[str]] = field(default_factory=dict)
    sheet: str | None = None

    @property
    def roles(self) -> list[str]:
        return [*self.required, *self.optional]

    def fits(self, role: str, header: str) -> bool:
        if names := self.named.get(role):
            return plain(header) in map(plain, names)
        return len(header) < 100 and rank(role, header) is not None

    def fit(self, cells: Iterable[str]) -> int:
        """How many roles a row would fill if it were the header."""
        short = [cell for cell in cells if len(cell) < 60]
        return sum(any(self.fits(role, cell) for cell in short) for role in self.roles)

    def choose(self, table: Table, platform: Platform, where: str) -> dict[str, list[int]]:
        """The positions of each role's columns. Only a comment can have several."""
        chosen = {
            role: [self._named(role, name, table.headers, where) for name in names]
            for role, names in self.named.items()
            if names
        }
        # A column that says "seller" outranks the product that a platform's dump is arranged by.
        steps = [("seller", False), *((role, True) for role in self.roles), *((role, False) for role in self.roles)]
        for role, by_platform in steps:
            if role in self.roles and role not in chosen:
                free = [at for at in range(len(table.headers)) if not any(at in taken for taken in chosen.values())]
                found = listed(platform.get(role), table, free) if by_platform else self._best(role, table, free, where)
                chosen |= {role: found} if found else {}
        for role in self.required:
            if role not in chosen and role != "seller":  # A file's name can stand for its seller.
                raise self.missing(role, table.headers, where)
            for at in chosen.get(role, []):
                if any(is_list_like(cell) for cell in table.columns[at] if not isinstance(cell, str)):
                    header = table.headers[at]
                    raise InputError(
                        f"In {where}, the column {header!r} holds lists or records: give each {role} a row."
                    )
        return chosen

    def missing(self, role: str, headers: Sequence[str], where: str) -> InputError:
        return InputError(f"There is no {role} column in {where}, which has {_list(headers)}. {self._advice(role)}")

    def _named(self, role: str, name: str, headers: list[str], where: str) -> int:
        found = [at for at, header in enumerate(headers) if header == name]
        found = found or [at for at, header in enumerate(headers) if plain(header) == plain(name)]
        if len(found) != 1:
            problem = "fits several columns of" if found else "is not in"
            raise InputError(f"{role}_column={name!r} {problem} {where}, which has {_list(headers)}.")
        return found[0]

    def _best(self, role: str, table: Table, free: list[int], where: str) -> list[int]:
        ranks = {}
        for at in free:
            header, cells = table.headers[at], table.columns[at]
            if (place := rank(role, header)) is None or (matches("ambiguous", plain(header)) and are_groups(cells)):
                continue
            numbers = (role == "comment" or plain(header) == "sentiment") and not has_words(cells)
            if role == "comment" or not numbers:  # A Review of 1 to 5 comes last; a Sentiment of 0 could be anything.
                ranks[at] = (numbers, place)
        best = [at for at in ranks if ranks[at] == min(ranks.values())]
        if len(best) > 1 and role in self.required:
            rivals = " and ".join(repr(table.headers[at]) for at in best)
            raise InputError(f"In {where}, the columns {rivals} fit the {role} equally well. {self._advice(role)}")
        return [] if len(best) > 1 and role == "rating" else best[:1]

    def _advice(self, role: str) -> str:
        return f"Choose with the parameter {role}_column." if role in self.named else "Rename a column."


@lru_cache(maxsize=2**16)
def rank(role: str, header: str) -> int | None:
    """How well a header fits a role, from 0 for the best. A role that the file does not list goes by its own name."""
    tiers = KNOWN["headers"].get(role, [f"{plain(role)}s?"])
    for place, tier in enumerate(tiers):
        if pattern(tier).fullmatch(plain(header)):
            return place
    outer, _, inner = header.partition(".")  # profile.seller_name
    if inner and not matches("asides", plain(outer)) and not matches("ambiguous", plain(inner)):
        place_within = rank(role, inner)
        return None if place_within is None else len(tiers) + place_within
    return None


def has_words(cells: Sequence[object]) -> bool:
    return any(re.search(r"[^\d\s.,+-]", text(cell)) for cell in cells[:200])


def are_groups(cells: Sequence[object]) -> bool:
    """Whether the values repeat as sellers' names do, and as buyers' names and reviews' titles do not."""
    values = [value for value in map(text, cells) if not matches("anonymous", value)]
    return 0 < len(set(values)) <= len(values) / 2


def listed(names: str | list[str] | None, table: Table, free: list[int]) -> list[int]:
    """The columns that a platform's entry names, also where they are nested in something else."""
    wanted = [] if names is None else [names] if isinstance(names, str) else names
    found = []
    for name in wanted:
        whole = [at for at in free if plain(table.headers[at]) == plain(name)]
        found += (whole or [at for at in free if table.headers[at].endswith(f".{name}")])[:1]
    return found


def _list(headers: Sequence[str]) -> str:
    shown = [repr(header if len(header) <= 200 else f"{header[:200]}...") for header in headers[:60]]
    return ", ".join(shown) + (f" and {len(headers) - 60:,} more" if len(headers) > 60 else "")
