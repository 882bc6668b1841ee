"""What a run depends on, and whether computing it again gives the same tables."""

import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import pandas as pd

from commtrust import parsing, ratings, study, trust
from commtrust.analysis import analyze
from commtrust.parameters import Parameters
from commtrust.paths import checksum
from commtrust.runs import steps
from commtrust.runs.manifest import read_manifest, stored_parameters

ARITHMETIC = 1e-9  # The last digits depend on the processor.
# The networks round differently on another processor, which can tip a close call.
NETWORK_NUMBERS = 0.05
NETWORK_COMMENTS = 0.02
TOLERANCE = (
    f"the expressions of at least {1 - NETWORK_COMMENTS:.0%} of the comments (numbers within {NETWORK_NUMBERS}), "
    f"and every other table within {ARITHMETIC:g}"
)


def verify(out: str | Path, file: str | Path | None = None) -> list[str]:
    """Recompute a finished run, from `file` if its input has moved, and describe each difference."""
    folder = Path(out).expanduser()
    manifest = read_manifest(folder)
    p = Parameters.of(**stored_parameters(folder, manifest).model_dump())
    file = file or manifest["input"]

    now = input_checksums(file, p)
    found = [f"The checksum of the {name} has changed." for name in now if now[name] != manifest["checksums"].get(name)]
    for name, recorded in manifest["outputs"].items():
        if not name.endswith(".ipynb") and checksum(folder / name) != recorded:  # Jupyter saves what it opens
            found.append(f"{name} was changed or removed after the run.")

    found += _recomputed_differences(_readable_tables(folder), steps.input_path(file, p), p)
    if found:
        current = steps.versions()
        changed = {name: old for name, old in manifest["versions"].items() if old != current.get(name)}
        found += [f"{name} was {old} and is now {current.get(name)}." for name, old in changed.items()]
    return found


def input_checksums(file: str | Path | None, p: Parameters) -> dict[str, str | None]:
    """Of the comments, the models, and each file that a parameter names."""
    files = steps.inputs(p.model_dump() | {"file": str(steps.input_path(file, p))})
    models = {"models": parsing.model_checksum(p)}
    if p.polarity == "learned":
        models["ratings"] = ratings.model.checksum()
    return {name: checksum(path) for name, path in files.items()} | models


def _readable_tables(folder: Path) -> dict[str, pd.DataFrame]:
    tables = {}
    for name in [*steps.RESULT_TABLES, "user_study"]:
        try:
            tables[name] = pd.read_parquet(folder / steps.table_file(name))
        except (OSError, ValueError):
            continue  # its checksum has told of it
    return tables


def _recomputed_differences(stored: dict[str, pd.DataFrame], file: Path, p: Parameters) -> list[str]:
    result = analyze(file, **p.model_dump(exclude={"judgements"}))
    found: list[str] = []
    if "comments" in stored:
        found += _differences("comments", stored["comments"], result.comments)
    if "expressions" in stored:
        found += _expression_differences(stored["expressions"], result.expressions, len(result.comments), p)
        if not found and set(stored["expressions"]) == set(result.expressions):
            # From the run's own expressions, so that the networks' tolerance does not spread to the arithmetic.
            ranking, profiles = trust.score(stored["expressions"], result.comments, p)
            result = replace(result, expressions=stored["expressions"], ranking=ranking, profiles=profiles)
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
    if p.K and differs.drop(columns="dimension").any(axis=None):
        differs = differs.drop(columns="dimension")  # one changed expression sends the sampler down another path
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
