"""A user's file, folder or DataFrame as a table of comments, with every row accounted for."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from commtrust.errors import InputError
from commtrust.parameters import Parameters
from commtrust.paths import is_clutter
from commtrust.reading import dates, duplicates, layout, texts
from commtrust.reading.columns import BY_FILE, FRAME, NONE, Wanted
from commtrust.reading.formats import READERS, WORKBOOKS, read_file, unpacked
from commtrust.reading.platforms import KNOWN, matches, pattern
from commtrust.reading.table import Table, name, text

Source: TypeAlias = str | PathLike[str] | pd.DataFrame
MAX_CHARACTERS = 100_000  # In one comment: about 18,000 words.
# Rows that are nobody's feedback on this seller, or that are already counted.
NOT_FEEDBACK = ["no seller", "repeated header", "repeated id", "duplicate", "withdrawn", "rejected"]
KEPT = dict.fromkeys([*layout.NAMES, "comment", "status"], "str")
KEPT |= dict.fromkeys(["stars", "feedback", "day first"], "float")


def read_comments(source: Source, p: Parameters) -> pd.DataFrame:
    """row, seller, comment, rating, scale, date, status and buyer. `attrs["columns"]` has the headers used."""
    parts, headers = zip(*_parts(source, p), strict=True)
    cells = {name: [cell for part in parts for cell in part.get(name, [None] * len(part["seller"]))] for name in KEPT}
    rows = pd.DataFrame(cells).astype(KEPT).fillna({name: "" for name in KEPT if KEPT[name] == "str"})
    rows["file"] = [number for number, part in enumerate(parts) for _ in part["seller"]]
    totals = (rows["comment"] == "") & rows["seller"].str.fullmatch("(?i)(grand )?totals?:?")
    rows.loc[totals | (rows["status"] == "repeated header"), "seller"] = ""
    _check(rows, FRAME if isinstance(source, pd.DataFrame) else str(source))
    suspects = rows["comment"].str.contains(texts.MAYBE_PRIVATE)
    rows.loc[suspects, "comment"] = rows["comment"][suspects].map(texts.masked)
    usual = max(["feedback", "stars"], key=lambda name: rows[name].count())  # A folder's files may differ.
    rows["rating"], rows["scale"] = rows[usual], pd.Series(usual if rows[usual].count() else None, rows.index, "str")
    rows["day"] = _days(rows, p)
    rows["named"] = rows["buyer"].isin([name for name in set(rows["buyer"]) if not matches("anonymous", name)])
    rows["status"], rows["date"] = duplicates.statuses(rows), rows["day"]
    rows["buyer"] = pd.Series(pd.factorize(rows["buyer"])[0], rows.index, dtype="Int64").where(rows["named"])
    comments = rows[["seller", "comment", "rating", "scale", "date", "status", "buyer"]].reset_index(names="row")
    read = [role for role in ("rating", "date", "buyer") if comments[role].notna().any()]
    roles = ["seller", "comment", "title", *read, "id", "status"]
    used = {role: dict.fromkeys(header for part in headers for header in part.get(role, [])) for role in roles}
    comments.attrs = {"columns": {role: ", ".join(names) for role, names in used.items() if names}}
    return comments


def read_table(source: Source, roles: Sequence[str], optional: Sequence[str] = ()) -> pd.DataFrame:
    """A column of text for each role, indexed by row; "" where a cell or an optional column is missing."""
    wanted = Wanted(roles, optional)
    cells: dict[str, list[str]] = {role: [] for role in [*roles, *optional]}
    for path in [None] if isinstance(source, pd.DataFrame) else files(source):
        table = read_file(path, wanted) if path else Table.of_frame(source)
        chosen = wanted.choose(table, {}, str(path or FRAME)) if table.headers or not path else {}
        for role in wanted.roles:
            missing = [unpacked(path).stem if path and role in roles else ""] * len(table)
            written = map(text, chosen[role][0].cells if role in chosen else missing)
            cells[role] += written if role == "comment" else map(name, written)  # Offsets need a comment as it was.
    return pd.DataFrame(cells, dtype="str").rename_axis("row")


def scale(comments: pd.DataFrame) -> str | None:
    """What the ratings are: "stars" from 1 to 5, eBay's "feedback" of 1, 0 or -1, or None if there are none."""
    if "rating" not in comments or comments["rating"].isna().all():
        return None
    if "scale" in comments:
        return str(comments["scale"].dropna().iloc[0])
    return "stars" if comments["rating"].max() > 1 else "feedback"  # A table made by hand.


def stars(comments: pd.DataFrame) -> pd.Series:
    """Each comment's rating from 1 to 5, or NaN. Negative, neutral and positive feedback are 1, 3 and 5."""
    return 3 + 2 * comments["rating"] if scale(comments) == "feedback" else comments["rating"]


def platform_ratings(comments: pd.DataFrame) -> pd.Series:
    """What a platform would show for each rated seller: mean stars, or eBay's positive share, neutrals aside."""
    rated = comments[comments["rating"].notna() & ~comments["status"].isin([*NOT_FEEDBACK, "as buyer"])]
    if scale(comments) == "feedback":
        rated = rated[rated["rating"] != 0].assign(rating=lambda table: table["rating"].clip(lower=0))
    return rated.groupby("seller")["rating"].mean()


def files(source: str | PathLike[str]) -> list[Path]:
    """The file itself, or the files of a folder in the order they are read."""
    if not isinstance(source, str | PathLike):
        raise InputError(f"Give a path or a pandas DataFrame, not a {type(source).__name__}.")
    path = Path(source).expanduser()
    if not path.is_dir():
        return [path]
    found = [file for file in path.iterdir() if unpacked(file).suffix.lower() in READERS and not is_clutter(file.name)]
    if not found:
        raise InputError(f"The folder {path} holds no {', '.join(READERS)} file.")
    return sorted(found, key=lambda file: file.name)


def _parts(source: Source, p: Parameters) -> list[tuple[layout.Cells, layout.Headers]]:
    paths = [] if isinstance(source, pd.DataFrame) else files(source)
    if p.sheet is not None and not any(unpacked(path).suffix.lower() in WORKBOOKS for path in paths):
        raise InputError(f"sheet={p.sheet!r} has no effect, because the comments are not in a workbook.")
    by_file = bool(paths) and p.seller_column == BY_FILE
    given = {"seller": None if by_file else p.seller_column, "comment": p.comment_column, "rating": p.rating_column}
    given |= {"date": p.date_column, "buyer": p.buyer_column}
    optional = [role for role in ("rating", "date", "buyer", "id", "status") if given.get(role) != NONE]
    named = {role: [header] if isinstance(header, str) else list(header or []) for role, header in given.items()}
    optional += [] if by_file else ["product"]
    optional += [] if p.comment_column else ["title", "side"]  # Whoever names the comment's columns gets no other.
    wanted = Wanted(["comment"] if by_file else ["seller", "comment"], optional, named, p.sheet)
    if isinstance(source, pd.DataFrame):
        return [layout.arrange(Table.of_frame(source), wanted, FRAME, "", False)]
    sellers, file_each = _file_sellers(paths, as_written=by_file)
    sources = zip(paths, sellers, strict=True)
    return [layout.arrange(read_file(path, wanted), wanted, str(path), seller, file_each) for path, seller in sources]


def _file_sellers(paths: list[Path], as_written: bool) -> tuple[list[str], bool]:
    """Each file's seller, and whether each has a file. In alder_jan.csv and alder_feb.csv, the seller is alder."""
    stems = [name(unpacked(path).stem) for path in paths]
    part = pattern(rf"(?<![^\W_])({KNOWN['parts']})(?![^\W_])")
    rests = [part.sub("", stem).strip(" _-.") for stem in stems]
    if not as_written and all(map(part.search, stems)) and len(set(rests)) < len(rests):
        return [rest or name(paths[0].resolve().parent.name) for rest in rests], len(set(rests)) > 1
    return stems, len(stems) > 1


def _check(rows: pd.DataFrame, where: str) -> None:
    if rows.empty:
        raise InputError(f"There are no comments in {where}.")
    if rows["seller"].eq("").all():
        raise InputError(f"The sellers' column of {where} is empty: fill it, or remove it.")
    for row in rows.index[rows["comment"].str.len() > MAX_CHARACTERS]:
        raise InputError(f"In row {row} of {where} a comment is too long: the limit is {MAX_CHARACTERS:,} characters.")


def _days(rows: pd.DataFrame, p: Parameters) -> pd.Series:
    """A file that cannot tell whether its day comes first follows the others, if they agree."""
    told = set(rows["day first"].dropna()) if p.day_first is None else {p.day_first}
    orders = pd.Series(told.pop(), rows.index) if len(told) == 1 else rows["day first"]
    needed = p.half_life is not None or p.date_column is not None
    alike = rows["date"].groupby(orders, dropna=False)
    return pd.concat(dates.read_dates(cells, None if pd.isna(first) else bool(first), needed) for first, cells in alike)
