"""One file, of any format we read, as a table of its cells under their own headers."""

import csv
import io
import json
import re
from pathlib import Path
from typing import Any

import pandas as pd
from charset_normalizer import from_bytes

from commtrust.columns import Wanted
from commtrust.errors import InputError

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
HEADER_WITHIN = 30  # Rows: a title and notes may come first.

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
    # No threshold: real feedback is as messy as wrongly decoded text.
    text = from_bytes(path.read_bytes(), cp_isolation=ENCODINGS, threshold=float("inf")).best()
    if text is None or "\0" in str(text)[:100]:
        raise InputError(f"{path} is not text in UTF-8, UTF-16 or Windows-1252, nor a {', '.join(READERS)} file.")
    return str(text)


def _header_line(lines: list[str], wanted: Wanted) -> tuple[int, int]:
    """The position of the line that names most roles, and how many it names."""
    fits = [wanted.fit(re.split("[,;\t]", line[:5000])) for line in lines[:HEADER_WITHIN]] or [0]
    return fits.index(max(fits)), max(fits)


def _delimited(path: Path, wanted: Wanted) -> pd.DataFrame:
    lines = io.StringIO(_decode(path).lstrip("\r\n"), newline="").readlines() or [""]
    start, _ = _header_line(lines, wanted)
    # Only the header is sniffed, because comments are full of commas. Without a delimiter it is one column.
    header = re.sub('"[^"]*"', "x", lines[start])
    sniffer = csv.Sniffer()
    sniffer.preferred = ["\t", ";", ","]
    delimiter = sniffer.sniff(header.replace("'", ""), ",;\t").delimiter if re.search("[,;\t]", header) else "\x1f"
    # Tab-separated files often do not quote, and then a comment may start with a quotation mark.
    unquoted = delimiter == "\t" and len({line.count("\t") for line in lines[start:] if line.strip()}) == 1
    unquoted &= any(re.search(r'(^|\t)"(?!([^"]|"")*+"(\t|\r?$))', line) for line in lines[start:] if '"' in line)
    reader = csv.reader(
        lines[start:],
        delimiter=delimiter,
        quoting=csv.QUOTE_NONE if unquoted else csv.QUOTE_MINIMAL,
        skipinitialspace=f"{delimiter} " in header,
        strict=True,
    )
    rows: list[list[str]] = []
    line = start + 1
    try:
        for cells in reader:
            if rows and "".join(cells[len(rows[0]) :]).strip():
                raise InputError(f"Line {line} of {path} has more cells than the header: quote text with {delimiter!r}.")
            if "".join(cells).strip():
                rows.append(cells[: len(rows[0])] if rows else cells)
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"Line {line} of {path} has a quotation mark that does not enclose a whole cell.") from error
    return _under_header(pd.DataFrame(rows, dtype=object))


def _lines(path: Path, wanted: Wanted) -> pd.DataFrame:
    """A comment a line, unless it is a table: Excel saves those as .txt too."""
    lines = [line for line in re.split("\r\n?|\n", _decode(path)) if line.strip()]
    if _header_line(lines, wanted)[1] >= 2:
        return _delimited(path, wanted)
    return pd.DataFrame({wanted.named.get("comment") or "comment": lines})


def _workbook(path: Path, wanted: Wanted) -> pd.DataFrame:
    sheets = pd.read_excel(path, sheet_name=None, header=None, dtype=object, na_filter=False, engine="calamine")
    tables, fits = {}, {}
    for name, sheet in sheets.items():
        filled = sheet[sheet.astype(str).map(str.strip).ne("").any(axis=1)]
        rows = [wanted.fit(map(str, row)) for row in filled.head(HEADER_WITHIN).to_numpy()] or [-1]
        tables[name], fits[name] = filled.iloc[rows.index(max(rows)) :], max(rows)
    best = [name for name in fits if fits[name] == max(fits.values())]
    if len(best) > 1 and fits[best[0]] > 0:
        raise InputError(f"The sheets {best[0]!r} and {best[1]!r} of {path} both fit: save each as a file of its own.")
    return _under_header(tables[best[0]])


def _under_header(grid: pd.DataFrame) -> pd.DataFrame:
    return grid.iloc[1:].set_axis(list(grid.iloc[0]), axis=1) if len(grid) else grid


def _json(path: Path, wanted: Wanted) -> pd.DataFrame:
    """JSON or JSON Lines, whichever it is. Numbers stay as written."""
    text, values = _decode(path), []
    decoder, more = json.JSONDecoder(parse_int=str, parse_float=str, strict=False), re.compile(r"\S")
    end = 0
    while start := more.search(text, end):
        value, end = decoder.raw_decode(text, start.start())
        values.append(value)
    return _records(values[0] if len(values) == 1 else values, wanted)


def _records(value: Any, wanted: Wanted) -> pd.DataFrame:
    if isinstance(value, list):
        return pd.json_normalize([item if isinstance(item, dict) else {"comment": item} for item in value])
    if not isinstance(value, dict):
        return _records([value], wanted)
    lists = {key: item for key, item in value.items() if isinstance(item, list)}
    if {"columns", "data"} <= lists.keys():  # pandas' orient="split"
        return pd.DataFrame(lists["data"], columns=lists["columns"])
    records = [key for key, items in lists.items() if items and isinstance(items[0], dict)]
    if len(records) == 1:  # {"seller": "x", "reviews": [...]}
        table = _records(lists[records[0]], wanted)
        shared = {key: item for key, item in value.items() if isinstance(item, str) and key not in table}
        return table.assign(**shared)
    if all(isinstance(item, list | dict) for item in value.values()) and wanted.fit(value):  # A column a key.
        return pd.DataFrame(value)
    return _records([value], wanted)


READERS = {
    **dict.fromkeys([".csv", ".tsv"], _delimited),
    ".txt": _lines,
    **dict.fromkeys([".xlsx", ".xlsm", ".xls", ".ods"], _workbook),
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], _json),
    ".parquet": lambda path, wanted: pd.read_parquet(path, dtype_backend="numpy_nullable"),
}
