"""A table as it stands in a file. Plain lists keep a folder of 10,000 small files quick."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice, zip_longest
from typing import Any

import pandas as pd
from pandas.api.types import is_list_like

from commtrust.reading import clues
from commtrust.reading.platforms import plain

MAX_BLANK_CELLS = 10_000_000


@dataclass(eq=False)
class Column:
    header: str
    cells: Sequence[Any]

    @cached_property
    def texts(self) -> list[str]:
        return [(cell if isinstance(cell, str) else text(cell)).strip() for cell in self.cells]

    @cached_property
    def is_nested(self) -> bool:
        return any(map(is_list_like, self.cells))

    @cached_property
    def clues(self) -> clues.Clues:
        return clues.of_cells(self.texts)

    @cached_property
    def distinct(self) -> int:
        return len(set(self.texts))

    def determines(self, other: "Column") -> bool:
        """Whether each value goes with one of the other's, but for a few that were respelt."""
        return len(set(zip(self.texts, other.texts, strict=True))) <= 1.1 * self.distinct

    def repeats(self, other: "Column") -> bool:
        """Whether its cells nearly always hold the other's."""
        held = [theirs in ours for ours, theirs in zip(self.texts, other.texts, strict=True) if theirs]
        return sum(held) >= 0.9 * len(held)


@dataclass
class Table:
    columns: list[Column]

    @classmethod
    def of_rows(cls, header: Sequence[Any], rows: Sequence[Sequence[Any]]) -> "Table":
        """A short row is padded."""
        columns = islice(zip_longest(header, *rows, fillvalue=""), len(header))
        return cls([Column(text(first).strip(), cells) for first, *cells in columns])

    @classmethod
    def of_frame(cls, frame: pd.DataFrame) -> "Table":
        """A named index counts as a column."""
        if levels := [level for level in frame.index.names if level is not None and level not in frame.columns]:
            frame = frame.reset_index(levels)
        return cls([Column(text(header).strip(), cells.tolist()) for header, cells in frame.items()])

    def __len__(self) -> int:
        return len(self.columns[0].cells) if self.columns else 0

    def __str__(self) -> str:
        shown = ", ".join(repr(header[:200]) for header in self.headers[:60])
        return shown + (f" and {len(self.columns) - 60:,} more" if len(self.columns) > 60 else "")

    @property
    def headers(self) -> list[str]:
        return [column.header for column in self.columns]

    def find(self, header: str | None) -> list[Column]:
        """The columns of that name, or else those that have it within a record: data.review."""
        whole = [column for column in self.columns if header and plain(column.header) == plain(header)]
        return whole or [column for column in self.columns if column.header.endswith(f".{header}")]


def check_extent(height: int, width: int, filled: int, advice: str) -> None:
    """A table is held as a full rectangle, so one that is nearly all blank can take gigabytes."""
    if height * width > MAX_BLANK_CELLS + 10 * filled:
        raise ValueError(f"It reaches row {height:,} and column {width:,}, but is nearly all blank: {advice}")


@lru_cache(maxsize=2**16)
def name(cell: str) -> str:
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
