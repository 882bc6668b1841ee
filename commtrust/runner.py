"""Make a run's folder by executing its notebooks through papermill."""

import ast
import shutil
import time
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import pandas as pd
import yaml
from pydantic import TypeAdapter

from commtrust import study
from commtrust.analysis import check_files
from commtrust.computing import cache
from commtrust.errors import InputError
from commtrust.parameters import OWN_STEPS, Parameters, check_names, settings
from commtrust.paths import checksum, read_json, shipped, write_json
from commtrust.preprocessing.screening import screen
from commtrust.reading import read_comments
from commtrust.runs import steps
from commtrust.runs.engine import execute
from commtrust.runs.folder import Folder
from commtrust.runs.kernel import Kernel, shared_kernel
from commtrust.themes import given as given_themes
from commtrust.verification import input_checksums


def run(
    file: str | Path | None,
    out: str | Path,
    p: Parameters,
    overwrite: bool = False,
    say: Callable[[str], object] = lambda message: None,
    kernel: Kernel | None = None,
) -> None:
    """Execute a run's notebooks into `out`. A step that has run before on the same things is copied."""
    for name in OWN_STEPS:
        if callable(getattr(p, name)):
            raise InputError(f"The notebooks run in another process, so give {name} as a file: 'my_steps.py:name'.")
    started, done = time.perf_counter(), {}
    values = {step: steps.values_of(step, file, p) for step in steps.STEPS}
    folder = Folder(out, [path for step in values for path in steps.inputs(values[step]).values()])
    themes = given_themes.read(p)
    _check_inputs(folder, file, p)
    folder.check(steps.files_of_a_run(p), overwrite)

    with folder.making() as new, nullcontext(kernel) if kernel else shared_kernel() as kernel:
        new.drop(set(new.record()) - set(steps.STEPS))
        for number, step in enumerate(steps.STEPS, 1):
            began, entry = time.perf_counter(), steps.given(step, values[step], new.record())
            origin = _origin([new, folder], step, entry["key"])
            say(f"[{number}/{len(values)}] {step}" + (": unchanged, reused" if origin else ""))
            if origin is not new:
                new.drop([step, *steps.after(step)])
                new.update(step, **entry)
                if origin:
                    _copy(origin, new, step)
                else:
                    _execute(kernel, _source(step), new, {"out": ".", **values[step]})
                new.update(step, source=checksum(_source(step)))
            with cache.if_possible():
                write_json({"folder": str(folder.path)}, _last_folder_file(entry["key"]))
            done[step] = {"source": checksum(_source(step)), "seconds": _since(began), "reused": bool(origin)}
        details = {"input": values[steps.FIRST]["file"], "parameters": p.model_dump(mode="json"), "themes": themes}
        new.finish(details | {"checksums": input_checksums(file, p), "steps": done, "seconds": _since(started)})


def run_notebook(source: Path, out: str | Path, given: dict[str, Any], overwrite: bool = False) -> None:
    """Execute one of the notebooks that stand alone into `out`."""
    started, defaults = time.perf_counter(), parameters_cell(source)
    parameters = _checked(given, {name: value for name, value in defaults.items() if name != "out"})
    inputs = {
        name: Path(path) for name, path in parameters.items() if isinstance(path, str) and Path(path).is_absolute()
    }
    folder = Folder(out, inputs.values())
    folder.check([source.name, *_tables_written(source)], overwrite)
    with folder.making() as new, shared_kernel() as kernel:
        new.drop(new.record())  # another notebook's ranking must not pass for this one's
        new.update(source.stem)
        _execute(kernel, source, new, parameters | ({"out": "."} if "out" in defaults else {}))
        done = {source.stem: {"source": checksum(source), "seconds": _since(started)}}
        checksums = {name: checksum(path) for name, path in inputs.items()}
        new.finish({"parameters": parameters, "checksums": checksums, "steps": done, "seconds": _since(started)})


def find_notebook(name: str) -> Path:
    """By its number or any other part of its name."""
    alone = [path for path in sorted(shipped("notebooks").glob("*.ipynb")) if path.stem not in steps.STEPS]
    alone = [path for path in alone if parameters_cell(path)]  # The lesson from scratch is only for Jupyter.
    found = [path for path in alone if name in path.name]
    if len(found) != 1:
        raise InputError(f"{name!r} should name one of {', '.join(path.stem for path in alone)}.")
    return found[0]


def parameters_cell(source: Path) -> dict[str, Any]:
    """The names and values in the cell tagged `parameters`."""
    cells = [cell for cell in read_json(source)["cells"] if "parameters" in cell["metadata"].get("tags", [])]
    lines = [line for cell in cells for line in ast.parse("".join(cell["source"])).body if isinstance(line, ast.Assign)]
    return {ast.unparse(line.targets[0]): ast.literal_eval(line.value) for line in lines}


def _tables_written(source: Path) -> list[str]:
    """What the notebook passes to `outputs.write`, so that a file in its way is found before it starts."""
    cells = ["".join(cell["source"]) for cell in read_json(source)["cells"] if cell["cell_type"] == "code"]
    nodes = [node for cell in cells if "outputs.write(" in cell for node in ast.walk(ast.parse(cell))]
    calls = [node for node in nodes if isinstance(node, ast.Call) and ast.unparse(node.func) == "outputs.write"]
    return [f"{table.arg}.csv" for call in calls for table in call.keywords if table.arg]


def _checked(given: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    """Declared parameters follow their declaration, and a notebook's own follow the type of their default."""
    check_names(given, defaults)
    declared = {name: value for name, value in given.items() if name in Parameters.model_fields}
    checked = Parameters.of(**declared).model_dump(mode="json", include=set(declared))
    for name, value in given.items():
        if name in declared or value is None:
            continue
        if defaults[name] is None:  # a file of the user's own
            if not Path(str(value)).expanduser().exists():
                raise InputError(f"Bad parameter {name}={str(value)!r}: should be a path that exists.")
            checked[name] = str(Path(value).expanduser().resolve())
            continue
        kind = type(defaults[name])
        try:
            typed = yaml.safe_load(value) if isinstance(value, str) and kind is not str else value
            checked[name] = TypeAdapter(kind).validate_python(typed)
        except (ValueError, yaml.YAMLError):
            raise InputError(f"Bad parameter {name}={value!r}: should be like {defaults[name]!r}.") from None
    return checked


def _check_inputs(folder: Folder, file: str | Path | None, p: Parameters) -> None:
    """A mistake in a file shows before anything is written. Comments that a run has read already are not read again."""
    settings.check(p)
    check_files(p)
    first = steps.given(steps.FIRST, steps.values_of(steps.FIRST, file, p), {})
    if origin := _origin([folder], steps.FIRST, first["key"]):
        comments = pd.read_parquet(origin.path / steps.table_file("comments"))
    else:
        comments = screen(read_comments(steps.input_path(file, p), p), p)
    study.check(comments, p)


def _origin(folders: list[Folder], step: str, key: str) -> Folder | None:
    """A folder in which today's notebook has made the step from the same things: one of these, or the last that did."""
    last = read_json(_last_folder_file(key)).get("folder")
    for origin in [*folders, Folder(last)] if last else folders:
        entry = origin.record().get(step, {})
        if entry.get("key") == key and entry.get("source") == checksum(_source(step)) and origin.holds(step):
            return origin
    return None


def _last_folder_file(key: str) -> Path:
    """The cache holds only the name of the folder that has a step's files."""
    return cache.folder() / "steps" / f"{key}.json"


def _source(step: str) -> Path:
    return shipped("notebooks") / f"{step}.ipynb"


def _copy(origin: Folder, folder: Folder, step: str) -> None:
    for name, written in origin.record()[step]["files"].items():
        if not folder.takes(name):
            continue
        with folder.writing(step, name) as partial:
            shutil.copyfile(origin.path / name, partial)
            if checksum(partial) != written:
                raise InputError(f"{origin.path} changed while {step} was copied from it: run the command again.")


def _execute(kernel: Kernel, source: Path, folder: Folder, parameters: dict[str, Any]) -> None:
    folder.reserve(source.stem, source.name)
    try:
        execute(kernel, source, folder.path, parameters)
    finally:
        folder.settle(source.stem, source.name)


def _since(start: float) -> float:
    return round(time.perf_counter() - start, 2)
