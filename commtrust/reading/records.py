"""JSON and XML as a table: a row for each review, however deep the reviews lie."""

import json
import re
from typing import Any, TypeAlias
from xml.etree import ElementTree

import pandas as pd

from commtrust.reading.columns import Wanted, rank
from commtrust.reading.platforms import KNOWN, matches, pattern, plain
from commtrust.reading.table import Table, check_extent

Record: TypeAlias = dict[str, Any]

HOLDER = "(what holds the reviews)"  # The header for its key, name or id.
_REVIEWS = re.compile(r"(.*\.)?\w*(reviews|feedbacks?|comments)", re.IGNORECASE)


def of_json(text: str, wanted: Wanted) -> Table:
    """JSON or JSON Lines, whichever it is. Numbers stay as written."""
    decoder, more = json.JSONDecoder(parse_int=str, parse_float=str, strict=False), re.compile(r"\S")
    values, end = [], 0
    while start := more.search(text, end):
        value, end = decoder.raw_decode(text, start.start())
        values.append(value)
    document = values[0] if len(values) == 1 else values
    if isinstance(document, dict):
        if isinstance(document.get("columns"), list) and "data" in document:  # pandas' orient="split"
            return Table.of_rows(document["columns"], document["data"])
        if _is_columns(document):
            return Table.of_frame(pd.DataFrame(document))
    return _table(_rows(document, wanted, top=True))


def of_xml(data: bytes, wanted: Wanted) -> Table:
    return _table(_rows(_element(ElementTree.fromstring(data)), wanted, top=True))


def _element(element: ElementTree.Element) -> Any:
    """As JSON would have it: its text, or a record in which a repeated tag is a list."""
    children: dict[str, list[Any]] = {}
    for child in element:
        children.setdefault(child.tag.rpartition("}")[2], []).append(_element(child))
    fields = {tag: found if len(found) > 1 else found[0] for tag, found in children.items()}
    return element.attrib | fields if fields else element.text or element.attrib or ""


def _is_columns(document: Record) -> bool:
    """A key for each column, with the same rows under every key."""
    if not all(isinstance(column, list | dict) for column in document.values()):
        return False
    labels = {tuple(column) if isinstance(column, dict) else len(column) for column in document.values()}
    cells = (cell for column in document.values() for cell in (column.values() if isinstance(column, dict) else column))
    numbered = all(isinstance(rows, int) or "".join(rows).isdigit() for rows in labels)
    named = any(rank("comment", key) is not None for key in document)
    return len(labels) == 1 and (numbered or named) and not any(isinstance(cell, dict) for cell in cells)


def _table(rows: list[Record]) -> Table:
    headers = list(dict.fromkeys(key for row in rows for key in row))
    check_extent(len(rows), len(headers), sum(map(len, rows)), "give every record the same keys")
    return Table(headers, [[row.get(header, "") for row in rows] for header in headers])


def _rows(value: Any, wanted: Wanted, top: bool = False) -> list[Record]:
    if isinstance(value, list):
        return [row for item in value for row in _rows(item, wanted)]
    if not isinstance(value, dict):
        return [{"comment": value}]
    if keyed := _keyed(value, wanted):
        return keyed
    fields = _flat(value)
    lists = _lists_of_reviews(fields, wanted, top)
    if not lists:
        return [fields]
    # The reviews share their holder's seller, but not its rating, date or id.
    own = [role for role in wanted.roles if role not in ("seller", "product")]
    shared = {key: item for key, item in fields.items() if not any(wanted.fits(role, key) for role in own)}
    shared = {key: item for key, item in shared.items() if not isinstance(item, list)}
    seller = {key: item for key, item in fields.items() if wanted.fits("seller", key)}
    if names := [fields[key] for key in (["name"] if top else ["name", "title", "id", "url"]) if key in fields]:
        shared[HOLDER] = names[0]
    return [shared | row | seller for rows in lists for row in rows or [{}]]


def _keyed(value: Record, wanted: Wanted) -> list[Record]:
    """The rows of {"9001": [reviews], "9002": [reviews]}, or none if the value is not of that shape."""
    if len(value) < 2 or not all(isinstance(item, list | dict) for item in value.values()):
        return []
    if wanted.fit(value) or any(matches("wrappers", key) for key in value):
        return []
    held = {key: _rows(item, wanted) for key, item in value.items()}
    reviewed = {key: value[key] for key, rows in held.items() if rows and _is_review(rows[0], wanted)}
    example = next(iter(reviewed.values()), None)
    if not reviewed or not all(key in reviewed or _is_silent(item, example) for key, item in value.items()):
        return []
    single = all(isinstance(item, dict) and _is_review(item, wanted) for item in value.values())  # Under its own id.
    parts = all(pattern(f"{KNOWN['parts']}|positive|neutral|negative").fullmatch(key) for key in value)
    return [row | ({} if single or parts else {HOLDER: key}) for key, rows in held.items() for row in rows or [{}]]


def _is_silent(item: Any, example: Any) -> bool:
    """A seller with no reviews is an empty list, or has the same fields as one with some."""
    if isinstance(item, dict) and isinstance(example, dict):
        return 2 * len(item.keys() & example.keys()) > len(item)
    return not item


def _lists_of_reviews(fields: Record, wanted: Wanted, top: bool) -> list[list[Record]]:
    lists = {key: item for key, item in fields.items() if isinstance(item, list)}
    # A review's own lists are of replies and photos, but a whole document may have a "message" beside its "data".
    if lists and _is_review(fields, wanted):
        lists = {
            key: item
            for key, item in lists.items()
            if plain(key).endswith("reviews") or (top and not matches("asides", plain(key)))
        }
    named = [key for key in lists if _REVIEWS.fullmatch(key) or wanted.fits("comment", key)]
    records = {
        key: _rows(item, wanted) for key, item in lists.items() if key in named or (item and isinstance(item[0], dict))
    }
    found = [rows for rows in records.values() if any(_is_review(row, wanted) for row in rows)]
    if not found and not _is_review(fields, wanted):  # No reviews, or under headers that the user must name.
        return [records[key] for key in named] or (list(records.values()) if top and len(records) == 1 else [])
    return found


def _is_review(fields: Record, wanted: Wanted) -> bool:
    roles = [role for role in wanted.required if role != "seller"]
    return any(wanted.fits(role, key) for key, item in fields.items() if not isinstance(item, list) for role in roles)


def _flat(record: Record, prefix: str = "") -> Record:
    """Nested keys join: review.text."""
    fields: Record = {}
    for key, item in record.items():
        if isinstance(item, dict):
            fields |= _flat(item, f"{prefix}{key}.")
        else:
            fields[prefix + key] = item
    return fields
