"""A finished run: its manifest, which is written last, and `load`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from commtrust.errors import InputError
from commtrust.parameters import OWN_STEPS, Parameters
from commtrust.parameters.kinds import Recorded
from commtrust.paths import checksum, read_json
from commtrust.runs import upgrade
from commtrust.runs.steps import FILE_PARAMETERS, OVERVIEW, RESULT_TABLES, table_file
from commtrust.runs.tables import read_table

if TYPE_CHECKING:
    from commtrust.result import Result

FORMAT = 3
MANIFEST = "manifest.json"


def load(folder: str | Path) -> "Result":
    """Open a finished run. Its input, and the files that its parameters name, need not exist any more."""
    from commtrust.result import Result

    folder = Path(folder).expanduser()
    manifest = read_manifest(folder)
    remedy = "run it again with --overwrite"
    tables = {
        name: read_table(folder, name, manifest["outputs"].get(table_file(name)), remedy) for name in RESULT_TABLES
    }
    p = stored_parameters(folder, manifest)
    # What these files said then stands in for one that has since been edited or has gone.
    names = tables["profiles"]["dimension"].unique()
    said: dict[str, Any] = {"domain": {name: [] for name in names}, "themes": manifest.get("themes")}
    recorded = manifest["checksums"]
    changed = [name for name in said if name in recorded and checksum(getattr(p, name)) != recorded[name]]
    p = p.model_copy(update={name: said[name] for name in changed} | {"scheduler": None})  # It sends nothing.
    return Result(**upgrade.tables(tables, manifest["format"], p), parameters=p)


def is_manifest(content: dict[str, Any]) -> bool:
    """Other programs call their files manifest.json too."""
    return "format" in content and isinstance(content.get("versions"), dict) and "commtrust" in content["versions"]


def read_manifest(folder: Path) -> dict[str, Any]:
    """The manifest of a finished `commtrust run`."""
    manifest = read_json(folder / MANIFEST)
    if "format" not in manifest:
        raise InputError(f"{folder} is not a finished run: it has no readable {MANIFEST}.")
    if manifest["format"] not in range(1, FORMAT + 1):
        raise InputError(f"{folder} is in format {manifest['format']}, which this commtrust cannot read: upgrade it.")
    if "comparison" in manifest or isinstance(manifest.get("steps"), dict) and OVERVIEW not in manifest["steps"]:
        raise InputError(f"{folder} was not made by `commtrust run`: open its notebook or its tables instead.")
    for key in ("steps", "parameters", "checksums", "outputs", "versions"):
        if not isinstance(manifest.get(key), dict) or not manifest[key]:
            raise InputError(f"{folder / MANIFEST} is damaged: it has no {key}.")
    if not isinstance(manifest.get("input", 0), str | None):
        raise InputError(f"{folder / MANIFEST} is damaged: it has no input.")
    return manifest


def stored_parameters(folder: Path, manifest: dict[str, Any]) -> Parameters:
    """The run's parameters, checked, except that the files they name may have gone. Its own steps cannot be called."""
    stored, unchecked = upgrade.parameters(manifest)
    unchecked |= {name: stored[name] for name in FILE_PARAMETERS if isinstance(stored.get(name), str)}
    unchecked |= {name: Recorded(stored[name]) for name in OWN_STEPS if stored.get(name)}
    if "method" not in stored:
        raise InputError(f"{folder / MANIFEST} is damaged: it names no method.")
    try:
        p = Parameters.of(**{name: value for name, value in stored.items() if name not in unchecked})
    except InputError as error:
        raise InputError(f"{folder / MANIFEST} is damaged. {error}") from None
    return p.model_copy(update=unchecked)
