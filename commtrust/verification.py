"""What a run depends on, and whether computing it again gives the same tables."""

import math
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from commtrust import own_steps, parsing, ratings, study, trust
from commtrust.analysis import analyze
from commtrust.parameters import OWN_STEPS, Parameters
from commtrust.paths import checksum, read_json
from commtrust.runs import steps, upgrade
from commtrust.runs.manifest import MANIFEST, read_manifest, stored_parameters

DECIDES = {"rate": ["rating", "warmth", "dimension"], "cluster": ["dimension"], "score": []}  # of the expressions
ARITHMETIC = 1e-9  # The last digits depend on the processor.
# The networks round differently on another processor, which can tip a close call.
NETWORK_NUMBERS = 0.05
NETWORK_COMMENTS = 0.02


def verify(out: str | Path, file: str | Path | None = None, execute: bool = False) -> list[str]:
    """Recompute a finished folder, from `file` if its input has moved, and describe each difference.

    The user's own steps that it names are called only with `execute`.
    """
    folder = Path(out).expanduser()
    manifest = read_json(folder / MANIFEST)
    if "comparison" in manifest:
        from commtrust.evaluation import comparison

        found = _changed_outputs(folder, manifest) + comparison.differences(folder, manifest, file, execute)
    else:
        found = _run_differences(folder, read_manifest(folder), file, execute)
    if found:
        current = steps.versions()
        changed = {name: old for name, old in manifest["versions"].items() if old != current.get(name, old)}
        found += [f"{name} was {old} and is now {current[name]}." for name, old in changed.items()]
    return found


def input_checksums(file: str | Path | None, p: Parameters) -> dict[str, str | None]:
    """Of the comments, the models, and each file that a parameter names."""
    files = steps.inputs(p.model_dump() | {"file": str(steps.input_path(file, p))})
    models = {"models": parsing.model_checksum(p)}
    if p.polarity == "learned":
        models["ratings"] = ratings.model.checksum()
    return {name: checksum(path) for name, path in files.items()} | models


def _changed_outputs(folder: Path, manifest: dict[str, Any]) -> list[str]:
    names = [name for name in manifest["outputs"] if not name.endswith(".ipynb")]  # Jupyter saves what it opens
    changed = [name for name in names if checksum(folder / name) != manifest["outputs"][name]]
    return [f"{name} was changed or removed after the run." for name in changed]


def _run_differences(folder: Path, manifest: dict[str, Any], file: str | Path | None, execute: bool) -> list[str]:
    stored = stored_parameters(folder, manifest)
    file = file or manifest["input"]
    now = input_checksums(file, stored)
    found = [f"The checksum of the {name} has changed." for name in now if now[name] != manifest["checksums"].get(name)]

    own = {name: str(step) if execute else None for name in OWN_STEPS if (step := getattr(stored, name))}
    skipped = [name for name, step in own.items() if step is None]
    for name in skipped:
        warnings.warn(f"{own_steps.label(name, stored)} is taken as stored: --execute would call it.", stacklevel=1)
    # The tables do not depend on a cluster, and a stored run must not choose where comments are sent.
    p = Parameters.of(**stored.model_dump() | own | {"scheduler": None})
    tables = _readable_tables(folder, manifest["format"], p)
    found += _changed_outputs(folder, manifest)
    return found + _table_differences(tables, steps.input_path(file, p), p, skipped)


def _readable_tables(folder: Path, format: int, p: Parameters) -> dict[str, pd.DataFrame]:
    """The columns that the run stored, as they are held today."""
    tables = {}
    for name in [*steps.RESULT_TABLES, "user_study"]:
        with suppress(OSError, ValueError):  # its checksum tells of it
            tables[name] = pd.read_parquet(folder / steps.table_file(name))
    today = upgrade.tables(tables, format, p) if tables.keys() >= set(steps.RESULT_TABLES) else tables
    return {name: today[name].filter(table.columns) for name, table in tables.items()}


def _table_differences(stored: dict[str, pd.DataFrame], file: Path, p: Parameters, skipped: list[str]) -> list[str]:
    result = analyze(file, **p.model_dump(exclude={"judgements"}))
    found: list[str] = []
    if "comments" in stored:
        found += _differences("comments", stored["comments"], result.comments)
    if "expressions" in stored:
        checked = stored["expressions"].drop(columns=[column for name in skipped for column in DECIDES[name]])
        found += _expression_differences(checked, result.expressions, len(result.comments), p)
        if not found and set(stored["expressions"]) == set(result.expressions):
            # From the run's own expressions, so that the networks' tolerance does not spread to the arithmetic.
            ranking, profiles = trust.score(stored["expressions"], result.comments, p)
            result = replace(result, expressions=stored["expressions"], ranking=ranking, profiles=profiles)
    if "score" in skipped:
        return found
    fresh = {"profiles": result.profiles, "ranking": result.ranking}
    if p.judgements:
        fresh["user_study"] = study.compare(result, p.judgements)
    for name, table in fresh.items():
        if name in stored:
            found += _differences(name, stored[name], table)
    return found


def _expression_differences(stored: pd.DataFrame, fresh: pd.DataFrame, comments: int, p: Parameters) -> list[str]:
    """Comment by comment, since one expression more or less would shift every later row."""
    shared = [name for name in stored if name in fresh]
    stored, fresh = (table[shared].set_index(["row", table.groupby("row").cumcount()]) for table in (stored, fresh))
    stored, fresh = stored.astype(dict.fromkeys(stored.select_dtypes("number"), "Float64")).align(fresh, axis=0)
    differs = pd.DataFrame({name: _differs(stored[name], fresh[name], NETWORK_NUMBERS) for name in stored})
    if p.K and differs.drop(columns="dimension", errors="ignore").any(axis=None):
        differs["dimension"] = False  # one changed expression sends the sampler down another path
    count = differs.any(axis="columns").groupby(level="row").any().sum()
    if count <= math.ceil(NETWORK_COMMENTS * comments):
        return []
    return [
        f"The expressions of {count} of {comments} comments differ, in {', '.join(differs.columns[differs.any()])}."
    ]


def _differences(name: str, stored: pd.DataFrame, fresh: pd.DataFrame) -> Iterator[str]:
    if len(stored) != len(fresh):
        yield f"{name} had {len(stored)} rows and now has {len(fresh)}."
        return
    stored, fresh = stored.reset_index(drop=True), fresh.reindex(columns=stored.columns).reset_index(drop=True)
    for column in stored:
        if count := _differs(stored[column], fresh[column], ARITHMETIC).sum():
            yield f"{name}.{column} differs in {count} of {len(stored)} rows."


def _differs(old: pd.Series, new: pd.Series, tolerance: float) -> pd.Series:
    if pd.api.types.is_float_dtype(old) and pd.api.types.is_numeric_dtype(new):
        same = (old - new).abs() <= tolerance
    else:
        same = old.astype(object).map(str) == new.astype(object).map(str)
    return ~(same.fillna(False).astype(bool) | old.isna() & new.isna())
