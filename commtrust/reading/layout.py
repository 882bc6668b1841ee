"""One table of a user's, with its cells sorted into roles. All its other columns end here."""

from typing import NamedTuple

from commtrust.reading import dates, sellers, texts
from commtrust.reading.columns import Wanted, listed
from commtrust.reading.platforms import Platform, identify, matches, pattern, plain
from commtrust.reading.scales import read_ratings
from commtrust.reading.table import Table, text

OPTIONAL = ["title", "rating", "date", "buyer", "id", "product"]
KEPT = ["seller", "comment", "date", "buyer", "id", "status"]


class Part(NamedTuple):
    """What one file gives."""

    cells: dict[str, list[str]]  # For each of KEPT.
    ratings: dict[str, list[float]]  # For each scale that they fit.
    headers: dict[str, list[str]]  # For each role that has a column.
    day_first: bool | None


class Origin(NamedTuple):
    """Where a table came from. A DataFrame has no `seller`."""

    where: str = "the table"
    seller: str | None = None  # What the file's name says.
    file_each: bool = False  # The folder has a file for each seller.
    by_file: bool = False  # The user asked for the file's name, whatever the columns are.


def arrange(table: Table, wanted: Wanted, origin: Origin) -> Part:
    if not wanted.named["comment"]:
        table = _a_row_for_each_comment(table, wanted)
    if not len(table) and origin.seller:  # One empty row keeps a silent seller in the ranking.
        silent = origin.file_each and not any(wanted.fits("seller", header) for header in table.headers)
        return Part({role: [origin.seller if role == "seller" else ""] * silent for role in KEPT}, {}, {}, None)
    platform = identify(table.headers)
    chosen = wanted.choose(table, platform, origin.where)
    headers = {role: [table.headers[at] for at in positions] for role, positions in chosen.items()}
    cells = {role: table.names(chosen.get(role, [None])[0]) for role in OPTIONAL}

    ratings = read_ratings(cells["rating"], headers["rating"][0], platform.get("out of")) if "rating" in chosen else {}
    if list(ratings) == ["feedback"] and "title" in chosen and matches("ambiguous", plain(headers["title"][0])):
        cells["title"], headers["title"] = table.names(None), []  # eBay's feedback has no title: this is the item's.
    written = zip(*(map(text, table.columns[at]) for at in chosen["comment"]), strict=True)
    cells["comment"] = [
        texts.comment(title, parts, platform) for title, parts in zip(cells["title"], written, strict=True)
    ]
    cells["status"] = _statuses(table, chosen, platform)
    cells["seller"], headers["seller"] = _sellers(table, chosen, wanted, origin)
    if "buyer" not in chosen and "date" in chosen and any(bylines := _bylines(cells["date"], headers["date"][0])):
        cells["buyer"], headers["buyer"] = bylines, headers["date"]
    order = dates.order(cells["date"])
    day_first = platform.get("day first") if order is None else order
    return Part({role: cells[role] for role in KEPT}, ratings, headers, day_first)


def _sellers(table: Table, chosen: dict[str, list[int]], wanted: Wanted, origin: Origin) -> tuple[list[str], list[str]]:
    """Each row's seller, and the header that gave it."""
    if "seller" in chosen and not origin.by_file:
        return table.names(chosen["seller"][0]), [table.headers[chosen["seller"][0]]]
    if origin.seller is None:
        raise wanted.missing("seller", table.headers, origin.where)
    at = None if origin.by_file else sellers.stand_in(table, chosen, origin.file_each, origin.where)
    return [name or origin.seller for name in table.names(at)], [sellers.FILE_NAME if at is None else table.headers[at]]


def _a_row_for_each_comment(table: Table, wanted: Wanted) -> Table:
    """Unfold Review 1, Review 2... The row's own rating, date and buyer are no one review's."""
    numbered = [at for at, header in enumerate(table.headers) if matches("numbered", plain(header))]
    if len(numbered) < 2:
        return table
    own = ["comment", "rating", "date", "id"]
    shared = [at for at, header in enumerate(table.headers) if not any(wanted.fits(role, header) for role in own)]
    rows = []
    for cells in zip(*table.columns, strict=True):
        comments = [cells[at] for at in numbered if text(cells[at]).strip()]
        rows += [[*(cells[at] for at in shared), comment] for comment in comments or [""]]
    return Table.of_rows([*(table.headers[at] for at in shared), table.headers[numbered[0]]], rows)


def _bylines(cells: list[str], header: str) -> list[str]:
    """Scrapers leave the buyer in the date's cell: "By NAME on DATE", or "NAME DATE" under Customer_date."""
    shared = plain(header) == "customerdate"
    return [dates.without_date(cell) if shared or cell.startswith(("By ", "by ")) else "" for cell in cells]


def _statuses(table: Table, chosen: dict[str, list[int]], platform: Platform) -> list[str]:
    """What the file itself says of each row, or ""."""
    statuses = [""] * len(table)
    for status, (header, value) in platform.get("statuses", {}).items():
        for at in listed(header, table, list(range(len(table.headers)))):
            said = map(pattern(value).fullmatch, table.names(at))
            statuses = [old or (status if found else "") for old, found in zip(statuses, said, strict=True)]
    telling = [*chosen["comment"], *chosen.get("seller", [])]
    for row, cell in enumerate(table.columns[telling[0]]):
        if isinstance(cell, str) and all(text(table.columns[at][row]).strip() == table.headers[at] for at in telling):
            statuses[row] = "repeated header"
    return statuses
