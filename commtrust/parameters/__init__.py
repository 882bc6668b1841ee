"""Every parameter, declared once, with the step that first uses it. A method is a preset of them."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError, ValidationInfo, field_validator, model_validator

from commtrust.errors import InputError
from commtrust.parameters.kinds import COMMAS, Domain, Examples, File, Parser, Step, Themes, by_name

Pattern = Literal["amod", "advmod", "nsubj", "comp", "conjunct", "predicate", "verb", "noun", "phrase", "implied"]
PATTERNS = get_args(Pattern)
OWN_STEPS = ("rate", "cluster", "score")

# All that differs between the two methods: (as published, ours).
DIFFERENCES: dict[str, tuple[Any, Any]] = {
    "skip_non_opinions": (False, True),
    "discount_repeats": (False, True),
    "count_ratings": (False, True),
    "patterns": (PATTERNS[:4], PATTERNS),
    "negation": ("relation", "scope"),
    "polarity": ("sentiwordnet", "learned"),
    "K": (7, None),
    "per_seller": (True, False),
    "min_support": (0.001, 0.0),
    "graded": (False, True),
    "votes": ("expression", "comment"),
    "prior": ("neutral", "market"),
}
PRESETS = {
    "paper": {name: published for name, (published, _) in DIFFERENCES.items()},
    "extended": {name: ours for name, (_, ours) in DIFFERENCES.items()},
}


def _declare(step: int, default: Any, description: str, **limits: Any) -> Any:
    return Field(default, description=description, json_schema_extra={"step": step}, **limits)


class Parameters(BaseModel):
    """Those named in `PRESETS` take the method's value when they are left out or None."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)

    method: Literal["extended", "paper"] = _declare(1, "extended", "The preset: ours, or the method as published.")
    language: Literal["auto", "en", "hi"] = _declare(1, "auto", "The comments' language. auto: each comment's own.")
    seller_column: str | None = _declare(1, None, "The sellers' column, if its header is not recognised.")
    comment_column: str | tuple[str, ...] | None = _declare(
        1, None, "The comments' column, or several to join, such as a title and a text."
    )
    rating_column: str | None = _declare(1, None, "The ratings' column, if not recognised, or 'none' to read none.")
    date_column: str | None = _declare(1, None, "The dates' column, if not recognised, or 'none' to read none.")
    buyer_column: str | None = _declare(1, None, "The buyers' column, if its header is not recognised.")
    day_first: bool | None = _declare(1, None, "Whether 03/04/2024 is 3 April, where the column cannot tell.")
    sheet: str | None = _declare(1, None, "The sheet to read, in a workbook with several.")
    skip_non_opinions: bool = _declare(1, None, "Leave out automatic feedback and feedback left for a buyer.")
    discount_repeats: bool = _declare(1, None, "Count one buyer's many comments, or copies of a text, as about one.")
    count_ratings: bool = _declare(1, None, "Count a rating that comes with no readable opinion.")
    expressions: File | None = _declare(1, None, "Another extractor's table of row, modifier, head and rating.")
    spelling: bool = _declare(1, True, "Correct misspellings before parsing.")

    parser: Parser = _declare(
        2, "bundled", "Our small Stanza models, Stanford's full ones (a download), or a Stanza model folder."
    )
    workers: int | None = _declare(2, None, "Local processes. None: as many as the work and the cores repay.", ge=1)
    scheduler: str | None = _declare(2, None, "A Dask scheduler's address, to parse and rate on a cluster.")
    device: Literal["cpu", "cuda"] = _declare(2, "cpu", "Where Stanford's models run. The bundled ones use the CPU.")
    patterns: Annotated[tuple[Pattern, ...], COMMAS] = _declare(
        2, None, "The patterns that find expressions; the first four are Table 2.", min_length=1
    )
    negation: Literal["relation", "scope"] = _declare(2, None, "A negator's reach: its own word, or its clause.")
    polarity: Literal["sentiwordnet", "learned"] = _declare(2, None, "What rates an expression.")
    senses: Literal["mean", "first"] = _declare(2, "mean", "How SentiWordNet's senses of a word are combined.")
    neutral_band: float = _declare(2, 0.0, "SentiWordNet scores this close to 0 are neutral.", ge=0, lt=1)
    graded: bool = _declare(2, None, "Tell faint praise from warm, and a niggle from a serious complaint.")
    lexicon: File | None = _declare(2, None, "Your own ratings: a table of modifier, rating and, optionally, head.")
    rate: Step = _declare(2, None, "Your own function that rates each opinion from -1 to 1.")

    domain: Domain = _declare(
        3, "marketplace", "The dimensions and their words: marketplace, hotel, restaurant, stay, a YAML file or a dict."
    )
    examples: Examples = _declare(
        3, None, "A table of a few comments with their labels, such as 'food+ service-', to improve the domain."
    )
    K: int | None = _declare(3, None, "Discover this many dimensions instead of using the domain's.", ge=1, le=200)
    per_seller: bool = _declare(3, None, "Fit Lexical-LDA to each seller alone, when it discovers K dimensions.")
    cannot_link: float = _declare(3, 0.5, "The strength of the cannot-link factor in Eq. 5.", ge=0, le=1)
    alpha: float = _declare(3, 0.1, "The Dirichlet prior on a modifier's dimensions.", gt=0)
    beta: float = _declare(3, 0.01, "The Dirichlet prior on a dimension's heads.", gt=0)
    iterations: int = _declare(3, 1000, "Gibbs sweeps.", ge=1, le=100_000)
    seed: int = _declare(3, 0, "The random seed, for the sampler and the survey.", ge=0, lt=2**32)
    cluster: Step = _declare(3, None, "Your own function that names each opinion's dimension.")

    min_support: float = _declare(4, None, "Weights count heads in at least this share of comments.", ge=0, le=1)
    votes: Literal["expression", "comment"] = _declare(4, None, "What has one vote: each expression, or each comment.")
    prior: Literal["neutral", "market"] = _declare(4, None, "Eq. 3's prior: 0.5, or fitted to the sellers.")
    m: float | None = _declare(4, None, "Eq. 3's pseudo-count. None: 6, or fitted with the market's prior.", gt=0)
    half_life: float | None = _declare(4, None, "Days in which a vote fades to half. None: votes never fade.", gt=0)
    level: float = _declare(4, 0.9, "The probability inside a credible interval.", gt=0, lt=1)
    score: Step = _declare(4, None, "Your own function that turns the votes into each seller's trust.")
    themes: Themes = _declare(4, None, "Your own themes, each with example phrases: a YAML file or a dict.")

    judgements: File | None = _declare(5, None, "A file of answers to the survey, or a folder of them.")
    survey_sellers: Annotated[tuple[str, ...], COMMAS] | None = _declare(
        5, None, "The sellers in the survey. None: all, or a sample of ten.", min_length=2, max_length=10
    )
    survey_shows: Literal["summaries", "comments"] = _declare(
        5, "summaries", "What judges read: Fig. 4's summaries, or a random sample of comments."
    )
    survey_parts: int = _declare(5, 1, "Split the pairs evenly into this many parts, one for each judge.", ge=1, le=45)

    normalise: bool = _declare(10, True, "Criteria weights are shares that sum to 1. False: Eq. 3 as printed.")
    clusters: Literal["matching", "lda"] = _declare(10, "matching", "What gives a modifier its criterion.")

    @field_validator("*", mode="before")
    @classmethod
    def _refuse_yes_and_no(cls, value: Any, info: ValidationInfo) -> Any:
        """YAML reads `K: yes` as True, which would pass for 1."""
        if isinstance(value, bool) and cls.model_fields[str(info.field_name)].annotation not in (bool, bool | None):
            raise ValueError("should not be true or false")
        return value

    @model_validator(mode="before")
    @classmethod
    def _fill_from_preset(cls, given: dict[str, Any]) -> dict[str, Any]:
        given = {name: value for name, value in given.items() if value is not None or name not in cls.model_fields}
        return PRESETS.get(str(given.get("method")), PRESETS["extended"]) | given

    def __getstate__(self) -> dict[str, Any]:
        """Workers call no step of the user's, which may hold a whole model, so they are sent only its name."""
        functions = {name: by_name(value) for name, value in self if callable(value)}
        return super().__getstate__() | {"__dict__": self.__dict__ | functions}

    @classmethod
    def of(cls, /, **given: Any) -> "Parameters":
        """Validate, and turn the first problem into one line that names the parameter."""
        check_names(given, cls.model_fields)
        try:
            return cls(**given)
        except ValidationError as error:
            problem = error.errors()[0]
        name = str(problem["loc"][0])
        reason = problem["msg"].removeprefix("Value error, ").removeprefix("Input ")
        shown = "(a table)" if hasattr(given[name], "columns") else repr(given[name])
        raise InputError(f"Bad parameter {name}={shown}: {reason.rstrip('.')}.")


def of_step(number: int) -> list[str]:
    """The parameters that the notebook of this number is the first to use."""
    return [name for name, field in Parameters.model_fields.items() if field.json_schema_extra == {"step": number}]


def from_text(given: Mapping[str, Any]) -> dict[str, Any]:
    """Parameters as typed on a command line or in YAML, where None is a word."""
    return {name: None if value in ("None", "null", "~") else value for name, value in given.items()}


def check_names(given: Iterable[str], taken: Iterable[str]) -> None:
    """Refuse a parameter that would be ignored."""
    known = {name.lower(): name for name in taken}
    for name in sorted(set(given) - set(known.values())):
        if name in Parameters.model_fields or not known:
            raise InputError(
                f"The parameter {name!r} has no effect here. These do: {', '.join(known.values()) or 'none'}."
            )
        nearest = known[get_close_matches(name.lower(), known, n=1, cutoff=0)[0]]
        raise InputError(f"Unknown parameter {name!r}. Did you mean {nearest!r}?")
