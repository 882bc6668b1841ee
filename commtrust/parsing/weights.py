"""Read a Stanza model file as NumPy arrays, since importing torch takes longer than parsing most comment files."""

import pickle
from collections import OrderedDict
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np


def read(path: Path) -> Any:
    """The file holds five pickles, of which the fourth is the model and the fifth names the arrays that follow."""
    storages: dict[str, np.ndarray] = {}
    with path.open("rb") as file:
        *_, saved, names = (_Reader(file, storages).load() for _ in range(5))
        for name in names:
            file.read(8)  # the array's length, which the model has already given
            if file.readinto(storages[name].data) != storages[name].nbytes:
                raise EOFError("the file is cut short")
    return saved


def _view(storage: np.ndarray, offset: int, shape: tuple[int, ...], strides: tuple[int, ...], *_: Any) -> np.ndarray:
    size = storage.itemsize
    return np.ndarray(shape, storage.dtype, storage, offset * size, [stride * size for stride in strides])


class _Reader(pickle.Unpickler):
    """It builds nothing but plain containers and arrays, so a model file cannot run code."""

    ALLOWED = {
        "collections.OrderedDict": OrderedDict,
        "torch._utils._rebuild_tensor_v2": _view,
        "torch.FloatStorage": "<f4",
        "torch.HalfStorage": "<f2",
    }

    def __init__(self, file: BinaryIO, storages: dict[str, np.ndarray]) -> None:
        super().__init__(file)
        self.storages = storages

    def find_class(self, module: str, name: str) -> Any:
        if f"{module}.{name}" not in self.ALLOWED:
            raise pickle.UnpicklingError(f"{module}.{name} does not belong in a model")
        return self.ALLOWED[f"{module}.{name}"]

    def persistent_load(self, storage: tuple) -> np.ndarray:
        _, dtype, name, _, size, _ = storage
        return self.storages.setdefault(name, np.empty(size, dtype))
