"""A run's folder: the tables that the notebooks hand on, and the record that keeps them from going stale."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from commtrust.errors import InputError
from commtrust.parameters import Parameters
from commtrust.paths import checksum, example, replacing

if TYPE_CHECKING:
    from commtrust.result import Result

FORMAT = 1
MANIFEST = "manifest.json"
RECORDS = ".steps.json"
OVERVIEW = "00_overview"
# The notebooks of a run, in the order they execute, with all that each may write.
STEPS: dict[str, list[str]] = {
    "01_preprocessing": ["tables/comments.parquet", "tables/sentences.parquet"],
    "02_extraction": ["tables/parses.parquet", "tables/rated.parquet"],
    "03_lexical_lda": ["tables/expressions.parquet", "expressions.csv"],
    "04_trust": ["tables/ranking.parquet", "tables/profiles.parquet", "ranking.csv", "profiles.csv", "report.html"],
    "05_user_study": ["tables/user_study.parquet", "user_study.csv", "survey.html"],
    OVERVIEW: [],
}
RESULT_TABLES = ["comments", "expressions", "profiles", "ranking"]


class Run:
    """One notebook's view of the folder: `Run("04_trust", globals())`.

    `settings` supplies `out`, the step's own parameters and, in the first step, `file`.
    The earlier steps' parameters come from the folder, so each is typed in one place only.
    """

    def __init__(self, step: str, settings: Mapping[str, Any]) -> None:
        self.step, self.folder = step, Path(settings["out"]).expanduser().resolve()
        records = read_records(self.folder)
        self._records = {name: records[name] for name in _before(step) if name in records}
        given = {name: value for record in self._records.values() for name, value in record["parameters"].items()}
        given |= {name: settings[name] for name in parameters_of(step) if name in settings}
        file = given.pop("file", None)
        self.parameters = Parameters.of(**given)
        self.file = input_path(file, self.parameters)
        if step == OVERVIEW:  # it writes nothing, and needs nothing
            return
        if problem := self._problem():
            raise InputError(problem)
        self._records[step] = record_of(step, file, self.parameters)
        if records.get(step) != self._records[step]:
            claim(self.folder)
            restart(self.folder, step, self._records[step])

    def read(self, name: str) -> pd.DataFrame:
        """A table that an earlier step wrote."""
        self._check()
        return read_table(self.folder, name)

    def write(self, **tables: pd.DataFrame) -> None:
        """Store this step's tables for the later ones, and the public ones as CSV too."""
        for name, table in tables.items():
            with replacing(self.path(f"tables/{name}.parquet")) as partial:
                table.to_parquet(partial)
            if f"{name}.csv" in STEPS[self.step]:
                write_csv(table, self.folder / f"{name}.csv")

    def path(self, name: str) -> Path:
        """Where this step writes one of its files."""
        self._check()
        if name not in STEPS[self.step]:
            raise KeyError(f"{self.step} writes {STEPS[self.step]}, not {name}")
        return self.folder / name

    def result(self) -> "Result":
        """The stored tables as a `Result`. The overview, opened before they exist, computes its own."""
        from commtrust.analysis import Result, analyze

        if self.step == OVERVIEW and self._problem(before="05_user_study"):
            return analyze(self.file, **self.parameters.model_dump())
        return Result(**{name: self.read(name) for name in RESULT_TABLES}, parameters=self.parameters)

    def _problem(self, before: str | None = None) -> str | None:
        """Why the earlier steps' tables cannot be used, if they cannot."""
        for step in _before(before or self.step):
            tables = [name for name in STEPS[step] if name.startswith("tables/")]
            if step not in self._records or not all((self.folder / name).exists() for name in tables):
                return f"Run {step}.ipynb first: {self.folder} holds no up-to-date tables from it."
            record = self._records[step]
            for name, current in _checksums(record["parameters"]).items():
                if current != record["checksums"].get(name):
                    return f"Run {step}.ipynb again: its {name} has changed since it ran."
        return None

    def _check(self) -> None:
        records = read_records(self.folder)
        for step, record in self._records.items():
            if records.get(step) != record:
                raise InputError(f"{step}.ipynb ran with other parameters since: run {self.step}.ipynb from the top.")

    def __repr__(self) -> str:
        values = self.parameters.model_dump(include=set(parameters_of(self.step)))
        return f"{self.step} on {self.file.name}: " + ", ".join(f"{name}={value!r}" for name, value in values.items())


def _before(step: str) -> list[str]:
    return list(STEPS)[: list(STEPS).index(step)]


def parameters_of(step: str) -> list[str]:
    """The names in a step's parameters cell, `out` aside."""
    number = int(step[:2])
    names = [name for name, field in Parameters.model_fields.items() if field.json_schema_extra == {"step": number}]
    return ["file", *names] if number == 1 else names


def input_path(file: str | Path | None, p: Parameters) -> Path:
    """The comments' file or folder; None is the example."""
    return example(p.language) if file is None else Path(file).expanduser().resolve()


def record_of(step: str, file: str | Path | None, p: Parameters) -> dict[str, Any]:
    """All that a step is given, beyond the earlier steps' tables."""
    values = p.model_dump(mode="json") | {"file": None if file is None else str(input_path(file, p))}
    parameters = {name: values[name] for name in parameters_of(step)}
    return {"parameters": parameters, "checksums": _checksums(parameters)}


def _checksums(parameters: dict[str, Any]) -> dict[str, str | None]:
    """Of the files that parameters name. `Parameters` has made each such path absolute."""
    paths = {name: parameters.get(name) or "" for name in ("file", "parser", "lexicon", "domain", "judgements")}
    if "file" in parameters:
        paths["file"] = paths["file"] or example(parameters["language"])
    return {name: checksum(path) for name, path in paths.items() if Path(path).is_absolute()}


def claim(folder: Path, overwrite: bool = False) -> None:
    """Make `folder` an unfinished run. Even with `overwrite`, files that are not a run's are left alone."""
    if folder.is_file():
        raise InputError(f"{folder} is a file, not a folder.")
    if not overwrite and (folder / MANIFEST).exists():
        raise InputError(f"{folder} holds a finished run: choose another out folder, or run with --overwrite.")
    if not (folder / RECORDS).exists():
        if not overwrite and any(file.is_file() and file.suffix != ".partial" for file in folder.rglob("*")):
            raise InputError(f"{folder} holds other files: choose another out folder, or run with --overwrite.")
        write_json({}, folder / RECORDS)
    (folder / MANIFEST).unlink(missing_ok=True)


def restart(folder: Path, step: str, record: dict[str, Any]) -> None:
    """Record what `step` is now given, and delete what it and the later steps made from anything else."""
    earlier = _before(step)
    for later in reversed(list(STEPS)[len(earlier) :]):
        for name in STEPS[later]:
            (folder / name).unlink(missing_ok=True)
    kept = {name: value for name, value in read_records(folder).items() if name in earlier}
    write_json(kept | {step: record}, folder / RECORDS)


def read_records(folder: Path) -> dict[str, Any]:
    """What each step was given. A missing or damaged record means that no step has run."""
    return read_json(folder / RECORDS)


def read_json(path: Path) -> dict[str, Any]:
    """Empty if the file is missing or damaged."""
    try:
        return dict(json.loads(path.read_text(encoding="utf-8")))
    except (OSError, ValueError, TypeError):
        return {}


def write_json(value: dict[str, Any], path: Path) -> None:
    with replacing(path) as partial:
        partial.write_text(json.dumps(value, indent=1) + "\n", encoding="utf-8", newline="\n")


def read_table(folder: Path, name: str) -> pd.DataFrame:
    try:
        return pd.read_parquet(folder / "tables" / f"{name}.parquet")
    except (OSError, ValueError):
        step = next(step for step, files in STEPS.items() if f"tables/{name}.parquet" in files)
        raise InputError(f"The {name} table in {folder} is missing or damaged: run {step}.ipynb again.") from None


def to_csv(table: pd.DataFrame) -> str:
    """CSV in which an apostrophe precedes any text that a spreadsheet would take for a formula."""
    text = table.select_dtypes(["string", "object", "category"]).astype("string")
    for name in text:
        lines = text[name].str.replace(r"\r\n?", "\n", regex=True)  # a lone CR goes unquoted, and would start a row
        text[name] = lines.str.replace(r"^(\s*[=+\-@]|\t)", r"'\1", regex=True)
    return table.assign(**text).to_csv(index=False, lineterminator="\n")


def write_csv(table: pd.DataFrame, path: str | Path) -> None:
    with replacing(Path(path)) as partial:
        partial.write_text(to_csv(table), encoding="utf-8", newline="")


def read_manifest(folder: Path) -> dict[str, Any]:
    """The manifest of a finished `commtrust run`."""
    manifest = read_json(folder / MANIFEST)
    if "format" not in manifest:
        raise InputError(f"{folder} is not a finished run: it has no readable {MANIFEST}.")
    if manifest["format"] != FORMAT:
        raise InputError(f"{folder} is in format {manifest['format']}, and this commtrust reads {FORMAT}: upgrade it.")
    if OVERVIEW not in manifest.get("steps", {}):
        raise InputError(f"{folder} was not made by `commtrust run`: open its notebook instead.")
    return manifest


def load(folder: str | Path) -> "Result":
    """Open a finished run. Its input, and the files that its parameters name, need not exist any more."""
    from commtrust.result import Result

    folder = Path(folder).expanduser()
    stored = read_manifest(folder)["parameters"]
    values: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value for name, value in stored.items()
    }
    tables = {name: read_table(folder, name) for name in RESULT_TABLES}
    return Result(**tables, parameters=Parameters.model_construct(**values))
