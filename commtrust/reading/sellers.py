"""Whose comments these are, in a table with no seller column."""

import re
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from commtrust.errors import InputError
from commtrust.reading.columns import are_groups, has_words, rank
from commtrust.reading.formats import unpacked
from commtrust.reading.platforms import KNOWN, matches, pattern, plain
from commtrust.reading.records import HOLDER
from commtrust.reading.table import Table, name

FILE_NAME = "(the file's name)"
BY_FILE = "file name"  # The seller_column that asks for it.


def file_sellers(paths: Sequence[Path], as_written: bool = False) -> tuple[list[str], bool]:
    """The seller that each file's name gives, and whether the user plainly keeps a file for each seller.

    In a folder of jan.csv and feb.csv, or alder_jan.csv and alder_feb.csv, the month is no part of the name.
    """
    stems = [name(unpacked(path).stem) for path in paths]
    part = pattern(rf"(?<![^\W_])({KNOWN['parts']})(?![^\W_])")
    rests = [part.sub("", stem).strip(" _-.") for stem in stems]
    if not as_written and all(map(part.search, stems)) and len(set(rests)) < len(rests):
        return [rest or name(paths[0].resolve().parent.name) for rest in rests], len(set(rests)) > 1
    return stems, len(stems) > 1


def stand_in(table: Table, chosen: dict[str, list[int]], file_each: bool, where: str) -> int | None:
    """The column that stands for the seller, or None if the file's name does. A possible one is an error."""
    if HOLDER in table.headers:
        return table.headers.index(HOLDER)
    if not file_each and "product" in chosen and len(set(table.names(chosen["product"][0])) - {""}) > 1:
        return chosen["product"][0]
    taken = [at for role, positions in chosen.items() if role != "buyer" for at in positions]
    headers = {at: plain(header) for at, header in enumerate(table.headers) if at not in taken}
    possible = [at for at, header in headers.items() if (header == "name" or not file_each) and _has_groups(table, at)]
    for at in sorted(possible, key=lambda at: not _is_likely(table, at)):
        if _is_likely(table, at) or rank("buyer", table.headers[at]) is None:
            raise InputError(
                f"There is no seller column in {where}, but {table.headers[at]!r} could be one. Set "
                f"seller_column={table.headers[at]!r}, or seller_column={BY_FILE!r} if each file is of one seller."
            )
    return None


def _has_groups(table: Table, at: int) -> bool:
    """Whether a column sorts the rows by names or ids, and not by country, colour or yes and no."""
    header = plain(table.headers[at])
    values = [value for value in table.names(at) if not re.fullmatch("(?i)|true|false|yes|no|y|n", value)]
    if matches("attributes", header) or len(set(values)) < 2 or len(values) < 0.9 * len(table):
        return False
    return are_groups(values) and (has_words(values) or header.endswith("id"))


def _is_likely(table: Table, at: int) -> bool:
    """Sellers' groups are under Name or an id, or come first, or have their rows together."""
    header, values = plain(table.headers[at]), list(filter(None, table.names(at)))
    together = len(list(groupby(values))) == len(set(values))
    if matches("ambiguous", header):
        return True
    if rank("buyer", header) is not None:
        return together and header in ("user", "username")  # A seller is a user too.
    first = all(re.fullmatch(r"(?i)|unnamed.*|index", before) for before in table.headers[:at])
    return header.endswith("id") or first or together
