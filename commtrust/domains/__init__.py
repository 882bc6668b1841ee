"""A domain names its dimensions and gives each some seed words, in one YAML file."""

from collections.abc import Iterable
from pathlib import Path

import yaml

from commtrust.errors import InputError
from commtrust.parameters import Parameters

FOLDER = Path(__file__).parent


def seed_words(p: Parameters) -> dict[str, list[str]]:
    """Dimension -> seed words, in the chosen language."""
    path = Path(p.domain) if Path(p.domain).is_absolute() else FOLDER / f"{p.domain}.yaml"
    try:
        domain = yaml.load(path.read_bytes(), yaml.BaseLoader)  # BaseLoader keeps `no` and `007` as words.
    except (yaml.YAMLError, OSError) as error:
        raise InputError(f"The domain {path.name} cannot be read: {' '.join(str(error).split())}") from None
    seeds = domain.get(p.language) if isinstance(domain, dict) else None
    if not seeds or not isinstance(seeds, dict):
        raise InputError(
            f"The domain {path.name} has no dimensions for language={p.language!r}: "
            f"it needs a line '{p.language}:' and, indented below it, lines such as 'price: [price, cost]'."
        )
    for name, words in seeds.items():
        if isinstance(words, str):
            seeds[name] = words = words.split(",")
        if not isinstance(words, list) or not words or not all(isinstance(w, str) and w.strip() for w in words):
            raise InputError(f"In the domain {path.name}, {name!r} needs a list of seed words, such as [price, cost].")
    return seeds


def learned(p: Parameters, table: str) -> Path:
    """Where a built-in domain keeps a table learned for this language. It may have none."""
    return FOLDER / f"{p.domain}.{p.language}.{table}.tsv.gz"


def dimension_names(p: Parameters) -> list[str]:
    return [f"dimension {k + 1}" for k in range(p.K)] if p.K else list(seed_words(p))


def check_dimensions(asked: Iterable[str], names: list[str]) -> None:
    if unknown := set(asked) - set(names):
        raise InputError(f"No dimension is called {unknown.pop()!r}. Choose from {', '.join(names)}.")
