"""A notebook's view of its folder: `Run` for a step of a run, and `Outputs` for a notebook that stands alone."""

import os
import warnings
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import pandas as pd

from commtrust import domains
from commtrust.errors import InputError
from commtrust.parameters import OWN_STEPS, Parameters
from commtrust.parameters.kinds import Recorded
from commtrust.paths import checksum
from commtrust.runs import hooks, steps
from commtrust.runs.folder import Folder
from commtrust.runs.manifest import load
from commtrust.runs.steps import CSV_TABLES, OVERVIEW, PIPELINE, RESULT_TABLES, table_file
from commtrust.runs.tables import read_table, write_csv

if TYPE_CHECKING:
    from commtrust.result import Result


class Run:
    """One step's view of the folder: `run = Run("04_trust", globals())`.

    `settings` supplies `out`, the step's own parameters and, in the first step, `file`.
    The earlier steps' parameters come from the folder, so each is typed in one place only.
    A finished run can be read and executed again, but stays as it is.
    """

    _last: "tuple[list[Any], Result] | None" = None

    def __init__(self, step: str, settings: Mapping[str, Any]) -> None:
        own = {name: settings[name] for name in steps.parameters_of(step) if name in settings}
        self._asked = repr((settings["out"], own))
        self._forget_earlier_tables(settings)

        self.step, self._folder = step, Folder(settings["out"])
        self.folder, self.finished = self._folder.path, self._folder.finished
        self._record = self._folder.record()
        given: dict[str, Any] = {}
        for earlier in steps.before(step):
            given |= self._record.get(earlier, {}).get("parameters", {})
        for name in OWN_STEPS:  # A finished run executes nothing it names, and another notebook's function has gone.
            if given.get(name) and (self.finished or given[name].startswith("<")):
                given[name] = Recorded(given[name])
        given |= own
        file = given.pop("file", None)
        self.parameters = Parameters.of(**given)
        self.file = steps.input_path(file, self.parameters)
        if step == steps.FIRST and not self.file.exists():
            raise InputError(
                f"There is no file {str(file)!r}. Paths are relative to the notebook's folder, {Path.cwd()}."
            )

        self._problem = self._why_not_ready()
        if self._problem and step != OVERVIEW:  # the overview can work alone
            raise InputError(self._problem)
        if not self._problem:
            self._open(steps.values_of(step, file, self.parameters))
        hooks.keep_figures(None if self._problem else self._folder, step)

    def read(self, name: str) -> pd.DataFrame:
        """A table that this step or an earlier one wrote."""
        record, file = self._current_record(), table_file(name)
        wrote = [step for step, entry in record.items() if file in entry["files"] or name in PIPELINE.get(step, [])]
        step = wrote[0] if wrote else self.step
        return read_table(self.folder, name, record[step]["files"].get(file), f"run {step}.ipynb again")

    def write(self, **tables: pd.DataFrame) -> None:
        """Store this step's tables for the later ones, and the public ones as CSV too."""
        before = self._current_record()[self.step]["files"]
        if self.finished:
            return
        for name, table in tables.items():
            with self._folder.writing(self.step, table_file(name)) as partial:
                table.to_parquet(partial)
                if name in PIPELINE.get(self.step, []) and checksum(partial) != before.get(table_file(name)):
                    self._folder.drop(steps.after(self.step))
            if name in CSV_TABLES:
                with self._folder.writing(self.step, f"{name}.csv") as partial:
                    write_csv(table, partial)
        if "expressions" in tables and self._discovers_a_domain():
            from commtrust.dimensions import discovery

            self._write_text(steps.DOMAIN, domains.to_yaml(discovery.domain(tables["expressions"])))

    def write_themes(self) -> None:
        """Store the themes as a table, and as a file to edit and pass back. The ranking is written first."""
        result = self.result()
        self.write(themes=result.themes())
        self._write_text(steps.THEMES, result.found_themes.to_yaml())

    def path(self, name: str) -> Path:
        """Where this step is about to write one of its other files, such as `report.html`."""
        self._current_record()
        if self.finished:
            self._scratch = TemporaryDirectory()
            return Path(self._scratch.name, name)
        path = self._folder.reserve(self.step, name)
        hooks.settle_after_cell(self._folder, self.step, name)
        return path

    def result(self) -> "Result":
        """The stored tables as a `Result`. The overview, opened before they exist, computes its own."""
        from commtrust.result import Result

        if self._problem:
            from commtrust.analysis import analyze

            return analyze(self.file, **self.parameters.model_dump(exclude={"judgements"}))
        if self.finished:
            return load(self.folder)
        result = Result(**{name: self.read(name) for name in RESULT_TABLES}, parameters=self.parameters)
        # Notebooks that share a kernel need not each find the themes of the same tables again.
        made_from = steps.made_from(list(PIPELINE), self._current_record())
        if Run._last and Run._last[0] == made_from:
            vars(result).update(vars(Run._last[1]) | vars(result))
        Run._last = made_from, result
        return result

    def _discovers_a_domain(self) -> bool:
        p = self.parameters
        return bool(p.K) and p.polarity == "learned" and not (p.per_seller or p.cluster)

    def _write_text(self, name: str, text: str) -> None:
        if not self.finished and self._folder.takes(name):
            with self._folder.writing(self.step, name) as partial:
                partial.write_text(text, encoding="utf-8", newline="\n")

    def _forget_earlier_tables(self, settings: Mapping[str, Any]) -> None:
        """If a cell fails on new settings, the cells after it must not store what the old settings gave."""
        previous = settings.get("run")
        if isinstance(settings, dict) and isinstance(previous, Run) and previous._asked != self._asked:
            for name in ["run", "rows", *PIPELINE.get(previous.step, [])]:
                settings.pop(name, None)

    def _why_not_ready(self) -> str | None:
        """Why the earlier steps' tables cannot be used, if they cannot."""
        for step in steps.before(self.step):
            entry = self._record.get(step)
            tables = [table_file(name) for name in PIPELINE[step]]
            if not entry or not all(entry["files"].get(name) and (self.folder / name).exists() for name in tables):
                if self.finished:
                    return (
                        f"{self.folder} holds a finished run that this notebook cannot use: choose another out folder."
                    )
                return f"Run {step}.ipynb first: {self.folder} holds no up-to-date tables from it."
            if self.finished:
                continue
            now = steps.given(step, entry["parameters"], self._record)
            if now["key"] != entry["key"]:
                files = [name for name, value in now["checksums"].items() if value != entry["checksums"].get(name)]
                return (
                    f"Run {step}.ipynb again: {f'its {files[0]}' if files else 'commtrust'} has changed since it ran."
                )
        return None

    def _open(self, values: dict[str, Any]) -> None:
        """Keep the step's files if they are up to date. Otherwise delete them, and all that followed from them."""
        self._folder.inputs = [self.file, *steps.inputs(self.parameters.model_dump()).values()]
        entry, recorded = steps.given(self.step, values, self._record), self._record.get(self.step, {})
        if self.finished and all(entry[part] == recorded.get(part) for part in ("parameters", "checksums")):
            entry = recorded
        elif self.finished or entry["key"] != recorded.get("key"):
            self._folder.check([], overwrite=False)
            self._folder.claim()
            self._folder.drop([self.step, *steps.after(self.step)])
            self._folder.update(self.step, **entry)
        self._key = entry["key"]

    def _current_record(self) -> dict[str, Any]:
        record = self._folder.record()
        if self._problem or record.get(self.step, {}).get("key") != self._key:
            raise InputError(self._problem or f"The run has changed since: run {self.step}.ipynb from the top.")
        self.finished = self._folder.finished
        return record

    def __repr__(self) -> str:
        values = self.parameters.model_dump(include=set(steps.parameters_of(self.step)))
        return f"{self.step} on {self.file.name}: " + ", ".join(f"{name}={value!r}" for name, value in values.items())


class Outputs:
    """Where a notebook that stands alone writes: `outputs = Outputs("09_sweep", globals())`.

    `settings` supplies `out`. Any other setting that names a file is an input, and so is never replaced.
    """

    def __init__(self, notebook: str, settings: Mapping[str, Any]) -> None:
        named = [settings.get(name) for name in [*steps.FILE_PARAMETERS, "dsr"]]
        inputs = [Path(path).expanduser().resolve() for path in named if isinstance(path, str | os.PathLike)]
        self.notebook, self._folder = notebook, Folder(settings["out"], [path for path in inputs if path.exists()])
        self.folder = self._folder.path
        if self._folder.finished:
            warnings.warn("This is a finished run, so nothing is stored: set out to another folder.", stacklevel=2)
            return
        self._folder.check([], overwrite=True)
        self._folder.claim()
        self._folder.update(notebook)
        hooks.keep_figures(self._folder, notebook)

    def write(self, **tables: pd.DataFrame) -> None:
        """Store each table as CSV."""
        if self._folder.finished:
            return
        for name, table in tables.items():
            with self._folder.writing(self.notebook, f"{name}.csv") as partial:
                write_csv(table, partial)
