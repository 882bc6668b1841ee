"""A user's own themes: names, each with example phrases, as a dict or in a YAML file that a run wrote."""

from pathlib import Path

import numpy as np
import pandas as pd
import yaml
from pydantic import TypeAdapter

from commtrust.errors import InputError
from commtrust.parameters import Parameters
from commtrust.themes import clauses, clustering

JOINS = 0.75  # The cosine with an example from which an opinion takes its theme.
HEADER = """# Each theme, with examples. Rename one, merge two by joining their lists, or add your own.
# Then pass this file as the parameter `themes`. Opinions that fit none of these still find themes of their own.
"""


def read(p: Parameters) -> dict[str, list[str]]:
    """Each theme's examples. One that has none is its own example."""
    themes = _load(Path(p.themes)) if isinstance(p.themes, str) else p.themes or {}
    return {name: [phrase for phrase in said if phrase.strip()] or [name] for name, said in themes.items()}


def _load(path: Path) -> dict[str, list[str]]:
    try:
        written = yaml.load(path.read_bytes(), yaml.BaseLoader) or {}  # BaseLoader keeps `no` a word.
        themes = TypeAdapter(dict[str, list[str] | str]).validate_python(written)
    except (yaml.YAMLError, OSError, ValueError):
        shape = "it should be YAML that gives each theme a list of phrases, as in `price rises: [rates went up]`"
        raise InputError(f"The themes in {path.name} cannot be used: {shape}.") from None
    return {name: [said] if isinstance(said, str) else said for name, said in themes.items()}


def to_yaml(examples: dict[str, list[str]]) -> str:
    return HEADER + yaml.safe_dump(examples, allow_unicode=True, sort_keys=False, width=1000)


def matches(vectors: np.ndarray, said: pd.DataFrame, p: Parameters) -> pd.Series:
    """The user's theme for each opinion, or none. A bare verdict joins only a theme of bare verdicts."""
    examples = pd.Series(read(p), dtype=object).explode()
    scores, anchors = clauses.alone(examples, p)
    kinds = scores.groupby(examples.index).transform("mean")
    signs, are_bare = np.where(kinds["praise"] > kinds["complaint"], 1, -1), kinds["verdict"] > clauses.BARE
    found = pd.Series(None, said.index, "str")
    for (rating, is_verdict), rows in said.groupby(["rating", "verdict"]).indices.items():
        if (is_like := (signs == rating) & (are_bare == is_verdict).to_numpy()).any():
            which, cosine = clustering.nearest(vectors[rows], anchors[is_like])
            found.iloc[rows] = examples.index[is_like][which].where(cosine >= JOINS)
    return found
