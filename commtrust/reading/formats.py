"""One file, of any format we read, as a table of its cells under their own headers."""

import csv
import io
import json
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd
from charset_normalizer import from_bytes

from commtrust.errors import InputError
from commtrust.reading.columns import Wanted

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
HEADER_WITHIN = 30  # Rows: a title and notes may come first.

_DELIMITER = re.compile("[,;\t]")
_COMMENTS = Wanted(["comment"])
_HALF_EMOJI = re.compile(r"\\ud[89ab]..(?!\\ud[c-f])", re.IGNORECASE)  # In JSON whose text was cut short.

csv.field_size_limit(2**31 - 1)  # A long cell in a column that we do not use is no error.


def read_file(path: Path, wanted: Wanted) -> pd.DataFrame:
    try:
        return READERS.get(path.suffix.lower(), _delimited)(path, wanted)
    except InputError:
        raise
    except Exception as error:  # Each library has its own errors for a damaged file.
        reason = error.strerror if isinstance(error, OSError) and error.strerror else " ".join(str(error).split())
        raise InputError(f"Could not read {path}: {reason}.") from error


def _decode(path: Path) -> str:
    # The first that decodes, however messy the result: real feedback looks as odd as wrongly decoded text.
    matches = from_bytes(path.read_bytes(), cp_isolation=ENCODINGS, threshold=float("inf"))
    best = min(matches, key=lambda match: ENCODINGS.index(match.encoding), default=None)
    text = "\0\0" if best is None else str(best)
    if "\0\0" in text or text.count("\0") > 1 + len(text) / 50:  # More than a scraper's strays.
        raise InputError(
            f"{path} is not text in UTF-8, Windows-1252 or UTF-16 with a byte-order mark: save it as UTF-8."
        )
    return text


def _find_header(rows: Iterable[Iterable[str]], wanted: Wanted) -> tuple[int, int]:
    """The position of the row that names most roles, and how many it names, unless the table starts above it."""
    top = [[cell for cell in cells if cell.strip()] for cells in islice(rows, HEADER_WITHIN)] or [[]]
    fits = list(map(wanted.fit, top))
    best = fits.index(max(fits))
    wide = [at for at in range(best) if len(top[at]) >= len(top[best])]
    titles = int(fits[best] >= min(2, len(top[best])))  # Above a clear header, one such row is a title with a comma.
    start = wide[0] if len(wide) > titles else best
    return start, fits[start]


def _delimited(path: Path, wanted: Wanted) -> pd.DataFrame:
    lines = io.StringIO(_decode(path).lstrip("\r\n"), newline="").readlines() or [""]
    start, _ = _find_header(map(_DELIMITER.split, lines), wanted)
    # Only the header is sniffed, because comments are full of commas. Without a delimiter it is one column.
    header = re.sub('"[^"]*"', "x", lines[start])
    sniffer = csv.Sniffer()
    sniffer.preferred = ["\t", ";", ","]
    delimiter = sniffer.sniff(header.replace("'", ""), ",;\t").delimiter if _DELIMITER.search(header) else "\x1f"
    dialect: dict[str, Any] = {"delimiter": delimiter, "skipinitialspace": f"{delimiter} " in header, "strict": True}
    # Tab-separated files often do not quote, and then a comment may start with a quotation mark.
    for quoted in (True, False) if delimiter == "\t" else (True,):
        reader = csv.reader(lines[start:], quotechar='"' if quoted else None, **dialect)
        rows, line = {}, start + 1
        with suppress(csv.Error):
            for cells in reader:
                if "".join(cells).strip():
                    rows[line] = cells
                line = start + reader.line_num + 1
            return _rectangle(rows, path, wanted)
    raise InputError(f"Line {line} of {path} has a quotation mark that does not enclose a whole cell.")


def _rectangle(rows: dict[int, list[str]], path: Path, wanted: Wanted) -> pd.DataFrame:
    """Rows by line number, the header first. A short row is padded; a long one has a cell in the wrong column."""
    header = rows.pop(min(rows, default=0), [])
    after = [at + 1 for at, name in enumerate(header) if wanted.fits("comment", name)]
    for line, cells in rows.items():
        if len(cells) < len(header) and any(re.match(r" [^\W\d]", cells[at]) for at in after if at < len(cells)):
            raise InputError(
                f"Line {line} of {path} has a comment that runs into the next cell: put it in double quotes."
            )
        if "".join(cells[len(header) :]).strip():
            raise InputError(f"Line {line} of {path} has more cells than the header: put its text in double quotes.")
    padding = [""] * len(header)
    return pd.DataFrame([(cells + padding)[: len(header)] for cells in rows.values()], columns=header, dtype=object)


def _lines(path: Path, wanted: Wanted) -> pd.DataFrame:
    """A comment a line, unless it is a table: Excel saves those as .txt too."""
    lines = [line for line in re.split("\r\n?|\n", _decode(path)) if line.strip()]
    # Below the first line, a comma with a space after it is prose.
    cells = (re.split(r"\t|[,;](?! )" if at else _DELIMITER, line) for at, line in enumerate(lines))
    if _find_header(cells, wanted)[1] >= 2:
        return _delimited(path, wanted)
    return pd.DataFrame({wanted.named.get("comment") or "comment": lines})


def _workbook(path: Path, wanted: Wanted) -> pd.DataFrame:
    sheets = pd.read_excel(path, sheet_name=None, header=None, dtype=object, na_filter=False, engine="calamine")
    tables = {name: _below_title(sheet, wanted) for name, sheet in sheets.items()}
    needed = replace(wanted, optional=())
    fits = {name: (needed.fit(table.columns), len(table) > 0) for name, table in tables.items()}
    best, *others = sorted(fits, key=fits.__getitem__, reverse=True)
    if others and fits[others[0]] == fits[best] >= (1, True):
        raise InputError(f"The sheets {best!r} and {others[0]!r} of {path} both fit: save each as a file of its own.")
    return tables[best]


def _below_title(sheet: pd.DataFrame, wanted: Wanted) -> pd.DataFrame:
    rows = [row for row in sheet.to_numpy().tolist() if any(str(cell).strip() for cell in row)] or [[]]
    start, _ = _find_header((map(str, row) for row in rows), wanted)
    return pd.DataFrame(rows[start + 1 :], columns=list(map(str, rows[start])), dtype=object)


def _json(path: Path, wanted: Wanted) -> pd.DataFrame:
    """JSON or JSON Lines, whichever it is. Numbers stay as written."""
    text, values = _HALF_EMOJI.sub("?", _decode(path)), []
    decoder, more = json.JSONDecoder(parse_int=str, parse_float=str, strict=False), re.compile(r"\S")
    end = 0
    while start := more.search(text, end):
        value, end = decoder.raw_decode(text, start.start())
        values.append(value)
    return _records(values[0] if len(values) == 1 else values, wanted)


def _records(value: Any, wanted: Wanted) -> pd.DataFrame:
    if isinstance(value, list):
        return pd.json_normalize([row for item in value for row in _unnested(item, wanted)])
    if not isinstance(value, dict):
        return _records([value], wanted)
    lists = {key: item for key, item in value.items() if isinstance(item, list)}
    if {"columns", "data"} <= lists.keys():  # pandas' orient="split"
        return pd.DataFrame(lists["data"], columns=lists["columns"])
    records = [key for key, items in lists.items() if items and isinstance(items[0], dict)]
    if len(records) == 1:  # {"seller": "x", "reviews": [...]}
        return pd.json_normalize(_unnested(value, wanted, records))
    if all(isinstance(item, list | dict) for item in value.values()) and wanted.fit(value):  # A column a key.
        return pd.DataFrame(value)
    return _records([value], wanted)


def _unnested(record: Any, wanted: Wanted, keys: list[str] | None = None) -> list[dict[str, Any]]:
    """The record, or a row for each review in its list. The rows share its seller, but not its rating, date or id."""
    if not isinstance(record, dict):
        return [{"comment": record}]
    if any(isinstance(item, list) for item in record.values()):
        keys = keys or [key for key in record if _COMMENTS.fits("comment", key)]
    if not keys or len(keys) > 1 or not isinstance(record[keys[0]], list):
        return [record]
    own = ["comment", *wanted.optional]
    shared = {key: item for key, item in record.items() if key != keys[0] and not any(wanted.fits(r, key) for r in own)}
    seller = {key: item for key, item in shared.items() if wanted.fits("seller", key)}
    return [shared | row | seller for item in record[keys[0]] or [{}] for row in _unnested(item, wanted)]


READERS = {
    **dict.fromkeys([".csv", ".tsv"], _delimited),
    ".txt": _lines,
    **dict.fromkeys([".xlsx", ".xlsm", ".xls", ".ods"], _workbook),
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], _json),
    ".parquet": lambda path, wanted: pd.read_parquet(path, dtype_backend="numpy_nullable"),
}
