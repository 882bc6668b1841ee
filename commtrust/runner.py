"""Make a run's folder by executing its notebooks through papermill."""

import ast
import hashlib
import json
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import yaml
from filelock import FileLock, Timeout
from pydantic import TypeAdapter

from commtrust import cache, parsing, runs, study
from commtrust.analysis import check_files
from commtrust.errors import InputError
from commtrust.parameters import Parameters, check_names
from commtrust.paths import PACKAGE, checksum, replacing, shipped
from commtrust.preprocessing.screening import screen
from commtrust.reading import read_comments
from commtrust.runs.engine import execute
from commtrust.runs.kernel import Kernel, shared_kernel
from commtrust.verification import input_checksums, versions

EXECUTED = ".executed.json"


def run(
    file: str | Path | None,
    out: str | Path,
    p: Parameters,
    overwrite: bool = False,
    say: Callable[[str], object] = lambda message: None,
    kernel: Kernel | None = None,
) -> None:
    """Execute notebooks 01 to 05, then 00, into `out`. A step that has run before on the same things is copied."""
    started, folder, path = time.perf_counter(), Path(out).expanduser().resolve(), runs.input_path(file, p)
    records = {step: runs.record_of(step, file, p) for step in runs.STEPS}
    for record in records.values():
        for name in record["checksums"]:
            if folder.is_relative_to(record["parameters"][name] or path):
                raise InputError(f"The out folder must be outside the {name} given, {record['parameters'][name]}.")
    check_files(p)
    study.check(screen(read_comments(path, p), p), p)  # a mistake in a file shows before anything is written

    # A step's key covers all that it depends on, the earlier steps included.
    key, steps = _key(checksum(PACKAGE), parsing.model_checksum(p), versions()), {}
    with _claimed(folder, overwrite), nullcontext(kernel) if kernel else shared_kernel() as kernel:
        for number, (step, record) in enumerate(records.items(), 1):
            source, began = shipped("notebooks") / f"{step}.ipynb", time.perf_counter()
            key = _key(key, record, checksum(source))
            reused = _reuse(folder, step, record, key)
            say(f"[{number}/{len(records)}] {step}" + (": unchanged, reused" if reused else ""))
            if not reused:
                _restart(folder, step, record)
                execute(kernel, source, folder, {"out": ".", **record["parameters"]})
            _remember(folder, step, key)
            steps[step] = {"source": checksum(source), "seconds": _since(began), "reused": reused}
        outputs = _checksums(folder, [name for names in runs.STEPS.values() for name in names])
        details = {
            "input": records["01_preprocessing"]["parameters"]["file"],
            "parameters": p.model_dump(mode="json"),
            "checksums": input_checksums(file, p),
            "outputs": outputs,
        }
        _finish(folder, steps, started, details)


def run_notebook(source: Path, out: str | Path, given: dict[str, Any], overwrite: bool = False) -> None:
    """Execute one of the notebooks that stand alone into `out`."""
    started, folder = time.perf_counter(), Path(out).expanduser().resolve()
    defaults = parameters_cell(source)
    parameters = _checked(given, {name: value for name, value in defaults.items() if name != "out"})
    with _claimed(folder, overwrite), shared_kernel() as kernel:
        if runs.read_records(folder):  # overwriting a whole run, whose ranking must not pass for this notebook's
            _restart(folder, next(iter(runs.STEPS)), {})
        execute(kernel, source, folder, parameters | ({"out": "."} if "out" in defaults else {}))
        steps = {source.stem: {"source": checksum(source), "seconds": _since(started)}}
        paths = {name: value for name, value in parameters.items() if Path(str(value)).is_absolute()}
        checksums = {name: checksum(path) for name, path in paths.items()}
        _finish(folder, steps, started, {"parameters": parameters, "checksums": checksums})


def find_notebook(name: str) -> Path:
    """By its number or any other part of its name."""
    alone = [path for path in sorted(shipped("notebooks").glob("*.ipynb")) if path.stem not in runs.STEPS]
    found = [path for path in alone if name in path.name]
    if len(found) != 1:
        raise InputError(f"{name!r} should name one of {', '.join(path.stem for path in alone)}.")
    return found[0]


def parameters_cell(source: Path) -> dict[str, Any]:
    """The names and values in the cell tagged `parameters`."""
    cells = [cell for cell in runs.read_json(source)["cells"] if "parameters" in cell["metadata"].get("tags", [])]
    lines = [line for cell in cells for line in ast.parse("".join(cell["source"])).body if isinstance(line, ast.Assign)]
    return {ast.unparse(line.targets[0]): ast.literal_eval(line.value) for line in lines}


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


@contextmanager
def _claimed(folder: Path, overwrite: bool) -> Iterator[None]:
    """The system drops the lock when its process dies, so a kill leaves none behind."""
    try:
        lock = FileLock(cache.folder() / "steps" / f"{_key(str(folder))}.lock").acquire(timeout=0)
    except Timeout:
        raise InputError(f"Another run is writing to {folder}.") from None
    with lock:
        runs.claim(folder, overwrite)
        yield


def _restart(folder: Path, step: str, record: dict[str, Any]) -> None:
    for later in list(runs.STEPS)[list(runs.STEPS).index(step) :]:
        (folder / f"{later}.ipynb").unlink(missing_ok=True)
    runs.restart(folder, step, record)


def _reuse(folder: Path, step: str, record: dict[str, Any], key: str) -> bool:
    """Take a step's files from this folder or from the last that made them. The cache holds only that one's name."""
    names = [f"{step}.ipynb", *runs.STEPS[step]]
    last = Path(runs.read_json(cache.folder() / "steps" / f"{key}.json").get("folder", folder))
    for origin in (folder, last):
        made = runs.read_json(origin / EXECUTED).get(step, {})
        if made.get("key") != key:
            continue
        if origin != folder:
            _restart(folder, step, record)
            for name in _checksums(origin, names):
                with replacing(folder / name) as partial:
                    shutil.copyfile(origin / name, partial)
        if _checksums(folder, names) == made.get("files") and runs.read_records(folder).get(step) == record:
            return True
    return False


def _remember(folder: Path, step: str, key: str) -> None:
    made = {"key": key, "files": _checksums(folder, [f"{step}.ipynb", *runs.STEPS[step]])}
    runs.write_json(runs.read_json(folder / EXECUTED) | {step: made}, folder / EXECUTED)
    runs.write_json({"folder": str(folder)}, cache.folder() / "steps" / f"{key}.json")


def _finish(folder: Path, steps: dict[str, Any], started: float, details: dict[str, Any]) -> None:
    summary = {"versions": versions(), "steps": steps, "seconds": _since(started)}
    runs.write_json({"format": runs.FORMAT, **details, **summary}, folder / runs.MANIFEST)


def _checksums(folder: Path, names: list[str]) -> dict[str, str]:
    return {name: value for name in names if (value := checksum(folder / name))}


def _key(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def _since(start: float) -> float:
    return round(time.perf_counter() - start, 2)
