"""Measuring the method: `compare`, the checks that it runs, the public data, and the papers' own tables."""

from importlib import import_module
from typing import Any


def __getattr__(name: str) -> Any:
    """`compare` is imported on first use, so that loading a table does not load the whole pipeline."""
    if name != "compare":
        raise AttributeError(f"module 'commtrust.evaluation' has no attribute {name!r}")
    return import_module("commtrust.evaluation.comparison").compare
