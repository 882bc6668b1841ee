"""A saved corpus or model: one npz file of arrays and a JSON header, with no pickle."""

import json
from os import PathLike
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from commtrust.errors import InputError

FORMAT = 1


def write(path: str | PathLike[str], header: dict[str, Any], **arrays: Any) -> None:
    with Path(path).open("wb") as file:  # Given a name, NumPy would add ".npz" to it.
        np.savez_compressed(file, json=np.bytes_(json.dumps(header | {"format": FORMAT})), **arrays)


def read(path: str | PathLike[str]) -> dict[str, Any]:
    """The header's entries and the arrays, by name."""
    try:
        with Path(path).open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            saved = dict(arrays) | json.loads(arrays["json"].item())
    except (OSError, ValueError, KeyError, EOFError, BadZipFile) as error:
        raise InputError(f"{path} is not a saved corpus or model.") from error
    if saved.get("format") != FORMAT:
        raise InputError(f"{path} has format {saved.get('format')}, and this version reads format {FORMAT}.")
    return saved
