"""Which column plays which role: the one that a parameter or its platform names, or the one with the most points."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from commtrust.errors import InputError
from commtrust.reading import clues
from commtrust.reading.platforms import ROLES, plain
from commtrust.reading.table import Column, Table

BY_FILE = "file name"  # The seller_column that asks for it.
MISFIT = -6  # Points for a word that belongs to another role.
CLOSE = 1  # Points. Columns nearer than this are rivals.
# For each role, the points of each set of clues.
POINTS = {
    role: {frozenset([kind]): MISFIT for kind in ROLES["words"].keys() - " ".join(entry["points"]).split()}
    | {frozenset(together.split()): each for together, each in entry["points"].items()}
    for role, entry in ROLES["roles"].items()
}


@dataclass(frozen=True)
class Wanted:
    """The roles that a table must and may have, and the headers that parameters gave for some of them."""

    required: Sequence[str]
    optional: Sequence[str] = ()
    named: Mapping[str, Sequence[str]] = field(default_factory=dict)
    sheet: str | None = None

    @property
    def roles(self) -> list[str]:
        """In the order in which they choose. Those that go by their header alone are first."""
        order = {role: place for place, role in enumerate(ROLES["roles"])}
        return sorted([*self.required, *self.optional], key=lambda role: order.get(role, -1))

    def fits(self, role: str, header: str) -> bool:
        """Whether the header alone speaks for the role."""
        if names := self.named.get(role):
            return plain(header) in map(plain, names)
        return header_points(role, header) >= 3

    def fit(self, cells: Iterable[str]) -> int:
        """How many of a row's cells would name a role if it were the header. "Great seller" would not."""
        exact = [role for role in self.roles if self.named.get(role) or role not in ROLES["roles"]]
        short = {cell: "unknown" in clues.of_header(cell, guess=False) for cell in cells if len(cell) < 60}
        return sum(any(self.fits(role, cell) for role in (exact if odd else self.roles)) for cell, odd in short.items())

    def choose(self, table: Table, given: Mapping[str, str | None], where: str) -> dict[str, list[Column]]:
        """Each role's columns. A platform has `given` the headers of some roles, or None if there is no such role."""
        chosen = {role: table.find(header)[:1] for role, header in given.items() if not header or table.find(header)}
        for role, names in self.named.items():
            chosen |= {role: [_named(role, name, table, where) for name in names]} if names else {}
        for role in self.roles:
            free = [column for column in table.columns if not any(column in taken for taken in chosen.values())]
            if role not in chosen and not (role == "product" and chosen.get("seller")):
                chosen[role] = self._best(role, [column for column in free if not column.is_nested], chosen, where)
        for role in self.required:
            meant = chosen[role] or [column for column in table.columns if self.fits(role, column.header)]
            if nested := [column.header for column in meant if column.is_nested]:
                raise InputError(f"In {where}, {nested[0]!r} holds lists or records: give each {role} a row.")
            if not chosen[role] and role != "seller" and not chosen.get("side"):  # A file's name can be its seller.
                raise self.missing(role, table, where)
        return {role: columns for role, columns in chosen.items() if columns}

    def missing(self, role: str, table: Table, where: str) -> InputError:
        advice = f"Choose with the parameter {role}_column." if role in self.named else "Rename a column."
        return InputError(f"There is no {role} column in {where}, which has {table}. {advice}")

    def _best(self, role: str, free: list[Column], chosen: dict[str, list[Column]], where: str) -> list[Column]:
        if role not in ROLES["roles"] or not self.named:  # A lexicon or the like, whose reader checks the cells.
            free = sorted(free, key=lambda column: -header_points(role, column.header))
            return [column for column in free[:1] if self.fits(role, column.header)]
        scores = {column: points(role, column, chosen) for column in free}
        ranked = sorted((c for c in free if scores[c] >= ROLES["roles"][role]["needs"]), key=lambda c: -scores[c])
        if not ranked or role == "side":
            return [column for column in free if column in ranked]
        close = [column for column in ranked if scores[column] > scores[ranked[0]] - CLOSE]
        if role in ("seller", "product"):
            best = max(close, key=lambda column: column.distinct)  # An id tells apart two shops of one name.
            rivals = [column for column in close if column is not best and not best.determines(column)]
        else:
            best, rivals = close[0], [column for column in close[1:] if not close[0].repeats(column)]
        if scores[ranked[0]] < ROLES["roles"][role].get("sure", 0):
            raise InputError(
                f"There is no seller column in {where}, but {ranked[0].header!r} could be one. Set "
                f"seller_column={ranked[0].header!r}, or seller_column={BY_FILE!r} if each file is of one seller."
            )
        if rivals and role in ("seller", "product", "comment"):
            names, role = " and ".join(repr(column.header) for column in close), role.replace("product", "seller")
            choice = f"{role}_column" + ", which may be a list" * (role == "comment")
            raise InputError(f"In {where}, the columns {names} fit the {role} equally well. Choose with {choice}.")
        return [] if rivals and role == "rating" else [best]


def points(role: str, column: Column, chosen: dict[str, list[Column]]) -> float:
    """What the header means, weighed against what the cells are."""
    if header_points(role, column.header) < MISFIT:  # No cells could make up for it, so they are not looked at.
        return MISFIT
    found = clues.of_header(column.header) | column.clues | {"exact": _is_exact(role, column.header)}
    seller = next(iter(chosen.get("seller") or chosen.get("product") or []), None)
    if column.distinct <= (seller.distinct if seller else 1) <= len(column.cells) - 2 and "empty" not in found:
        found["steady"] = not seller or seller.determines(column)
    comments = chosen.get("comment", [])
    if any(text.clues.get("long", 0) > 0.1 and text.distinct < 2 * column.distinct for text in comments):
        found["groups"] = False  # It repeats only because whole reviews do.
    return _total(role, found)


@lru_cache(maxsize=2**16)
def header_points(role: str, header: str) -> float:
    if role not in ROLES["roles"]:
        others = ROLES["headers"].get(role, "").split()
        return 4 if _is_exact(role, header) else 3 * any(_is_exact(name, header) for name in others)
    return _total(role, clues.of_header(header) | {"exact": _is_exact(role, header)})


def _total(role: str, found: clues.Clues) -> float:
    present = {clue for clue, strength in found.items() if strength}
    return sum(each * min(found[clue] for clue in needed) for needed, each in POINTS[role].items() if needed <= present)


def _is_exact(name: str, header: str) -> bool:
    return plain(header) in (plain(name), f"{plain(name)}s")


def _named(role: str, name: str, table: Table, where: str) -> Column:
    found = [column for column in table.columns if column.header == name] or table.find(name)
    if len(found) != 1:
        problem = "fits several columns of" if found else "is not in"
        raise InputError(f"{role}_column={name!r} {problem} {where}, which has {table}.")
    return found[0]
