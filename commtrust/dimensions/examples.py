"""A few labelled comments correct the matching, where a domain's words do not say all that its owner means."""

import numpy as np
import pandas as pd
from scipy.special import softmax

from commtrust import domains, opinions, reading
from commtrust.dimensions import matching, meanings
from commtrust.errors import InputError
from commtrust.parameters import Parameters

CAUTION = 1.0  # How firmly the corrections are held near zero.
MISLABELLED = 0.02  # So that one opinion which the labels overlook cannot drag the rest.


def read(source: reading.Source, names: list[str], optional: tuple[str, ...] = ()) -> pd.DataFrame:
    """A table of `comment` and `labels`, such as "item+ delivery-". Its `labels` become lists."""
    table = reading.read_table(source, ["comment", "labels"], optional)
    text = table["labels"].str.replace("−", "-")
    # A label ends at its sign, since a dimension's name may hold spaces and hyphens.
    table["labels"] = text.str.findall(r"[^\s,;].*?(?:[+-](?=[\s,;]|$)|$)")
    labels = table["labels"].explode().dropna()
    if labels.empty:
        raise InputError(f"No comment in the sample has a label, such as '{names[0]}+'.")
    for row, label in labels[~labels.isin([name + sign for name in [*names, domains.OTHER] for sign in "+-"])].items():
        where = f"Row {row} of the sample (counting data rows from 0)"
        raise InputError(f"{where} has the label {label!r}: it should be one of {', '.join(names)}, then + or -.")
    return table


def given(p: Parameters) -> pd.DataFrame:
    """The comments of the `examples` parameter."""
    source = p.examples if isinstance(p.examples, str) else pd.DataFrame(p.examples, columns=["comment", "labels"])
    return read(source, list(domains.dimension_words(p)))


def corrections(matcher: matching.Matcher, domain: domains.Words, p: Parameters) -> np.ndarray:
    """Weights that turn `features` into log odds, to be added to the matching's."""
    examples = given(p)
    comments = opinions.as_comments(examples["comment"])
    rated = opinions.rate_comments(comments, p.model_copy(update={"rate": None}))
    rated = rated[rated["rating"] != 0]
    signs, labels = rated["rating"].map({1: "+", -1: "-"}), examples["labels"].iloc[rated["row"]]
    names = matching.with_other(domain)
    allowed = [[name + sign in own for name in names] for sign, own in zip(signs, labels, strict=True)]
    if not np.any(allowed):
        raise InputError("The examples teach nothing: no opinion found in them has the sign of one of their labels.")
    log_odds = matcher.log_odds(meanings.of_expressions(rated), matcher.clues(rated, comments))
    return fit(features(rated), log_odds, np.array(allowed))


def features(rated: pd.DataFrame) -> np.ndarray:
    """An expression's subject, its two words' meanings, and a constant, which learns how common each dimension is."""
    head, modifier = meanings.of(rated["head"]), meanings.of(rated["modifier"])
    return np.hstack([meanings.of_expressions(rated), head, modifier / 2, np.full((len(rated), 1), 0.5, np.float32)])


def fit(features: np.ndarray, log_odds: np.ndarray, allowed: np.ndarray) -> np.ndarray:
    """Logistic regression. Labels are of whole comments, so an expression may take any that has its sign."""
    from scipy.optimize import minimize

    labelled = allowed.any(axis=1)
    features, log_odds, allowed = features[labelled].astype(float), log_odds[labelled], allowed[labelled]
    shape = features.shape[1], log_odds.shape[1]
    caution = np.full(shape, CAUTION).ravel()
    caution[-1] /= 20  # The constant of "other" moves freely: names that say nothing leave everything there.

    def surprise(flat: np.ndarray, mislabelled: float) -> tuple[float, np.ndarray]:
        probability = softmax(log_odds + features @ flat.reshape(shape), axis=1)
        right = (probability * allowed).sum(axis=1, keepdims=True)
        slope = features.T @ (probability * (right - allowed) / (right + mislabelled))
        return -np.log(right + mislabelled).sum() + caution * flat @ flat / 2, slope.ravel() + caution * flat

    weights = np.zeros(shape).ravel()
    for mislabelled in (1e-9, MISLABELLED):  # Every label is believed at first, however much the matching disagrees.
        weights = minimize(surprise, weights, (mislabelled,), jac=True, method="L-BFGS-B").x
    return weights.reshape(shape)
