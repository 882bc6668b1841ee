"""A table as it stands in a file. Plain lists keep a folder of 10,000 small files quick."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
from pandas.api.types import is_list_like

MAX_BLANK_CELLS = 10_000_000


def check_extent(height: int, width: int, filled: int, advice: str) -> None:
    """A table is held as a full rectangle, so one that is nearly all blank can take gigabytes."""
    if height * width > MAX_BLANK_CELLS + 10 * filled:
        raise ValueError(f"It reaches row {height:,} and column {width:,}, but is nearly all blank: {advice}")


@dataclass
class Table:
    headers: list[str]
    columns: Sequence[Sequence[Any]]

    @classmethod
    def of_rows(cls, header: Sequence[Any], rows: Sequence[Sequence[Any]]) -> "Table":
        """A short row is padded."""
        columns = [[row[at] if at < len(row) else "" for row in rows] for at in range(len(header))]
        return cls([text(cell).strip() for cell in header], columns)

    @classmethod
    def of_frame(cls, frame: pd.DataFrame) -> "Table":
        """A named index counts as a column."""
        if levels := [level for level in frame.index.names if level is not None and level not in frame.columns]:
            frame = frame.reset_index(levels)
        return cls([text(header).strip() for header in frame.columns], [cells.tolist() for _, cells in frame.items()])

    def __len__(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    def names(self, at: int | None) -> list[str]:
        """A column as tidy text, or blanks if there is no such column."""
        return [""] * len(self) if at is None else list(map(name, self.columns[at]))


def name(cell: Any) -> str:
    """Names that look the same are the same, however their accents and spaces are encoded."""
    return " ".join(unicodedata.normalize("NFC", text(cell)).split())


def text(cell: Any) -> str:
    if isinstance(cell, str):  # Half an emoji, left by a scraper that cut the text, cannot be stored.
        return cell if cell.isascii() else cell.encode("utf-8", "replace").decode("utf-8")
    if isinstance(cell, bytes):
        return cell.decode("utf-8", "replace")
    if isinstance(cell, float) and cell.is_integer():  # pandas makes floats of integers beside a missing value.
        return str(int(cell))
    return "" if is_list_like(cell) or pd.isna(cell) else str(cell)
