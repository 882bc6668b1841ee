"""One folder per language: its tokens, grammar, lexicons and parser."""

from importlib import import_module
from pathlib import Path
from types import ModuleType

FOLDER = Path(__file__).parent
CODES = ["en", "hi"]


def folder(language: str) -> Path:
    return FOLDER / language


def module(language: str, name: str) -> ModuleType:
    return import_module(f"{__name__}.{language}.{name}")
