"""A user's own themes: names, each with example phrases, as a dict or in a YAML file that a run wrote."""

from pathlib import Path

import numpy as np
import pandas as pd
import yaml
from pydantic import TypeAdapter

from commtrust.errors import InputError
from commtrust.parameters import Parameters
from commtrust.themes import clauses, clustering

JOINS = 0.72  # The cosine with an example from which an opinion takes its theme.
HEADER = """# Each theme, with examples. Rename one, merge two by joining their lists, or add your own.
# Then pass this file as the parameter `themes`. Opinions that fit none of these still find themes of their own.
"""


def read(p: Parameters) -> dict[str, list[str]]:
    """Each theme's examples. One that has none is its own example."""
    themes = p.themes or {}
    if isinstance(themes, str):
        try:
            written = yaml.load(Path(themes).read_bytes(), yaml.BaseLoader) or {}  # BaseLoader keeps `no` a word.
            themes = TypeAdapter(dict[str, list[str] | str]).validate_python(written)  # type: ignore[arg-type]
        except (yaml.YAMLError, OSError, ValueError):
            shape = "it should be YAML that gives each theme a list of phrases, as in `price rises: [rates went up]`"
            raise InputError(f"The themes in {Path(str(themes)).name} cannot be used: {shape}.") from None
    lists = {name: [said] if isinstance(said, str) else said for name, said in dict(themes).items()}
    return {name: [phrase for phrase in said if phrase.strip()] or [name] for name, said in lists.items()}


def to_yaml(examples: dict[str, list[str]]) -> str:
    return HEADER + yaml.safe_dump(examples, allow_unicode=True, sort_keys=False, width=1000)


def matches(vectors: np.ndarray, centres: np.ndarray, rating: np.ndarray, p: Parameters) -> pd.Series:
    """The user's theme for each opinion, or none. An opinion's own theme, in `centres`, tends to move as a whole."""
    examples = pd.Series(read(p), dtype=object).explode()
    said, anchors = clauses.alone(examples, p)
    leaning = (said["praise"] - said["complaint"]).groupby(examples.index).transform("sum").to_numpy()
    found = pd.Series(None, range(len(vectors)), "str")
    for is_opinion, is_example in ((rating > 0, leaning > 0), (rating < 0, leaning <= 0)):
        if is_opinion.any() and is_example.any():
            which, cosine = clustering.nearest(clauses.unit(vectors + centres)[is_opinion], anchors[is_example])
            found[is_opinion] = examples.index[is_example][which].where(cosine >= JOINS)
    return found
