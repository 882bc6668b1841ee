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
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from statistics import median_low
from typing import Any

import pandas as pd
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from commtrust.errors import InputError
from commtrust.paths import is_clutter
from commtrust.reading import records
from commtrust.reading.columns import Wanted
from commtrust.reading.table import Column, Table, check_extent

COMPRESSED: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open, ".zip": zipfile.ZipFile}
WORKBOOKS = [".xlsx", ".xlsm", ".xls", ".ods"]
MAX_BYTES = 2**31  # Of one file, once it is decompressed.
HEADER_WITHIN = 30  # Rows: a title and notes may come first.
RUNS_ON = re.compile(r" (?!an? \w+ ago)[a-z]")
STRAY_QUOTE = re.compile(r'(?:^|\t)"(?!(?:[^"\t]|"")*"(?:\t|\r?$))')

csv.field_size_limit(2**31 - 1)  # A long cell in a column that we do not use is no error.
# Excel's "CSV" is Windows-1252. Reading only the bytes that need it that way cannot garble the rest of a file.
codecs.register_error("excel", lambda bad: (bad.object[bad.start : bad.end].decode("cp1252"), bad.end))  # type: ignore


def read_file(path: Path, wanted: Wanted) -> Table:
    try:
        data, name = _unpack(path)
        if data.startswith(b"version https://git-lfs"):
            raise ValueError("It is a Git LFS pointer, and not the data: fetch that with `git lfs pull`")
        return READERS.get(name.suffix.lower(), _delimited)(data, wanted)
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
    with COMPRESSED.get(path.suffix.lower(), open)(path, "rb") as stream:
        _check_size(path.stat().st_size if path == unpacked(path) else stream.seek(MAX_BYTES + 1))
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
    top = [[str(cell) for cell in cells] for cells in islice(rows, HEADER_WITHIN)] or [[]]
    fits = list(map(wanted.fit, top))
    widths = [max((at + 1 for at, cell in enumerate(cells) if cell.strip()), default=0) for cells in top]
    best = fits.index(max(fits))
    if fits[best] < max(1, min(2, widths[best])):  # It may be a row of data that holds the word "review".
        usual = widths[best] if fits[best] else min(2, median_low(widths))
        best = next(at for at, width in enumerate(widths) if width >= usual)
    return fits[best], sum(not cell.startswith(" ") for cell in top[best]), best


def _delimited(data: bytes, wanted: Wanted) -> Table:
    lines = io.StringIO(_decode(data), newline="").readlines() or [""]
    # The delimiter is the one that makes the best header, because comments are full of commas.
    headers = {
        mark: _find_header((next(csv.reader([line], delimiter=mark)) for line in lines), wanted) for mark in "\t;,|"
    }
    delimiter = max(headers, key=lambda mark: headers[mark][:2])
    start = headers[delimiter][2]
    # Tab-separated files often do not quote, and then a comment may start with a quotation mark.
    even = "\t" in lines[start] and len({line.count("\t") for line in lines[start:] if line.strip()}) == 1
    quoting: Any = csv.QUOTE_NONE if even and any(map(STRAY_QUOTE.search, lines[start:])) else csv.QUOTE_MINIMAL
    spaced = f"{delimiter} " in lines[start]
    reader = csv.reader(lines[start:], delimiter=delimiter, quoting=quoting, skipinitialspace=spaced, strict=True)
    rows, line = {}, start + 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                rows[line] = tuple(cells)  # The garbage collector skips tuples of text.
            line = start + reader.line_num + 1
    except csv.Error:
        raise ValueError(f"Line {line} has a quotation mark that does not enclose a whole cell") from None
    _check_rows(rows, delimiter, wanted)
    return wanted.table(list(rows.values()))


def _check_rows(rows: dict[int, tuple[str, ...]], delimiter: str, wanted: Wanted) -> None:
    """An unquoted comma pushes the rest of a comment into the next cell, and an open quote swallows whole rows."""
    header = next(iter(rows.values()), ())
    next_cells = [at for at in range(1, len(header)) if wanted.fits("comment", header[at - 1])]
    no_words = [at for at in next_cells if wanted.fits("rating", header[at]) or wanted.fits("date", header[at])]
    seller = next((at for at, name in enumerate(header) if wanted.fits("seller", name)), None)
    sellers = {cells[seller] for cells in rows.values() if seller is not None and seller < len(cells)}
    for line, cells in rows.items():
        if len(cells) > len(header) and "".join(cells[len(header) :]).strip():
            raise ValueError(f"Line {line} has more cells than the header: put its text in double quotes")
        for at in next_cells if len(cells) < len(header) else no_words:
            if at < len(cells) and RUNS_ON.match(cells[at]):
                raise ValueError(f"Line {line} has a comment that runs into the next cell: put it in double quotes")
        inside = [part.split(delimiter) for part in delimiter.join(cells).split("\n")[1:] if part.strip()]
        if seller is not None and inside and all(len(row) == len(header) and row[-1][:1] != " " for row in inside):
            swallowed = [row[seller] for row in inside]
            if sellers.intersection(swallowed) or len(set(swallowed)) < len(swallowed):
                raise ValueError(f"Line {line} opens a quotation mark that swallows the rows below: close it")


def _lines(data: bytes, wanted: Wanted) -> Table:
    """A comment a line, unless it is a table: Excel saves those as .txt too."""
    lines = [line for line in re.split("\r\n?|\n", _decode(data)) if line.strip()]
    # Below the first line, a comma with a space after it is prose.
    cells = (re.split(r"\t|[,;](?! )" if at else "[\t,;]", line) for at, line in enumerate(lines))
    if _find_header(cells, wanted)[0] >= 2:
        return _delimited(data, wanted)
    return Table([Column((wanted.named.get("comment") or ["comment"])[0], lines)])


def _workbook(data: bytes, wanted: Wanted, merges: bool = True) -> Table:
    if zipfile.is_zipfile(io.BytesIO(data)):
        _check_extent(data)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    if wanted.sheet is not None:
        if wanted.sheet not in book.sheet_names:
            raise ValueError(f"sheet={wanted.sheet!r} is not in it. It has {', '.join(map(repr, names))}")
        names = [wanted.sheet]
    tables = {name: _sheet(book.get_sheet_by_name(name, load_merged_cells=merges), merges, wanted) for name in names}
    needed = Wanted(wanted.required, named=wanted.named)
    fits = {name: (needed.fit(table.headers), len(table) > 0) for name, table in tables.items()}
    best, *others = sorted(fits, key=fits.__getitem__, reverse=True)
    if others and fits[others[0]] == fits[best] >= (1, True):
        advice = "choose one with the parameter sheet" if wanted.named else "save each as a file of its own"
        raise ValueError(f"The sheets {best!r} and {others[0]!r} both fit: {advice}")
    return tables[best]


def _sheet(sheet: CalamineSheet, merges: bool, wanted: Wanted) -> Table:
    if sheet.start is None:
        return Table([])
    rows: dict[int, list[Any]] = {at: row for at, row in enumerate(sheet.iter_rows()) if row.count("") < len(row)}
    start = list(rows)[_find_header(rows.values(), wanted)[2]]
    header = rows[start]
    for (first, column), (last, _) in sheet.merged_cell_ranges if merges else []:
        # A seller merged down several rows belongs to each. A merged comment was still written once.
        at = column - sheet.start[1]
        if first > start and first in rows and 0 <= at < len(header) and not wanted.fits("comment", str(header[at])):
            for number in filter(rows.__contains__, range(first + 1, last + 1)):
                rows[number][at] = rows[first][at]
    return wanted.table([row for at, row in rows.items() if at >= start and "".join(map(str, row)).strip()])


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
                for sheet in book.read(part).split(b"<table:table ")[1:]:  # A run of blanks is a count.
                    rows = sheet[: sheet.rfind(b"value-type") + 10].split(b"<table:table-row")
                    height = sum(_repeats(b"rows", row) or 1 for row in rows[1:])
                    widths = [_repeats(b"columns", row.rpartition(b"value-type")[0]) for row in rows]
                    width = max(widths) + max(row.count(b"office:value-type") for row in rows)
                    check_extent(height, width, sheet.count(b"value-type"), advice)


def _repeats(what: bytes, xml: bytes) -> int:
    return sum(map(int, re.findall(rb'number-%s-repeated="(\d+)"' % what, xml)))


READERS: dict[str, Callable[[bytes, Wanted], Table]] = {
    **dict.fromkeys([".csv", ".tsv"], _delimited),
    ".txt": _lines,
    **dict.fromkeys([".xlsx", ".xlsm", ".xls"], _workbook),
    ".ods": lambda data, wanted: _workbook(data, wanted, merges=False),
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], lambda data, wanted: records.of_json(_decode(data), wanted)),
    ".xml": records.of_xml,
    ".parquet": lambda data, _: Table.of_frame(pd.read_parquet(io.BytesIO(data), dtype_backend="numpy_nullable")),
}
