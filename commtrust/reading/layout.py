"""One table of a user's, with its cells sorted into roles. All its other columns end here."""

from typing import Any, TypeAlias

from commtrust.reading import clues, dates, texts
from commtrust.reading.columns import Chosen, Wanted
from commtrust.reading.platforms import KNOWN, Platform, identify, matches, pattern, plain
from commtrust.reading.scales import read_ratings
from commtrust.reading.table import Table, name, text

NAMES = ["seller", "date", "buyer", "id"]
Cells: TypeAlias = dict[str, list[Any]]  # NAMES, comment, status, day first, and the ratings as stars or feedback.
Headers: TypeAlias = dict[str, list[str]]  # For each role that has a column.


def arrange(table: Table, wanted: Wanted, where: str, file_seller: str, file_each: bool) -> tuple[Cells, Headers]:
    """`file_seller` is what the file's name says, and `file_each` that its folder has a file for each seller."""
    table = _a_row_for_each_comment(table, wanted)
    if not len(table):  # One empty row keeps a silent seller in the ranking.
        silent = file_each and not any(wanted.fits("seller", header) for header in table.headers)
        return {"seller": [file_seller] * silent}, {}
    platform = identify(table.headers)
    chosen = _choose(table, wanted, platform, where, file_each)
    headers = {role: [column.header for column in columns] for role, columns in chosen.items()}
    blanks = [""] * len(table)
    cells: Cells = {role: list(map(name, chosen[role][0].texts)) if role in chosen else blanks for role in NAMES}
    if "seller" not in chosen or "product" in chosen:
        cells["seller"] = [seller or file_seller for seller in cells["seller"]]
        headers.setdefault("seller", ["(the file's name)"])
    if "buyer" not in chosen and "date" in chosen:  # "By NAME on DATE", or "NAME DATE" under Customer_date.
        byline = pattern(("(?:by )?" if "buyer" in clues.of_header(headers["date"][0]) else "by ") + KNOWN["byline"])
        cells["buyer"] = [found[1] if found else "" for found in map(byline.match, cells["date"])]
        headers["buyer"] = headers["date"]

    ratings = read_ratings(chosen["rating"][0], platform.get("out of")) if "rating" in chosen else {}
    if list(ratings) == ["feedback"] and list(map(plain, headers.get("title", []))) == ["title"]:
        del chosen["title"], headers["title"]  # eBay's feedback has no title: this is the item's.
    titles = map(name, chosen["title"][0].texts) if "title" in chosen else blanks
    written = zip(titles, *(map(text, column.cells) for column in chosen["comment"]), strict=True)
    cells["comment"] = [texts.comment(title, parts, platform) for title, *parts in written]
    cells["status"] = _statuses(table, chosen, platform)
    order = dates.order(list(set(cells["date"])))
    cells["day first"] = [platform.get("day first") if order is None else order] * len(table)
    return cells | ratings, headers


def _choose(table: Table, wanted: Wanted, platform: Platform, where: str, file_each: bool) -> Chosen:
    """The roles' columns, with a product as the seller where there is none, and pros and cons in the comment."""
    given = platform.get("columns", {})
    if file_each and not any(column.clues.get("groups") for column in table.find("name")):
        given = {"product": None} | given
    chosen = wanted.choose(table, {role: given[role] for role in wanted.roles if role in given}, where)
    if "seller" in chosen:
        chosen.pop("product", None)
    if sellers := chosen.get("seller", chosen.get("product")):
        # A bare Name or Title that goes one to one with the sellers' ids or links is what they are called.
        is_coded = clues.of_header(sellers[0].header).keys() & {"id", "url"} and sellers[0].distinct < len(table)
        names = table.find("name") + table.find("title") if is_coded and not wanted.named["seller"] else []
        twins = [twin for twin in names if twin.distinct == sellers[0].distinct and twin.determines(sellers[0])]
        chosen["seller"] = [twin for twin in twins if all(twin.texts)][:1] or sellers
    if sides := chosen.get("side"):
        full = [column for column in chosen.get("comment", []) if column.clues.get("sentences")]
        chosen["comment"] = [column for column in full if not any(map(column.repeats, sides))] + sides
    return chosen


def _a_row_for_each_comment(table: Table, wanted: Wanted) -> Table:
    """Unfold Review 1, Review 2... The row's own rating, date and buyer are no one review's."""
    numbered = [column for column in table.columns if matches("numbered", plain(column.header))]
    if len(numbered) < 2 or wanted.named["comment"]:
        return table
    own = ["comment", "rating", "date", "id"]
    shared = [column for column in table.columns if not any(wanted.fits(role, column.header) for role in own)]
    rows = []
    for row in range(len(table)):
        comments = [column.cells[row] for column in numbered if column.texts[row]] or [""]
        rows += [[*(column.cells[row] for column in shared), comment] for comment in comments]
    return Table.of_rows([column.header for column in [*shared, numbered[0]]], rows)


def _statuses(table: Table, chosen: Chosen, platform: Platform) -> list[str]:
    """What the file itself says of each row, or ""."""
    signs = [("rejected", column, KNOWN["rejected"]) for column in chosen.get("status", [])]
    for status, (header, value) in platform.get("statuses", {}).items():
        signs += [(status, column, value) for column in table.find(header)]
    telling = [*chosen["comment"], *chosen.get("seller", [])]
    headers, rows = tuple(column.header for column in telling), zip(*(column.texts for column in telling), strict=True)
    statuses = ["repeated header" if row == headers and any(row) else "" for row in rows]
    for status, column, value in signs:
        said = map(pattern(value).fullmatch, column.texts)
        statuses = [status if found else old for old, found in zip(statuses, said, strict=True)]
    return statuses
