"""Compare systems in one call. A system is a set of parameters, which may include steps of the user's own."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from commtrust import analysis, reading, runs
from commtrust.computing.extras import require
from commtrust.errors import InputError
from commtrust.evaluation import bootstrap
from commtrust.evaluation.accuracy import Comments
from commtrust.evaluation.bootstrap import Figures
from commtrust.evaluation.checks import Check, own, public
from commtrust.parameters import Parameters, settings
from commtrust.paths import checksum
from commtrust.runs import steps
from commtrust.runs.folder import Folder

Systems = Mapping[str, Mapping[str, Any]]
Checks = str | Sequence[str] | Mapping[str, Check] | None
KEYS = ["check", "figure", "system"]
UNSTORED = "<table>"
TOLERANCE = 0.02  # Another processor can tip a close call of the networks.


def compare(
    systems: Systems,
    file: reading.Source | None = None,
    checks: Checks = None,
    *,
    peers: bool = False,
    out: str | Path | None = None,
    overwrite: bool = False,
) -> pd.DataFrame:
    """Score each system on the public `checks`, or on a `file` of the user's own with stars.

    Each check, figure and system has a `value`, with its 95% interval, and a `lead` over the first system on the same
    resamples. `p` is corrected for all the comparisons in the table. `peers` adds simpler tools. `out` is a folder for
    the table as CSV and LaTeX, and a figure as PDF.
    """
    if out is not None:
        Folder(out).check([f"comparison.{kind}" for kind in ("csv", "tex", "pdf")], overwrite)
    table = bootstrap.table(*measure(systems, file, checks, peers))
    if out is not None:
        from commtrust.plots.accuracy import dots

        figure = dots(table, "Each system's figures, with 95% intervals")
        files = {"csv": runs.to_csv(table).encode(), "tex": latex(table).encode(), "pdf": figure.pdf()}
        details = _record(systems, file, checks, peers) | {"values": table[[*KEYS, "value"]].to_numpy().tolist()}
        runs.store(out, {f"comparison.{kind}": content for kind, content in files.items()}, details, overwrite)
    return table


def measure(
    systems: Systems, file: reading.Source | None, checks: Checks, peers: bool = False
) -> tuple[dict[str, dict[str, Figures]], dict[str, int]]:
    """The figures by check and system, and how many cases each check has."""
    if not (isinstance(systems, Mapping) and systems and all(isinstance(one, Mapping) for one in systems.values())):
        raise InputError("Give the systems as names with their parameters, as in {'default': {}, 'mine': {'m': 20}}.")
    if peers:
        require("sklearn", "evaluation", "Comparing with the peers")
    parameters = [Parameters.of(**one) for one in systems.values()]
    for p in parameters:
        settings.check_outside_a_run(p)
        analysis.check_files(p)
    makers: Mapping[str, Callable[..., Check]]
    if isinstance(checks, Mapping):
        makers = {name: lambda check=check: check for name, check in checks.items()}
    else:
        names = [] if checks is None else [[checks] if isinstance(checks, str) else checks]
        makers = public(*names) if file is None else own(file, parameters[0], *names)

    results, cases = {}, {}
    for name, make in makers.items():
        check = make()
        if any(p.expressions for p in parameters) and not (file is not None and isinstance(check, Comments)):
            raise InputError(f"The check {name!r} picks its own comments, so it cannot take expressions: pass rate.")
        results[name] = {str(system): check(dict(given)) for system, given in systems.items()}
        for peer, figures in (check.peers() if peers else {}).items():
            results[name][f"{peer} (peer)" if peer in systems else peer] = figures
        cases[name] = check.size
    return results, cases


def latex(table: pd.DataFrame) -> str:
    """A table for a paper, which needs the booktabs package."""
    cells, rows = table[KEYS], list(table.itertuples())
    cells["value (95% interval)"] = [f"{r.value:.3f} ({r.lower:.3f}, {r.upper:.3f})" for r in rows]
    cells["lead (95% interval)"] = [f"{r.lead:+.3f} ({r.lead_lower:.3f}, {r.lead_upper:.3f})" for r in rows]
    cells["p (Holm)"] = [f"{p:.3f}" if p >= 0.001 else "under 0.001" for p in table["p"]]
    cells.iloc[table["p"].isna().to_numpy(), -2:] = ""
    return cells.to_latex(index=False, escape=True, column_format="lllrrr")


def differences(folder: Path, manifest: dict[str, Any], file: str | Path | None, execute: bool) -> list[str]:
    """Compute a stored comparison again. A step in a file is run only if the user asks to `execute` it."""
    stored = manifest["comparison"]
    file = file or stored["file"]
    if UNSTORED in (file, stored["checks"]):
        warnings.warn("Only the folder's checksums were checked: it was made from a table in memory.", stacklevel=2)
        return []
    now, then = _checksums(stored["systems"], file), manifest["checksums"]
    found = [f"The checksum of the {name} has changed." for name in now if then.get(name) not in (None, now[name])]

    # A stored folder must not choose where comments are sent.
    systems, skipped = {name: given | {"scheduler": None} for name, given in stored["systems"].items()}, []
    for name, given in systems.items():
        if any(given.get(step) and (not execute or given[step].startswith("<")) for step in steps.OWN_STEPS):
            warnings.warn(f"{name!r} is taken as stored: --execute calls its steps, if a file has them.", stacklevel=2)
            systems[name] = given | dict.fromkeys(steps.OWN_STEPS)  # It may still say how to read the file.
            skipped.append(name)
    fresh = compare(systems, file, stored["checks"], peers=stored["peers"]).query("system not in @skipped")
    both = fresh.merge(pd.DataFrame(manifest["values"], columns=[*KEYS, "old"]))
    moved = both[~np.isclose(both["old"], both["value"], TOLERANCE, TOLERANCE)].itertuples()
    return found + [f"{r.check}, {r.figure}, {r.system} was {r.old:.3f} and is now {r.value:.3f}." for r in moved]


def _record(systems: Systems, file: reading.Source | None, checks: Checks, peers: bool) -> dict[str, Any]:
    """What a manifest keeps, so that `differences` can do the same again."""
    path = UNSTORED if isinstance(file, pd.DataFrame) else file and str(Path(file).expanduser().resolve())
    given = {str(name): Parameters.of(**one).model_dump(mode="json", include=set(one)) for name, one in systems.items()}
    asked = {"systems": given, "file": path, "checks": UNSTORED if isinstance(checks, Mapping) else checks}
    return {"comparison": asked | {"peers": peers}, "checksums": _checksums(given, path)}


def _checksums(systems: dict[str, dict[str, Any]], file: Any) -> dict[str, str | None]:
    named = {f"{kind} of {name!r}": path for name in systems for kind, path in steps.inputs(systems[name]).items()}
    return {name: checksum(path) for name, path in ({"file": file} | named).items() if path}
