"""A user's file, folder or DataFrame as a table of text, with every row accounted for."""

import re
import unicodedata
import warnings
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from commtrust.errors import InputError
from commtrust.parameters import Parameters
from commtrust.reading.columns import Wanted
from commtrust.reading.dates import read_dates
from commtrust.reading.formats import READERS, read_file

Source: TypeAlias = str | PathLike[str] | pd.DataFrame

MAX_CHARACTERS = 100_000  # In one comment: about 18,000 words.
FILE_NAME = "(the file's name)"
# Rows that are nobody's feedback on this seller, or that are already counted.
NOT_FEEDBACK = ["no seller", "repeated header", "repeated id", "duplicate", "withdrawn"]
SIGNS = {"positive": 1.0, "neutral": 0.0, "negative": -1.0}

# Placeholders, and long ids that a spreadsheet has rounded to 1.23E+11, say nothing about a row.
_NO_ID = r"(?i)[-0?]*|n/?a|nan|none|null|\d[.,]?\d*e\+\d+"
_NUMBER = re.compile(r"([-+]?\d+(?:\.\d+)?)(?: ?(?:stars? )?(?:/|out of|of) ?(\d+))?")


def read_comments(source: Source, p: Parameters) -> pd.DataFrame:
    """row, seller, comment, rating, date and status; `attrs` has the columns used and the ratings' scale."""
    named = {"seller": p.seller_column, "comment": p.comment_column, "rating": p.rating_column}
    named |= {"date": p.date_column, "buyer": p.buyer_column}
    table = _read(source, Wanted(["seller", "comment"], ["rating", "date", "buyer", "feedback id", "id"], named))
    if table.empty or "comment" not in table.attrs["columns"]:
        raise InputError(f"There are no comments in {_describe(source)}.")
    if table["seller"].eq("").all():
        raise InputError(f"The sellers' column of {_describe(source)} is empty: fill it, or remove it.")
    lengths = table["comment"].str.len()
    if lengths.max() > MAX_CHARACTERS:
        row = int(lengths.gt(MAX_CHARACTERS).argmax())
        raise InputError(
            f"The comment in row {row} of {_describe(source)} (counting data rows from 0) has "
            f"{lengths[row]:,} characters, and the limit is {MAX_CHARACTERS:,}."
        )
    rating, scale = _ratings(table["rating"], table["file"], table.attrs["columns"].get("rating", ""))
    dates = read_dates(table["date"], p.day_first, needed=p.half_life is not None)
    unknown = table["buyer"].str.fullmatch(r"(?i)|anonymous|(\w+ )?customer")
    buyers = pd.Series(pd.factorize(table["buyer"])[0], table.index, dtype="Int64").mask(unknown)
    comments = table[["seller", "comment"]].assign(
        rating=rating,
        scale=pd.Series(scale, table.index, dtype="str"),
        date=dates,
        status=_statuses(table),
        buyer=buyers,
    )
    comments = comments.reset_index()
    comments.attrs = {"columns": table.attrs["columns"], "scale": scale}
    return comments


def read_table(source: Source, roles: Sequence[str], optional: Sequence[str] = ()) -> pd.DataFrame:
    """A column of text for each role, indexed by row; "" where a cell or an optional column is missing."""
    return _read(source, Wanted(roles, optional))[[*roles, *optional]]


def scale(comments: pd.DataFrame) -> str | None:
    """What the ratings are: "stars" from 1 to 5, eBay's "feedback" of 1, 0 or -1, or None if there are none."""
    rated = comments[comments["rating"].notna()]
    if rated.empty:
        return None
    if "scale" in rated:
        return str(rated["scale"].iloc[0])
    return "stars" if rated["rating"].max() > 1 else "feedback"  # A table made by hand, or a run of format 1.


def stars(comments: pd.DataFrame) -> pd.Series:
    """Each comment's rating from 1 to 5, or NaN. Negative, neutral and positive feedback are 1, 3 and 5."""
    return 3 + 2 * comments["rating"] if scale(comments) == "feedback" else comments["rating"]


def platform_ratings(comments: pd.DataFrame) -> pd.Series:
    """What a platform would show for each rated seller: mean stars, or eBay's positive share, neutrals aside."""
    rated = comments[comments["rating"].notna() & ~comments["status"].isin(["repeated id", "no seller", "as buyer"])]
    if comments.attrs.get("scale") == "feedback":
        rated = rated[rated["rating"] != 0].assign(rating=lambda table: table["rating"].clip(lower=0))
    return rated.groupby("seller")["rating"].mean()


def _read(source: Source, wanted: Wanted) -> pd.DataFrame:
    if isinstance(source, pd.DataFrame):
        parts = [_select(source, wanted, None)]
    else:
        paths = files(source)
        parts = [_select(read_file(path, wanted), wanted, path, alone=len(paths) == 1) for path in paths]
    cells = {role: [cell for columns, _ in parts for cell in columns[role]] for role in wanted.roles}
    table = pd.DataFrame(cells, dtype="str").rename_axis("row")
    table["file"] = np.repeat(range(len(parts)), [len(columns[wanted.roles[0]]) for columns, _ in parts])
    used = {role: dict.fromkeys(headers[role] for _, headers in parts if role in headers) for role in wanted.roles}
    table.attrs = {"columns": {role: ", ".join(headers) for role, headers in used.items() if headers}}
    return table


def files(source: str | PathLike[str]) -> list[Path]:
    """The file itself, or the files of a folder in the order they are read."""
    if not isinstance(source, str | PathLike):
        raise InputError(f"Give a path or a pandas DataFrame, not a {type(source).__name__}.")
    path = Path(source).expanduser()
    if not path.is_dir():
        return [path]
    # Names that start with . or ~$ are the system's and Excel's own files.
    found = [file for file in path.iterdir() if file.suffix.lower() in READERS and file.name[0] not in ".~"]
    if not found:
        raise InputError(f"The folder {path} holds no {', '.join(READERS)} file.")
    return sorted(found, key=lambda file: file.name)


def _select(
    table: pd.DataFrame, wanted: Wanted, path: Path | None, alone: bool = True
) -> tuple[dict[str, list[str]], dict[str, str]]:
    """Each role's cells, and the header it had. All other columns end here."""
    if levels := [name for name in table.index.names if name is not None and name not in table.columns]:
        table = table.reset_index(levels)
    headers = [_text(header).strip() for header in table.columns]
    sample = table.head(200).to_numpy(object).T
    wordless = [at for at, cells in enumerate(sample) if not any(re.search(r"[^\d\s.,+-]", _text(c)) for c in cells)]
    where = str(path or "the table")
    chosen = {} if path and table.shape == (0, 0) else wanted.choose(headers, where, wordless)
    columns = {role: [""] * len(table) for role in wanted.roles}
    for role, at in chosen.items():
        cells = table.iloc[:, at].tolist()
        if role in wanted.required and any(map(is_list_like, cells)):
            raise InputError(f"In {where}, the column {headers[at]!r} holds lists or records: give each {role} a row.")
        columns[role] = list(map(_text if role == "comment" else _name, cells))  # Offsets need it as written.
    used = {role: headers[at] for role, at in chosen.items()}
    if "seller" in wanted.required and "seller" not in chosen:
        missing = wanted.missing("seller", headers, where)
        if path is None:
            raise missing
        if alone and set(range(len(headers))) - {*wordless, *chosen.values()}:
            warnings.warn(f"{missing} For now, every row is of one seller, named after the file.", stacklevel=1)
        if table.empty and not alone and "comment" in columns:  # One empty row keeps this seller in the ranking.
            columns = {role: [""] for role in columns}
        columns["seller"], used["seller"] = [_name(path.stem)] * len(columns["seller"]), FILE_NAME
    return columns, used


def _name(cell: Any) -> str:
    """Names that look the same are the same, however their accents and spaces are encoded."""
    return " ".join(unicodedata.normalize("NFC", _text(cell)).split())


def _text(cell: Any) -> str:
    if isinstance(cell, str):  # Half an emoji, left by a scraper that cut the text, cannot be stored.
        return cell if cell.isascii() else cell.encode("utf-8", "replace").decode("utf-8")
    if isinstance(cell, bytes):
        return cell.decode("utf-8", "replace")
    if isinstance(cell, float) and cell.is_integer():  # pandas makes floats of integers beside a missing value.
        return str(int(cell))
    return "" if is_list_like(cell) or pd.isna(cell) else str(cell)


def _describe(source: Source) -> str:
    return "the table" if isinstance(source, pd.DataFrame) else str(source)


def _statuses(table: pd.DataFrame) -> pd.Series:
    headers = table.attrs["columns"]
    empty = table["comment"].str.strip() == ""
    # A bare "id" might be the item's or the buyer's, so there the comment must repeat as well.
    key = ["feedback id", "seller"] if "feedback id" in headers else ["id", "seller", "comment"]
    identified = table[~empty & ~table[key[0]].str.fullmatch(_NO_ID)]
    reasons = {
        "empty": empty,
        "repeated header": (table["comment"] == headers["comment"]) & (table["seller"] == _name(headers["seller"])),
        "no seller": table["seller"] == "",
        "repeated id": identified.duplicated(key).reindex(table.index, fill_value=False),
    }
    return pd.Series(np.select(list(reasons.values()), list(reasons), "used"), table.index, dtype="str")


def _ratings(cells: pd.Series, file: pd.Series, header: str) -> tuple[pd.Series, str | None]:
    """Ratings on the scale that most of them fit. The scores do not use them, so what fits none is just NaN."""
    written = cells.unique()
    signs = cells.map({text: _sign(text) for text in written}).astype(float)
    stars = cells.map({text: _stars(text) for text in written}).astype(float)
    # 1 is the best on one scale and the worst on the other, so each file's other ratings say which it uses.
    lean = (signs.notna() & ~cells.str.match("[01]")).astype(int) - stars.between(2, 5)
    lean = lean.groupby(file).transform("sum")
    signs, stars = signs.where(lean >= 0), stars.where(lean <= 0)
    if signs.count() and signs.count() >= stars.count() + ("star" in header.lower()):
        return signs, "feedback"
    valid = stars.where(stars.between(1, 5))
    if valid.count() and stars.gt(5).sum() <= max(1, 0.05 * stars.count()):  # Strays, not a scale of ten.
        return valid, "stars"
    return stars * np.nan, None


def _sign(text: str) -> float | None:
    if word := re.search("|".join(SIGNS), text.lower()):
        return SIGNS[word[0]]
    number = text.replace("\N{MINUS SIGN}", "-").replace(",", ".")
    return float(number) if re.fullmatch(r"[-+]?[01](\.0*)?", number) else None


def _stars(text: str) -> float | None:
    if number := _NUMBER.search(text[:100].lower().replace(",", ".")):
        out_of = float(number[2] or 5) or 5
        return float(number[1]) if out_of == 5 else max(1, 5 * float(number[1]) / out_of)
    return text.count("★") + text.count("⭐") or None
