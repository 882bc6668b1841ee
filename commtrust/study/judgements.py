"""The judges' files as one table, with an error that names the file and the answer for each mistake."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from commtrust import reading
from commtrust.errors import InputError
from commtrust.parameters import Parameters
from commtrust.paths import files_in
from commtrust.study.survey import Survey, first_codes

COLUMNS = ["judge", "left", "right", "preferred"]


def check(comments: pd.DataFrame, p: Parameters) -> None:
    """Find a fault in the survey's parameters or the judgements now, and not after the parsing."""
    if p.judgements:
        read_judgements(p.judgements, comments, p)
    elif p.survey_sellers or p.survey_parts > 1:
        Survey.of(comments, p)


def read_judgements(source: reading.Source, comments: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """judge, left, right and preferred, with the sellers' real names. A file may hold those or the survey's codes."""
    survey, sellers = Survey.of(comments, p), set(comments["seller"].unique()) - {""}
    names = {code: seller for codes in (first_codes(comments, p), survey.codes) for seller, code in codes.items()}

    def named(cell: str, where: str) -> str:
        if known := sellers & {cell} or sellers & {cell.removeprefix("'")}:  # ranking.csv writes =1+1 as '=1+1.
            return known.pop()
        if cell in names:
            return names[cell]
        if cell.startswith("survey-") and survey.id not in cell:
            raise InputError(
                f"{where} is from another survey ({cell!r}; this is survey-{survey.id}). Give the same comments, "
                "comment_column, survey_sellers, survey_shows and seed as the run that wrote the judge's survey.html."
            )
        raise InputError(f"{where} names an unknown seller, {cell!r}.")

    rows, seen = [], dict[tuple[str, frozenset[str]], str]()
    for where, (judge, *cells) in _answers(source):
        left, right, preferred = (named(cell, where) for cell in cells)
        if left == right:
            raise InputError(f"{where} compares {left!r} with itself.")
        if preferred not in (left, right):
            raise InputError(f"{where} prefers {preferred!r}, which is neither its left nor its right seller.")
        if (key := (judge.casefold(), frozenset([left, right]))) in seen:
            raise InputError(f"{seen[key]} and {where}: {judge!r} judged the pair {left!r} and {right!r} twice.")
        seen[key] = where
        rows.append((judge, left, right, preferred))
    if not rows:
        raise InputError("The judgements hold no answers.")
    return pd.DataFrame(rows, columns=COLUMNS)


def _answers(source: reading.Source) -> Iterator[tuple[str, list[str]]]:
    """Each answer's cells, and where it is, for an error to name. Every file in a folder is read, or is an error."""
    parts: dict[str, reading.Source]
    if isinstance(source, pd.DataFrame):
        parts = {"the table": source}
    elif (path := Path(source).expanduser()).is_dir():
        parts = {file.relative_to(path).as_posix(): file for file in files_in(path)}
    else:
        parts = {path.name: path}
    for name, part in parts.items():
        if not (answers := reading.read_table(part, COLUMNS).to_numpy().tolist()):
            raise InputError(f"There are no answers in {name}: ask its judge for it again, or remove it.")
        for number, cells in enumerate(answers, 1):
            where = f"Answer {number} in {name}"
            if "" in cells:
                raise InputError(f"{where} has no {COLUMNS[cells.index('')]!r}: fill it in, or delete the row.")
            yield where, cells
