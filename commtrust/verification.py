"""What a run depends on, and whether computing it again gives the same tables."""

import platform
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import pandas as pd

from commtrust import __version__, parsing, runs, study
from commtrust.analysis import analyze
from commtrust.errors import InputError
from commtrust.parameters import Parameters
from commtrust.paths import checksum

LIBRARIES = ["stanza", "torch", "gensim", "numba", "numpy", "scipy", "pandas", "symspellpy", "papermill"]


def versions() -> dict[str, str]:
    return {"commtrust": __version__, "python": platform.python_version()} | {name: version(name) for name in LIBRARIES}


def input_checksums(file: str | Path | None, p: Parameters) -> dict[str, str | None]:
    """Of the comments, the parser's models, and each file that a parameter names."""
    files = [runs.record_of(step, file, p)["checksums"] for step in runs.STEPS]
    return {name: value for step in files for name, value in step.items()} | {"models": parsing.model_checksum(p)}


def verify(out: str | Path, file: str | Path | None = None) -> list[str]:
    """Recompute a finished run, from `file` if its input has moved, and describe each difference."""
    folder = Path(out).expanduser()
    manifest = runs.read_manifest(folder)
    p, file = Parameters.of(**manifest["parameters"]), file or manifest["input"]
    result = analyze(runs.input_path(file, p), **p.model_dump())
    tables = {name: getattr(result, name) for name in runs.RESULT_TABLES}
    if p.judgements:
        tables["user_study"] = study.compare(result, p.judgements)

    now = input_checksums(file, p)
    found = [f"The checksum of the {name} has changed." for name in now if now[name] != manifest["checksums"].get(name)]
    for name, recorded in manifest["outputs"].items():
        if checksum(folder / name) != recorded:
            found.append(f"{name} was changed or removed after the run.")
    for name, table in tables.items():
        with suppress(InputError):  # a lost table is reported above
            found += _differences(name, runs.read_table(folder, name), table)
    if found:
        current = versions()
        changed = {name: old for name, old in manifest["versions"].items() if old != current.get(name)}
        found += [f"{name} was {old} and is now {current.get(name)}." for name, old in changed.items()]
    return found


def _differences(name: str, stored: pd.DataFrame, fresh: pd.DataFrame) -> Iterator[str]:
    if len(stored) != len(fresh):
        yield f"{name} had {len(stored)} rows and now has {len(fresh)}."
        return
    for column in stored:
        old, new = stored[column].reset_index(drop=True), fresh.reindex(columns=[column])[column].reset_index(drop=True)
        if pd.api.types.is_float_dtype(old):  # the last digits depend on the processor
            same = (old - new).abs() <= 1e-9
        else:
            same = old.astype("string") == new.astype("string")
        if count := (~(same.fillna(False) | old.isna() & new.isna())).sum():
            yield f"{name}.{column} differs in {count} of {len(old)} rows."
