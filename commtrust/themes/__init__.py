"""Themes, which are in neither paper: the opinions that say one thing, whatever their words or dimension.

clauses      what the rating model made of each opinion
clustering   which opinions belong together
naming       a theme's name, in its buyers' words
given        a user's own themes, and the file that holds them
tables       what a manager asks of them: how common, how costly, and since when
"""

import numpy as np
import pandas as pd

from commtrust.dimensions.meanings import unit
from commtrust.parameters import Parameters
from commtrust.themes import clauses, clustering, given, naming

VERDICTS = {-1: "(complaints with no reason)", 1: "(praise with no reason)"}


def find(expressions: pd.DataFrame, comments: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """For each rated expression: its `theme`, its `clause`, its `nearness` to the theme, and if it is a `verdict`."""
    opinions = expressions[expressions["rating"] != 0]
    if opinions.empty:
        types = {"theme": "str", "clause": "str", "nearness": float, "verdict": bool}
        return pd.DataFrame(columns=list(types)).astype(types)
    said, vectors = clauses.of(opinions, comments, p)
    said = said.join(opinions[["seller", "rating", "phrase"]])
    # In "disgusted that they kept my money", the verdict is not bare. It takes the meaning of the reason beside it.
    reason = said.reset_index(drop=True).groupby(["sentence", "rating"])["verdict"]
    judges = said["verdict"].to_numpy() > clauses.BARE
    vectors[judges] = vectors[reason.transform("idxmin")[judges]]
    said["verdict"] = reason.transform("min").to_numpy() > clauses.BARE

    # Praise, complaints and the bare verdicts of each sign never mix.
    number = np.zeros(len(said), int)
    for (_, is_verdict), rows in said.groupby(["rating", "verdict"]).indices.items():
        vectors[rows] = clustering.in_context(vectors[rows], said["sentence"].to_numpy()[rows])
        number[rows] = number.max() + 1 + (0 if is_verdict else clustering.groups(vectors[rows]))
    centres = clustering.centres(vectors, number)
    said = said.assign(number=number, nearness=np.einsum("ij,ij->i", vectors, centres[number]).round(4))

    theme = said["rating"].map(VERDICTS).where(said["verdict"]).astype("str")
    if p.themes:
        theirs = given.matches(unit(vectors + centres[number]), said, p)  # So a theme tends to move whole.
        theme, said["verdict"] = theirs.fillna(theme), said["verdict"] & theirs.isna()
    if theme.isna().any():
        theme = theme.fillna(said["number"].map(naming.names(said[theme.isna()], centres, p)))
    return said.assign(theme=theme)[["theme", "clause", "nearness", "verdict"]]
