"""A run's tables: Parquet, which keeps them exactly, and CSV that is safe to open in a spreadsheet."""

from pathlib import Path

import pandas as pd

from commtrust.errors import InputError
from commtrust.paths import checksum
from commtrust.runs.steps import table_file


def read_table(folder: Path, name: str, written: str | None, remedy: str) -> pd.DataFrame:
    """The table, if it is still the one whose checksum was `written`."""
    path = folder / table_file(name)
    if written is None or checksum(path) != written:
        raise InputError(f"The {name} table in {folder} is missing, damaged or from another run: {remedy}.")
    return pd.read_parquet(path)


def to_csv(table: pd.DataFrame) -> str:
    """CSV in which an apostrophe precedes any text that a spreadsheet would take for a formula."""
    text = table.select_dtypes(["string", "object", "category"]).astype("string")
    for name in text:
        lines = text[name].str.replace(r"\r\n?", "\n", regex=True)  # a lone CR goes unquoted, and would start a row
        is_formula = lines.str.lstrip().str.startswith(("=", "+", "-", "@"), na=False) | lines.str.match("\t", na=False)
        text[name] = lines.mask(is_formula, "'" + lines)
    return table.assign(**text).to_csv(index=False, lineterminator="\n")


def write_csv(table: pd.DataFrame, path: Path) -> None:
    path.write_text(to_csv(table), encoding="utf-8", newline="")
