"""Run the notebooks once for each point of a grid of parameters, and compare the rankings."""

import hashlib
from collections.abc import Mapping
from itertools import product
from pathlib import Path
from typing import Any

import pandas as pd

from commtrust import runner, runs
from commtrust.errors import InputError
from commtrust.evaluation import bootstrap, comparison
from commtrust.parameters import Parameters, from_text
from commtrust.runs.kernel import shared_kernel
from commtrust.runs.steps import input_path
from commtrust.study.measures import kendall
from commtrust.verification import input_checksums


def settings(grid: Mapping[str, Any]) -> dict[str, Parameters]:
    """Every combination of the grid's values, checked, under a label that names those that vary."""
    lists = {name: values if isinstance(values, list) else [values] for name, values in grid.items()}
    if not lists or not all(lists.values()):
        raise InputError(f"Bad parameter grid={grid!r}: should give each name at least one value.")
    found = {}
    for values in product(*lists.values()):
        point = from_text(dict(zip(lists, values, strict=True)))
        label = ", ".join(f"{name}={value}" for name, value in point.items() if len(lists[name]) > 1)
        found[label or "as given"] = Parameters.of(**point)
    return found


def run_grid(file: str | Path | None, grid: Mapping[str, Any], out: str | Path) -> pd.DataFrame:
    """Each setting's ranking, one after another. Each is a whole run, in a folder of its own under `out`."""
    rankings = []
    with shared_kernel() as kernel:
        for label, p in settings(grid).items():
            # Named by what it is given, so a run is only ever overwritten by itself.
            name = hashlib.sha256(ascii((p, input_checksums(file, p))).encode()).hexdigest()[:8]
            runner.run(file, Path(out) / name, p, overwrite=True, kernel=kernel)
            rankings.append(runs.load(Path(out) / name).ranking.assign(setting=label, folder=name))
    return pd.concat(rankings, ignore_index=True)


def movement(rankings: pd.DataFrame) -> pd.DataFrame:
    """How far each setting's ranking is from the first's."""
    rows, first = {}, None
    for setting, ranking in rankings.groupby("setting", sort=False):
        ranks = ranking.set_index("seller")["rank"]
        first = ranks if first is None else first
        moves = (ranks - first).abs()
        rows[setting] = {
            "best seller": ranks.index[0],
            "tau": kendall(first, ranks.reindex(first.index)).tau,
            "sellers moved": (moves > 0).sum(),
            "largest move": moves.max(),
            "spread of trust": ranking["trust"].max() - ranking["trust"].min(),
            "folder": ranking["folder"].iloc[0],
        }
    return pd.DataFrame.from_dict(rows, orient="index")


def best(file: str | Path | None, grid: Mapping[str, Any]) -> tuple[pd.DataFrame, str]:
    """The settings by how well they foretell other buyers' stars, best first, and a sentence that says what follows."""
    grid_points = settings(grid)
    systems = {label: p.model_dump() for label, p in grid_points.items()}
    try:
        results, cases = comparison.measure(systems, input_path(file, next(iter(grid_points.values()))), "rankings")
    except InputError as error:
        return bootstrap.table({}, {}), f"No setting can be called best. {error}"
    ordered = dict(sorted(results["rankings"].items(), key=lambda setting: -setting[1]["tau"][0]))
    # Any setting might have come first, so the correction is for every pair of them.
    table = bootstrap.table({"rankings": ordered}, cases, choices=len(ordered) / 2)
    worse = table["system"][table["p"] < 0.05]
    beats = f"It beats {'; '.join(worse)} by more than luck" if len(worse) else "Its lead over any other could be luck"
    return table, f"The best setting is {table['system'][0]}, with a tau of {table['value'][0]:.2f}. {beats}."
