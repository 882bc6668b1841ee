"""The whole pipeline in one call."""

from typing import Any

from commtrust import dimensions, own_steps, preprocessing, ratings, reading, trust
from commtrust.opinions import as_comments, imported, rate_comments, rated_expressions
from commtrust.parameters import Parameters, settings
from commtrust.result import Result

__all__ = ["analyze", "as_comments", "check_files", "from_expressions", "rate_comments", "rated_expressions"]


def analyze(comments: reading.Source, **parameters: Any) -> Result:
    """Rank the sellers in a file, a folder or a table of comments. `Parameters` lists what can be set."""
    p = Parameters.of(**parameters)
    return _pipeline(comments, p.expressions, p)


def from_expressions(comments: reading.Source, expressions: reading.Source, **parameters: Any) -> Result:
    """Rank the sellers by the `expressions` that another extractor found in these comments."""
    return _pipeline(comments, expressions, Parameters.of(**parameters))


def _pipeline(source: reading.Source, given: reading.Source | None, p: Parameters) -> Result:
    # A table is no value for a parameter, but the first steps must know that the expressions are not ours.
    first = p if given is None else p.model_copy(update={"expressions": "given"})
    settings.check_outside_a_run(first)
    check_files(p)
    comments = preprocessing.screen(reading.read_comments(source, p), first)
    rated = rate_comments(comments, p) if given is None else imported.rated_expressions(given, comments, p)
    expressions = dimensions.cluster(rated, comments, p)
    ranking, profiles = trust.score(expressions, comments, p)
    return Result(comments, expressions, profiles, ranking, p)


def check_files(p: Parameters) -> None:
    """Find a fault in the user's domain, examples, lexicon or steps now, and not after the parsing."""
    dimensions.check(p)
    ratings.read_lexicon(p)
    own_steps.check(p)
