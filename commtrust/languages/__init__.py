"""One folder per language: its tokens, grammar, lexicons and parser."""

from importlib import import_module
from pathlib import Path
from types import ModuleType


def folder(language: str) -> Path:
    return Path(__file__).parent / language


def module(language: str, name: str) -> ModuleType:
    return import_module(f"{__name__}.{language}.{name}")
