"""Lexical-LDA's Gibbs sampler, as the paper prints it: Eq. 4 and Eq. 5, with every count made afresh.

It is for reading, and for a few dozen expressions. `fast_sampler` makes the same draws, as a test checks.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple


class Expression(NamedTuple):
    modifier: str
    head: str
    topic: int  # from 1 to K


class Model(NamedTuple):
    """What stays fixed while the sampler runs."""

    K: int  # topics
    V: int  # distinct heads
    cannot_link: Collection[set[str]] = ()  # pairs of heads
    strength: float = 0.5  # of the cannot-link factor
    alpha: float = 0.1
    beta: float = 0.01


def equation_4(k: int, modifier: str, head: str, others: Sequence[Expression], model: Model) -> float:
    """Plain LDA: how much topic k uses this head, times how much this modifier uses topic k."""
    n_k = sum(other.topic == k for other in others)
    n_tk = sum(other.topic == k and other.head == head for other in others)
    n_m = sum(other.modifier == modifier for other in others)
    n_mk = sum(other.topic == k and other.modifier == modifier for other in others)
    head_fit = (n_tk + model.beta) / (n_k + model.V * model.beta)
    modifier_fit = (n_mk + model.alpha) / (n_m + model.K * model.alpha)
    return head_fit * modifier_fit


def f(k: int, modifier: str, head: str, others: Sequence[Expression], model: Model) -> float:
    """From -1 if all the rivals are in topic k, to 1 if none is. A rival has this modifier and a cannot-link head."""
    rivals = [other for other in others if other.modifier == modifier and {head, other.head} in model.cannot_link]
    inside = sum(rival.topic == k for rival in rivals)
    outside = len(rivals) - inside
    return (outside - inside) / len(rivals) if rivals else 0


def equation_5(modifier: str, head: str, others: Sequence[Expression], model: Model) -> dict[int, float]:
    """The probability of each topic for one expression, given the topics of all the others."""
    weights = {}
    for k in range(1, model.K + 1):
        cannot_link_factor = 1 + model.strength * f(k, modifier, head, others, model)
        weights[k] = cannot_link_factor * equation_4(k, modifier, head, others, model)
    return {k: weight / sum(weights.values()) for k, weight in weights.items()}


def draw(weights: Mapping[int, float], current: int, uniform: float) -> int:
    """The topic on which a number from 0 to 1 falls, with the weights laid end to end, the current topic's first."""
    left = uniform * sum(weights.values())
    for k in [current, *(k for k in weights if k != current)]:
        left -= weights[k]
        if left < 0:
            return k
    return current


def sweep(
    expressions: Sequence[Expression],
    model: Model,
    uniforms: Sequence[float],
    priors: Sequence[Sequence[float]] | None = None,
) -> list[Expression]:
    """Draw a new topic for each expression in turn. Each has a random number, and may have a prior over the topics."""
    expressions = list(expressions)
    for i, (modifier, head, topic) in enumerate(expressions):
        others = expressions[:i] + expressions[i + 1 :]
        weights = equation_5(modifier, head, others, model)
        if priors is not None:
            weights = {k: prior * weights[k] for k, prior in enumerate(priors[i], start=1)}
        expressions[i] = Expression(modifier, head, draw(weights, topic, uniforms[i]))
    return expressions
