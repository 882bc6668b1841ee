"""One file, of any format we read, as a table of its cells under their own headers."""

import bz2
import codecs
import csv
import gzip
import io
import json
import lzma
import re
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from commtrust.errors import InputError
from commtrust.paths import is_clutter
from commtrust.reading import records
from commtrust.reading.columns import Wanted
from commtrust.reading.table import Table, check_extent

COMPRESSED: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open, ".zip": zipfile.ZipFile}
WORKBOOKS = [".xlsx", ".xlsm", ".xls", ".ods"]
MAX_BYTES = 2**31  # Of one file, once it is decompressed.
HEADER_WITHIN = 30  # Rows: a title and notes may come first.

csv.field_size_limit(2**31 - 1)  # A long cell in a column that we do not use is no error.
# Excel's "CSV" is Windows-1252. Reading only the bytes that need it that way cannot garble the rest of a file.
codecs.register_error("excel", lambda bad: (bad.object[bad.start : bad.end].decode("cp1252"), bad.end))  # type: ignore


def read_file(path: Path, wanted: Wanted) -> Table:
    try:
        data, name = _unpack(path)
        if data.startswith(b"version https://git-lfs"):
            raise ValueError("It is a Git LFS pointer, and not the data: fetch that with `git lfs pull`")
        return READERS.get(name.suffix.lower(), _delimited)(data, name, wanted)
    except InputError:
        raise
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not text in UTF-8, UTF-16 or Windows-1252: save it as UTF-8.") from error
    except MemoryError:
        raise InputError(f"{path} holds more than fits in memory: split it, or take a sample.") from None
    except Exception as error:  # Each library has its own errors for a damaged file.
        reason = error.strerror if isinstance(error, OSError) and error.strerror else " ".join(str(error).split())
        raise InputError(f"Could not read {path}: {reason}.") from error


def _unpack(path: Path) -> tuple[bytes, Path]:
    """A file's contents, and the name that tells their format. They are measured before any memory goes to them."""
    if path.suffix.lower() == ".zip":
        with zipfile.ZipFile(path) as archive:
            inside = [file for file in archive.infolist() if not file.is_dir() and not is_clutter(file.filename)]
            if len(inside) != 1:
                raise ValueError(f"It holds {len(inside)} files: unzip it, and give the folder")
            _check_size(inside[0].file_size)
            name = Path(inside[0].filename)
            return archive.read(inside[0]), name if name.suffix.lower() in READERS else unpacked(path)
    if path == unpacked(path):
        _check_size(path.stat().st_size)
        return path.read_bytes(), path
    with COMPRESSED[path.suffix.lower()](path) as stream:
        _check_size(stream.seek(MAX_BYTES + 1))
        stream.seek(0)
        return stream.read(), unpacked(path)


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(f"It holds more than {MAX_BYTES // 2**30} GB: split it, or take a sample")


def unpacked(path: Path) -> Path:
    """reviews.csv, for reviews.csv.gz."""
    return path.with_suffix("") if path.suffix.lower() in COMPRESSED else path


def _decode(data: bytes) -> str:
    """Exports joined end to end have a byte-order mark at each join."""
    return data.decode(json.detect_encoding(data), errors="excel").replace("\ufeff", "")


def _find_header(rows: Iterable[Iterable[Any]], wanted: Wanted) -> tuple[int, int, int]:
    """How many roles the header names, its width and its position. It is the row that names most, below any title."""
    top = [[str(cell) for cell in cells if str(cell).strip()] for cells in islice(rows, HEADER_WITHIN)] or [[]]
    fits = list(map(wanted.fit, top))
    best = fits.index(max(fits))
    as_wide = [at for at in range(best) if len(top[at]) >= len(top[best])]
    clear = fits[best] >= min(2, len(top[best]))  # Or it may be a row of data that holds the word "review".
    start = as_wide[0] if as_wide and not clear else best
    return fits[start], len(top[start]), start


def _delimited(data: bytes, path: Path, wanted: Wanted) -> Table:
    lines = io.StringIO(_decode(data), newline="").readlines() or [""]
    # The delimiter is the one that makes the best header, because comments are full of commas.
    headers = {
        mark: _find_header((next(csv.reader([line], delimiter=mark)) for line in lines), wanted) for mark in "\t;,|"
    }
    delimiter = max(headers, key=lambda mark: headers[mark][:2])
    start = headers[delimiter][2]
    dialect: dict[str, Any] = {
        "delimiter": delimiter,
        "skipinitialspace": f"{delimiter} " in lines[start],
        "strict": True,
    }
    # Tab-separated files often do not quote, and then a comment may start with a quotation mark.
    for quote in ['"', None] if "\t" in lines[start] else ['"']:
        reader = csv.reader(lines[start:], quotechar=quote, **dialect)
        rows, line = {}, start + 1
        with suppress(csv.Error):
            for cells in reader:
                if "".join(cells).strip():
                    rows[line] = cells
                line = start + reader.line_num + 1
            header = rows.pop(min(rows, default=0), [])
            _check_commas(header, rows, path, wanted)
            _check_quotes(header, rows, delimiter, path, wanted)
            return Table.of_rows(header, list(rows.values()))
    raise InputError(f"Line {line} of {path} has a quotation mark that does not enclose a whole cell.")


def _check_commas(header: list[str], rows: dict[int, list[str]], path: Path, wanted: Wanted) -> None:
    """An unquoted comma makes a row too long, or pushes the rest of a comment into the next cell."""
    for line, cells in rows.items():
        if "".join(cells[len(header) :]).strip():
            raise InputError(f"Line {line} of {path} has more cells than the header: put its text in double quotes.")
    for at in [at for at in range(1, len(header)) if wanted.fits("comment", header[at - 1])]:
        spaced = {line: cells for line, cells in rows.items() if at < len(cells) and cells[at].startswith(" ")}
        # Words are out of place among ratings and dates, unless that is how the column is written.
        strict = len(spaced) <= (len(rows) + 1) / 2 and any(
            wanted.fits(role, header[at]) for role in ("rating", "date")
        )
        for line, cells in spaced.items():
            if re.match(r" [^\W\d]", cells[at]) and (len(cells) < len(header) or (strict and cells[at][1].islower())):
                raise InputError(
                    f"Line {line} of {path} has a comment that runs into the next cell: put it in double quotes."
                )


def _check_quotes(header: list[str], rows: dict[int, list[str]], delimiter: str, path: Path, wanted: Wanted) -> None:
    """A quotation mark left open swallows rows up to the next one: whole rows, whose sellers come up again."""
    at = next((at for at, name in enumerate(header) if wanted.fits("seller", name)), None)
    if at is None:
        return
    sellers = {cells[at] for cells in rows.values() if at < len(cells)}
    for line, cells in rows.items():
        inside = [part.split(delimiter) for part in delimiter.join(cells).split("\n")[1:] if part.strip()]
        if inside and all(len(row) == len(header) and not row[-1].startswith(" ") for row in inside):
            swallowed = [row[at] for row in inside]
            if sellers.intersection(swallowed) or len(set(swallowed)) < len(swallowed):
                raise InputError(
                    f"Line {line} of {path} opens a quotation mark that swallows the rows below: close it."
                )


def _lines(data: bytes, path: Path, wanted: Wanted) -> Table:
    """A comment a line, unless it is a table: Excel saves those as .txt too."""
    lines = [line for line in re.split("\r\n?|\n", _decode(data)) if line.strip()]
    # Below the first line, a comma with a space after it is prose.
    cells = (re.split(r"\t|[,;](?! )" if at else "[\t,;]", line) for at, line in enumerate(lines))
    if _find_header(cells, wanted)[0] >= 2:
        return _delimited(data, path, wanted)
    return Table(list(wanted.named.get("comment") or ["comment"])[:1], [lines])


def _workbook(data: bytes, path: Path, wanted: Wanted) -> Table:
    if zipfile.is_zipfile(io.BytesIO(data)):
        _check_extent(data)
    merges = unpacked(path).suffix.lower() != ".ods"
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    if wanted.sheet is not None:
        if wanted.sheet not in book.sheet_names:
            raise InputError(f"sheet={wanted.sheet!r} is not in {path}, which has {', '.join(map(repr, names))}.")
        names = [wanted.sheet]
    tables = {name: _sheet(book.get_sheet_by_name(name, load_merged_cells=merges), merges, wanted) for name in names}
    needed = replace(wanted, optional=())
    fits = {name: (needed.fit(table.headers), len(table) > 0) for name, table in tables.items()}
    best, *others = sorted(fits, key=fits.__getitem__, reverse=True)
    if others and fits[others[0]] == fits[best] >= (1, True):
        advice = "choose one with the parameter sheet" if wanted.named else "save each as a file of its own"
        raise InputError(f"The sheets {best!r} and {others[0]!r} of {path} both fit: {advice}.")
    return tables[best]


def _sheet(sheet: CalamineSheet, merges: bool, wanted: Wanted) -> Table:
    if sheet.start is None:
        return Table([], [])
    left = sheet.start[1]
    rows: dict[int, list[Any]] = {at: row for at, row in enumerate(sheet.iter_rows()) if row.count("") < len(row)}
    numbers = list(rows)
    start = numbers[_find_header(rows.values(), wanted)[2]]
    header = rows[start]
    for (first, column), (last, _) in sheet.merged_cell_ranges if merges else []:
        # A seller merged down several rows belongs to each. A merged comment was still written once.
        at = column - left
        if first > start and first in rows and 0 <= at < len(header) and not wanted.fits("comment", str(header[at])):
            for number in filter(rows.__contains__, range(first + 1, last + 1)):
                rows[number][at] = rows[first][at]
    return Table.of_rows(header, [row for at, row in rows.items() if at > start and "".join(map(str, row)).strip()])


def _check_extent(data: bytes) -> None:
    """Measure each sheet of an .xlsx or .ods before it is loaded."""
    advice = "delete the stray cells far from the rest"
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        _check_size(sum(part.file_size for part in book.infolist()))
        for part in book.namelist():
            if part.startswith("xl/worksheets/"):
                cells = re.findall(rb'c r="([A-Z]+)(\d+)"[^>/]*><[^/]', book.read(part)) or [(b"", 0)]
                letters = max({letters for letters, _ in cells}, key=lambda name: (len(name), name))
                width = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
                check_extent(int(cells[-1][1]), width, len(cells), advice)
            elif part == "content.xml":
                for sheet in book.read(part).split(b"<table:table ")[1:]:
                    rows = _up_to_last_value(sheet).split(b"<table:table-row")[1:]
                    height = sum(_repeats(b"rows", row) + 1 for row in rows)
                    widths = (_repeats(b"columns", row) + row.count(b"<table:") for row in map(_up_to_last_value, rows))
                    check_extent(height, max(widths, default=0), sheet.count(b"office:value-type"), advice)


def _up_to_last_value(xml: bytes) -> bytes:
    last = xml.rfind(b"office:value-type")
    return xml[: xml.find(b">", last)] if last >= 0 else b""


def _repeats(what: bytes, xml: bytes) -> int:
    """An .ods writes a run of alike rows or cells once, with a count."""
    return sum(int(count) - 1 for count in re.findall(rb'number-%s-repeated="(\d+)"' % what, xml))


READERS = {
    **dict.fromkeys([".csv", ".tsv"], _delimited),
    ".txt": _lines,
    **dict.fromkeys(WORKBOOKS, _workbook),
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], lambda data, path, wanted: records.of_json(_decode(data), wanted)),
    ".xml": lambda data, path, wanted: records.of_xml(data, wanted),
    ".parquet": lambda data, path, wanted: Table.of_frame(
        pd.read_parquet(io.BytesIO(data), dtype_backend="numpy_nullable")
    ),
}
