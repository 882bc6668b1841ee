"""Some settings switch others off. Whoever changed one of those is told."""

import warnings
from collections.abc import Iterable

from commtrust.parameters import Parameters

EXTRACTION = ["spelling", "parser", "device", "patterns", "negation", "polarity", "senses", "neutral_band", "lexicon"]
SAMPLING = ["examples", "K", "per_seller", "cannot_link", "alpha", "beta", "iterations"]
SURVEY = ["survey_sellers", "survey_shows", "survey_parts"]  # A result keeps these for `pages.write_survey`.


def check(p: Parameters) -> None:
    """Warn of each setting that differs from the method's default, and that cannot affect this analysis."""
    if p.cluster:
        warn(p, SAMPLING, "your own cluster gives the dimensions")
    elif p.method == "paper":
        warn(p, ["domain", "examples"], "method='paper' discovers unnamed dimensions; the default method names them")
    elif p.K:
        warn(p, ["domain", "examples"], f"K={p.K} discovers the dimensions instead")
    if not p.K and not p.cluster:
        warn(p, ["per_seller"], "named dimensions are the same for every seller; set K to discover each seller's own")
    warn(p, ["normalise", "clusters"], "it belongs to criteria_reputation")
    if p.expressions:
        warn(p, EXTRACTION, "the expressions are already found and rated")
        return
    if p.polarity == "learned":
        warn(p, ["senses", "neutral_band"], "it needs polarity='sentiwordnet'")
    elif p.graded and not p.rate:
        warn(p, ["graded"], "it needs polarity='learned'")
    if p.parser == "bundled":
        warn(p, ["device"], "the bundled models run on the CPU")


def check_outside_a_run(p: Parameters) -> None:
    """The same, where no notebook follows the scoring."""
    check(p)
    warn(p, ["judgements"], "only `commtrust run` reads them; in Python, call study.compare(result, judgements)")


def warn(p: Parameters, names: Iterable[str], reason: str) -> None:
    """Notebooks and stored runs pass every parameter, so one that is left at its default was not asked for."""
    default = Parameters.of(method=p.method)
    for name in names:
        if getattr(p, name) != getattr(default, name):
            warnings.warn(f"The setting {name!r} has no effect here: {reason}.", stacklevel=1)
