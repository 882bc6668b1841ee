"""Which column plays which role: the one that a parameter or its platform names, or the one with the most points."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from commtrust.errors import InputError
from commtrust.reading import clues
from commtrust.reading.dates import day
from commtrust.reading.platforms import KNOWN, matches, plain
from commtrust.reading.table import Column, Table

Chosen = dict[str, list[Column]]
BY_FILE, NONE = "file name", "none"  # As a seller_column, and as a rating_column or date_column, these mean no column.
FRAME = "the table"  # What messages call a DataFrame.
MISFIT = -6  # Points for a word that belongs to another role.
CLOSE = 1  # Points. Columns nearer than this are rivals.
# For each role, the points of each set of clues.
POINTS = {
    role: {frozenset([kind]): MISFIT for kind in KNOWN["words"].keys() - " ".join(entry["points"]).split()}
    | {frozenset(together.split()): each for together, each in entry["points"].items()}
    for role, entry in KNOWN["roles"].items()
}


@dataclass(frozen=True)
class Wanted:
    """The roles that a table must and may have, and the headers that parameters gave for some of them."""

    required: Sequence[str]
    optional: Sequence[str] = ()
    named: Mapping[str, Sequence[str]] = field(default_factory=dict)
    sheet: str | None = None

    @cached_property
    def roles(self) -> list[str]:
        """In the order in which they choose. Those that go by their header alone are first."""
        order = {role: place for place, role in enumerate(KNOWN["roles"])}
        return sorted([*self.required, *self.optional], key=lambda role: order.get(role, -1))

    def fits(self, role: str, header: str) -> bool:
        """Whether the header alone speaks for the role."""
        if names := self.named.get(role):
            return plain(header) in map(plain, names)
        return header_points(role, header) >= 3

    def fit(self, cells: Iterable[str]) -> int:
        """How many of a row's cells would name a role if it were the header. "Great seller" would not."""
        known = {cell: "unknown" not in (clues.of_header(cell) or ["unknown"]) for cell in cells if len(cell) < 60}
        exact = [role for role in self.roles if self.named.get(role) or role not in POINTS]
        return sum(any(self.fits(role, cell) for role in (self.roles if known[cell] else exact)) for cell in known)

    def table(self, rows: Sequence[Sequence[object]]) -> Table:
        """The first row is the header, unless it names no role and holds a date or a sentence."""
        first = [str(cell) for cell in rows[0]] if rows else []
        if not self.fit(first) and any(day(cell) or matches("sentence", cell) for cell in first):
            return Table.of_rows([f"column {at + 1}" for at in range(len(first))], rows)
        return Table.of_rows(first, rows[1:])

    def choose(self, table: Table, given: Mapping[str, str | None], where: str) -> Chosen:
        """Each role's columns. A platform has `given` the headers of some roles, or None if there is no such role."""
        chosen = {role: table.find(header)[:1] for role, header in given.items() if not header or table.find(header)}
        for role in filter(self.named.get, self.roles):
            chosen[role] = [_named(role, name, table, where) for name in self.named[role]]
        beside = {f"+{kind}": 1.0 for header in table.headers for kind in clues.of_header(header)}
        for role in self.roles:
            taken = {column for columns in chosen.values() for column in columns}
            free = [column for column in table.columns if column not in taken and not column.is_nested]
            if role not in chosen and not (role == "product" and chosen.get("seller")):
                chosen[role] = self._best(role, {c: self._points(role, c, chosen, beside) for c in free}, where)
        stand_ins = {"seller": chosen.get("product") or where != FRAME, "comment": chosen.get("side")}
        for role in self.required:
            meant = chosen[role] or [column for column in table.columns if self.fits(role, column.header)]
            if nested := [column.header for column in meant if column.is_nested]:
                raise InputError(f"In {where}, {nested[0]!r} holds lists or records: give each {role} a row.")
            if not chosen[role] and not stand_ins.get(role):
                advice = f"Choose with the parameter {role}_column." if self.named else "Rename a column."
                raise InputError(f"There is no {role} column in {where}, which has {table}. {advice}")
        return {role: columns for role, columns in chosen.items() if columns}

    def _points(self, role: str, column: Column, chosen: Chosen, beside: clues.Clues) -> float:
        """What the header means, weighed against what the cells are and what stands beside them."""
        if header_points(role, column.header) <= 2 * MISFIT or not self.named:  # A lexicon goes by its headers.
            return header_points(role, column.header)
        found = column.clues | beside
        seller = next(iter(chosen.get("seller") or chosen.get("product") or []), None)
        if column.distinct <= (seller.distinct if seller else 1) <= len(column.cells) - 2 and "empty" not in found:
            found["steady"] = not seller or seller.determines(column)
        texts = chosen.get("comment", [])
        if any(text.clues.get("long", 0) > 0.1 and text.distinct < 2 * column.distinct for text in texts):
            found["groups"] = False  # It repeats only because whole reviews do.
        return _total(role, column.header, found)

    def _best(self, role: str, scores: dict[Column, float], where: str) -> list[Column]:
        """The column with the most points. If it has few, or a rival that says something else, the user is asked."""
        rules = KNOWN["roles"][role] if self.named else {"needs": 3}
        ranked = sorted((c for c in scores if scores[c] >= rules["needs"]), key=lambda c: -scores[c])
        if not ranked or "sure" not in rules:
            return [column for column in scores if column in ranked] if role == "side" else ranked[:1]
        best, role = ranked[0], role.replace("product", "seller")
        # A text may be only the title of one twice as long, and under a header that says nothing it may be anything.
        limit = 2 * best.clues.get("long", 0) if self.fits(role, best.header) else 0
        texts = [column for column in ranked if role == "comment" and column.clues.get("long", 0) > limit]
        close = [column for column in ranked if scores[column] > scores[best] - CLOSE or column in texts]
        if scores[best] < rules["sure"] and rules.get("only if", "filled") in best.clues:
            problem = f"There is no {role} column in {where}, but {best.header!r} could be one."
            raise InputError(f"{problem} Set {role}_column={best.header!r}{rules['or else']}.")
        ids = [column for column in close if role == "seller" and clues.of_header(column.header).keys() & {"id", "url"}]
        best = max([best, *ids], key=lambda column: column.distinct)  # An id tells apart two shops of one name.
        if not all(_agrees(role, best, column) for column in close if column is not best):
            problem = f"In {where}, the columns {' and '.join(repr(c.header) for c in close)} could each be the {role}."
            raise InputError(f"{problem} Set {role}_column to one{rules['or else']}.")
        return [best]


def _agrees(role: str, best: Column, other: Column) -> bool:
    """Whether it makes little difference which is taken."""
    if role == "date":
        days = [(day(ours), day(theirs)) for ours, theirs in zip(best.texts[:100], other.texts, strict=False)]
        return all(abs(ours - theirs).days <= 1 for ours, theirs in days if ours and theirs)
    return best.determines(other) if role == "seller" else best.repeats(other)


@lru_cache(maxsize=2**16)
def header_points(role: str, header: str) -> float:
    if role in POINTS:
        return _total(role, header, {})
    name = plain(header).removesuffix("s")
    return 4 if name == plain(role).removesuffix("s") else 3 * (name in KNOWN["headers"].get(role, "").split())


def _total(role: str, header: str, others: clues.Clues) -> float:
    found = clues.of_header(header) | others | {"exact": plain(header) in (plain(role), f"{plain(role)}s")}
    present = {clue for clue, strength in found.items() if strength}
    return sum(each * min(found[clue] for clue in needed) for needed, each in POINTS[role].items() if needed <= present)


def _named(role: str, name: str, table: Table, where: str) -> Column:
    found = [column for column in table.columns if column.header == name] or table.find(name)
    if len(found) != 1:
        problem = "fits several columns of" if found else "is not in"
        raise InputError(f"{role}_column={name!r} {problem} {where}, which has {table}.")
    return found[0]
