"""Rank sellers by what buyers write: CommTrust and the Hindi criteria reputation system."""

from importlib import import_module
from typing import Any

__version__ = "0.3.0"

# Imported on first use, so that `import commtrust` and `commtrust --help` are instant.
_HOMES = {
    "analyze": "analysis",
    "from_expressions": "analysis",
    "Result": "result",
    "criteria_reputation": "criteria",
    "ExpressionCorpus": "dimensions.corpus",
    "LexicalLDA": "dimensions.lexical_lda",
    "InputError": "errors",
    "Parameters": "parameters",
    "load": "runs",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'commtrust' has no attribute {name!r}")
    return getattr(import_module(f"commtrust.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
