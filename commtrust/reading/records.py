"""JSON and XML as a table: a row for each review, however deep the reviews lie."""

import json
import re
from typing import Any, TypeAlias
from xml.etree import ElementTree

import pandas as pd

from commtrust.reading import clues
from commtrust.reading.columns import Wanted, header_points
from commtrust.reading.platforms import matches
from commtrust.reading.table import Column, Table, check_extent

Record: TypeAlias = dict[str, Any]


def of_json(text: str, wanted: Wanted) -> Table:
    """JSON or JSON Lines, whichever it is. Numbers stay as written."""
    decoder, more = json.JSONDecoder(parse_int=str, parse_float=str, strict=False), re.compile(r"\S")
    values, end = [], 0
    while start := more.search(text, end):
        value, end = decoder.raw_decode(text, start.start())
        values.append(value)
    document = values[0] if len(values) == 1 else values
    if isinstance(document, dict) and isinstance(document.get("columns"), list) and "data" in document:
        return Table.of_rows(document["columns"], document["data"])  # pandas' orient="split"
    if isinstance(document, list) and all(isinstance(row, list) and row and type(row[0]) is str for row in document):
        return wanted.table(document)  # [["Good", 5], ["Bad", 1]]
    if isinstance(document, dict) and _is_columns(document, wanted):
        return Table.of_frame(pd.DataFrame(document))
    return _table(_rows(document, wanted, top=True))


def of_xml(data: bytes, wanted: Wanted) -> Table:
    return _table(_rows(_element(ElementTree.fromstring(data)), wanted, top=True))


def _element(element: ElementTree.Element) -> Any:
    """As JSON would have it: its text, or a record in which a repeated tag is a list."""
    children: dict[str, list[Any]] = {}
    for child in element:
        alike = children.setdefault(child.tag.rpartition("}")[2], [])
        if not (alike and child.get("type") == "html"):  # A feed has each text again, as HTML.
            alike.append(_element(child))
    fields = {tag: found if len(found) > 1 else found[0] for tag, found in children.items()}
    return element.attrib | fields if fields else element.text or element.attrib or ""


def _is_columns(document: Record, wanted: Wanted) -> bool:
    """{"seller": ["a", "b"], "comment": ["Good", "Bad"]}, or the same with a key for each row."""
    if not all(isinstance(column, list | dict) for column in document.values()):
        return False
    labels = {tuple(column) if isinstance(column, dict) else len(column) for column in document.values()}
    cells = (cell for column in document.values() for cell in (column.values() if isinstance(column, dict) else column))
    return len(labels) == 1 and wanted.fit(document) > 0 and not any(isinstance(cell, dict) for cell in cells)


def _table(rows: list[Record]) -> Table:
    headers = list(dict.fromkeys(key for row in rows for key in row))
    check_extent(len(rows), len(headers), sum(map(len, rows)), "give every record the same keys")
    return Table([Column(header, [row.get(header, "") for row in rows]) for header in headers])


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
    # What holds reviews may be their seller. A whole document's own id and title are not.
    own = {key: item for key, item in fields.items() if not (top and key in ("id", "title", "url"))}
    holder = {f"holder.{key}": item for key, item in own.items() if not isinstance(item, list)}
    shared = {key: item for key, item in holder.items() if header_points("product", key) > 0}
    named = {key: item for key, item in fields.items() if key in wanted.named.get("seller", [])}
    return [shared | row | named for rows in lists for row in rows or [{}]]


def _keyed(value: Record, wanted: Wanted) -> list[Record]:
    """The rows of {"Alder": [reviews], "Birch": [reviews]} or {"review_1": review}. None for any other shape."""
    if not all(isinstance(item, list | dict) for item in value.values()):
        return []
    names = {key for key in value if re.search(r"\d", key) or (len(value) > 1 and "unknown" in clues.of_header(key))}
    if len(names) <= len(value) / 2:  # {"meta": ..., "data": ...}
        return []
    held = {key: _rows(item, wanted) for key, item in value.items()}
    reviewed = {key for key, rows in held.items() if any(_is_review(row, wanted) for row in rows)}
    silent = {key for key, rows in held.items() if all(name.startswith("holder.") for row in rows for name in row)}
    if not reviewed or names - reviewed - silent:
        return []
    is_one_each = all(isinstance(item, dict) and _is_review(item, wanted) for item in value.values())
    if is_one_each or all(matches("parts", key) for key in value):
        return [row for rows in held.values() for row in rows]
    return [row | {"holder.key": key} for key in value if key in reviewed or key in silent for row in held[key] or [{}]]


def _lists_of_reviews(fields: Record, wanted: Wanted, top: bool) -> list[list[Record]]:
    lists = {key: item for key, item in fields.items() if isinstance(item, list)}
    is_review = bool(lists) and _is_review(fields, wanted)
    if is_review:  # A review's own lists are of replies and photos, but a document may have a "message" and "data".
        wrappers = "data|results?|items|records|rows|" * top
        lists = {key: item for key, item in lists.items() if re.search(f"(?i)({wrappers}reviews)$", key)}
    named = [key for key in lists if header_points("comment", key.rpartition(".")[2]) >= 3]
    of_records = [key for key, item in lists.items() if item and isinstance(item[0], dict)]
    rows = {key: _rows(lists[key], wanted) for key in named + of_records if "aside" not in clues.of_header(key)}
    reviewed = [key for key in rows if any(_is_review(row, wanted) for row in rows[key])]
    if reviewed:  # {"reviews": [...], "nearby": [...]} gives the first, and {"good": [...], "bad": [...]} both.
        return [rows[key] for key in [key for key in reviewed if key in named] or reviewed]
    if named and not is_review:  # {"name": "Alder", "reviews": []}
        return [rows.get(key, []) for key in named]
    if rows and top and not is_review:  # {"data": [{"words": "Good"}]}, where only the cells can tell.
        return [max(rows.values(), key=len)]
    return []


def _is_review(fields: Record, wanted: Wanted) -> bool:
    """{"text": "Good"} is one, and {"reviews": 56} is not."""
    roles = {*wanted.required, *{"side"}.intersection(wanted.optional)} - {"seller"}
    texts = [key for key, item in fields.items() if not isinstance(item, list) and not str(item).isdigit()]
    return any(wanted.fits(role, key) for key in texts for role in roles)


def _flat(record: Record, prefix: str = "") -> Record:
    """Nested keys join: review.text. So do those of [{"Food": 4}, {"Service": 5}]."""
    fields: Record = {}
    for key, item in record.items():
        if isinstance(item, list) and "rating" in key.lower() and all(isinstance(part, dict) for part in item):
            merged = {name: cell for part in item for name, cell in part.items()}
            item = merged if len(merged) == len(item) == sum(map(len, item)) else item
        fields |= _flat(item, f"{prefix}{key}.") if isinstance(item, dict) else {prefix + key: item}
    return fields
