"""Match each expression, in its context, to the names and words of a domain's dimensions."""

import numpy as np
import pandas as pd
from scipy.special import logsumexp

from commtrust import ratings
from commtrust.dimensions import meanings
from commtrust.domains import Words

TEMPERATURE = 0.08  # The rating model was trained so that cosines over this are log odds.
HIT = {"modifier": 3.0, "head": 2.0}  # Log odds for being one of a dimension's words.


def subjects(rated: pd.DataFrame) -> np.ndarray:
    """What each expression is about. Where the model gave no vector, its words must tell."""
    in_context, head = ratings.vectors(rated), meanings.of(rated["head"])
    out_of_context = meanings.unit(head + meanings.of(rated["modifier"]) / 2)
    return meanings.unit(np.where(in_context.any(axis=1, keepdims=True), in_context + 0.2 * head, out_of_context))


def log_odds(rated: pd.DataFrame, domain: Words) -> np.ndarray:
    """Expressions by dimensions."""
    about, columns = subjects(rated), []
    stems = {role: rated[role].astype("category").map(meanings.stem_of) for role in HIT}
    for name, words in domain.items():
        keys = list({meanings.stem_of(word): word for word in [name, *words]}.items())
        odds = logsumexp(about @ meanings.of([word for _, word in keys]).T / TEMPERATURE, axis=1)
        for role, weight in HIT.items():
            odds += weight * stems[role].isin([stem for stem, _ in keys]).to_numpy()
        columns.append(odds)
    return np.column_stack(columns)
