"""One table of a user's, with its cells sorted into roles. All its other columns end here."""

import re
from typing import NamedTuple

from commtrust.reading import dates, sellers, texts
from commtrust.reading.columns import Wanted, listed
from commtrust.reading.platforms import Platform, identify, matches, pattern, plain
from commtrust.reading.scales import read_ratings
from commtrust.reading.table import Table, text

OPTIONAL = ["title", "rating", "date", "buyer", "feedback id", "id", "product"]
KEPT = ["seller", "comment", "date", "buyer", "feedback id", "id", "status"]


class Part(NamedTuple):
    """What one file gives."""

    cells: dict[str, list[str]]  # For each of KEPT.
    ratings: dict[str, list[float]]  # For each scale that they fit.
    headers: dict[str, list[str]]  # For each role that has a column.
    day_first: bool | None


def arrange(table: Table, wanted: Wanted, where: str, file_seller: str | None, file_each: bool, by_file: bool) -> Part:
    """`file_seller` is the seller if no column is, or whatever the columns are if the user asked `by_file`."""
    if not wanted.named["comment"]:
        table = _a_row_for_each_comment(table, wanted)
    if not len(table) and file_seller:  # One empty row keeps a silent seller in the ranking.
        silent = file_each and not any(wanted.fits("seller", header) for header in table.headers)
        cells = {role: [file_seller if role == "seller" else ""] * silent for role in KEPT}
        return Part(cells, {}, {}, None)
    platform = identify(table.headers)
    chosen = wanted.choose(table, platform, where)
    if by_file:
        chosen.pop("seller", None)
    elif "seller" not in chosen:
        if file_seller is None:
            raise wanted.missing("seller", table.headers, where)
        if (at := sellers.stand_in(table, chosen, file_each, where)) is not None:
            chosen["stand-in"] = [at]
    cells = {role: table.names(chosen.get(role, [None])[0]) for role in ["seller", "stand-in", *OPTIONAL]}
    headers = {role: [table.headers[at] for at in chosen[role]] for role in wanted.roles if role in chosen}
    if "seller" not in chosen:
        cells["seller"] = [name or str(file_seller) for name in cells["stand-in"]]
        headers = {"seller": [table.headers[at] for at in chosen.get("stand-in", [])] or [sellers.FILE_NAME]} | headers
    ratings = read_ratings(cells["rating"], headers["rating"][0], platform.get("out of")) if "rating" in chosen else {}
    if "stars" not in ratings and ratings and "title" in headers and matches("ambiguous", plain(headers["title"][0])):
        cells["title"] = table.names(None)  # eBay's feedback has no title, so this is the item's.
        del headers["title"]
    written = zip(*(map(text, table.columns[at]) for at in chosen["comment"]), strict=True)
    cells["comment"] = [texts.comment(*row, platform) for row in zip(cells["title"], written, strict=True)]
    cells["buyer"] = _buyers(cells, headers)
    cells["status"] = _statuses(table, chosen, platform)
    cells["seller"] = [
        name * (status != "repeated header") for name, status in zip(cells["seller"], cells["status"], strict=True)
    ]
    order = dates.order(cells["date"])
    return Part(
        {role: cells[role] for role in KEPT}, ratings, headers, platform.get("day first") if order is None else order
    )


def _a_row_for_each_comment(table: Table, wanted: Wanted) -> Table:
    """Unfold Review 1, Review 2... The row's own rating, date and buyer are no one review's."""
    numbered = [at for at, header in enumerate(table.headers) if matches("numbered", plain(header))]
    if len(numbered) < 2:
        return table
    own = ["comment", "rating", "date", "feedback id", "id"]
    shared = [at for at, header in enumerate(table.headers) if not any(wanted.fits(role, header) for role in own)]
    rows = []
    for cells in zip(*table.columns, strict=True):
        comments = [cells[at] for at in numbered if text(cells[at]).strip()]
        rows += [[*(cells[at] for at in shared), comment] for comment in comments or [""]]
    return Table.of_rows([*(table.headers[at] for at in shared), table.headers[numbered[0]]], rows)


def _buyers(cells: dict[str, list[str]], headers: dict[str, list[str]]) -> list[str]:
    """Scrapers leave the buyer in the date's cell: "By NAME on DATE", or "NAME DATE" under Customer_date."""
    if "buyer" in headers or "date" not in headers:
        return cells["buyer"]
    shares_cell = plain(headers["date"][0]) == "customerdate"
    names = [dates.without_date(cell) if shares_cell or re.match("[Bb]y ", cell) else "" for cell in cells["date"]]
    if any(names):
        headers["buyer"] = headers["date"]
    return names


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
