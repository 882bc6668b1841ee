"""Start from another extractor's expressions, in place of our parsing, patterns and ratings."""

import re
import warnings
from itertools import product

import numpy as np
import pandas as pd

from commtrust import domains, own_steps, preprocessing, ratings, reading
from commtrust.errors import InputError
from commtrust.expressions import IMPLIED
from commtrust.parameters import Parameters, settings

REQUIRED = ["row", "modifier", "head", "rating"]
WORDS = ["modifier", "head", "negator"]
OFFSETS = [f"{word}_{edge}" for word in WORDS for edge in ("at", "end")]
OPTIONAL = [*OFFSETS, "dimension", "negated", "warmth", "phrase", "pattern"]
RATINGS = {"positive": 1, "pos": 1, "+": 1, "neutral": 0, "neu": 0, "negative": -1, "neg": -1, "-": -1}
TRUTHS = {"true": 1, "false": 0, "": 0}
UNWRITTEN = ["NULL", IMPLIED]  # How extractors mark a word that the buyer left unsaid.

Span = tuple[int | None, int | None]


def rated_expressions(source: reading.Source, comments: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """A table of row, modifier, head and rating, checked, and completed to what our own rating step gives."""
    table = reading.read_table(source, REQUIRED, OPTIONAL).rename_axis(None).apply(lambda column: column.str.strip())
    if table.empty:
        raise InputError(f"The table of expressions is empty: it needs a row for each, with {', '.join(REQUIRED)}.")
    by_row = comments.set_index("row")
    row = _numbers(table["row"])
    _refuse(table["row"], ~row.isin(by_row.index), f"a comment's position, from 0 to {len(comments) - 1:,}")
    rating = _numbers(table["rating"], RATINGS)
    _refuse(table["rating"], ~rating.isin([1, 0, -1]), "1 for praise, -1 for a complaint or 0 for neither")
    negated = _numbers(table["negated"], TRUTHS)
    _refuse(table["negated"], ~negated.isin([1, 0]), "true or false")
    _refuse(table["modifier"], table["modifier"] == "", f"the opinion's words, or {IMPLIED} if there are none")

    words = table[["modifier", "head"]].replace([*UNWRITTEN, ""], IMPLIED).apply(lambda column: column.str.lower())
    rated = words.assign(row=row.astype(int), rating=rating.astype(int), negated=negated == 1)
    rated = rated.join(_offsets(table, words, by_row["comment"][rated["row"]].set_axis(table.index)))
    rated["warmth"] = _warmth(table["warmth"], rated["rating"], p)
    rated["phrase"] = table["phrase"].mask(table["phrase"] == "", _phrases(rated))
    rated["pattern"] = table["pattern"].replace("", "imported")
    rated["dimension"] = table["dimension"].mask(table["dimension"] == "")

    is_used = (by_row["status"][rated["row"]] == "used").to_numpy()
    if not is_used.all():
        why = ", ".join(by_row["status"][rated["row"][~is_used]].unique())
        warnings.warn(f"{(~is_used).sum():,} expressions are left out with their comments ({why}).", stacklevel=1)
    rated = rated[is_used].sort_values("row", kind="stable", ignore_index=True)
    if rated["dimension"].notna().any():
        _warn_of_unused_settings(rated["dimension"], p)
    needs_vectors = rated["dimension"].isna().any() and p.polarity == "learned"
    rated = rated.assign(vector=_vectors(rated, comments, p) if needs_vectors else b"")
    return own_steps.rate(rated, comments, p) if p.rate else rated


def _numbers(cells: pd.Series, names: dict[str, int] | None = None) -> pd.Series:
    """NaN for a cell that is neither a number nor one of `names`."""
    cells = cells.str.lower().str.replace("−", "-")
    # A comma is decimal, except that a row or an offset written 1,200 is not 1.2.
    cells = cells.str.replace(",", ".") if cells.name in ("rating", "warmth") else cells.str.removesuffix(",0")
    return pd.to_numeric(cells, errors="coerce").astype(float).fillna(cells.map(names or {}).astype(float))


def _refuse(cells: pd.Series, is_bad: pd.Series, wanted: str) -> None:
    for position, cell in cells[is_bad].items():
        where = f"Expression {position} (counting data rows from 0)"
        raise InputError(f"{where} has the {cells.name} {cell!r}: it should be {wanted}.")


def _offsets(table: pd.DataFrame, words: pd.DataFrame, texts: pd.Series) -> pd.DataFrame:
    """The offsets as given. Where an expression has none, its words are looked for in the comment."""
    offsets, length = table[OFFSETS].apply(_numbers), texts.str.len()
    for word in WORDS:
        at, end = f"{word}_at", f"{word}_end"
        if word in words:
            offsets[at] = offsets[at].mask((offsets[at] == -1) & (words[word] == IMPLIED))
            offsets[end] = offsets[end].fillna(offsets[at] + words[word].str.len()).where(offsets[at].notna())
            table = table.assign(**{at: table[at].mask((table[at] == "-1") & (words[word] == IMPLIED), "")})
        is_inside = (offsets[at] >= 0) & (offsets[at] < offsets[end]) & (offsets[end] <= length)
        is_whole = (offsets[[at, end]] % 1 == 0).all(axis=1)
        _refuse(table[at], (table[at] != "") & ~(is_inside & is_whole), f"a character of its comment, before {end}")

    sought = words[offsets["modifier_at"].isna() | (offsets["head_at"].isna() & (words["head"] != IMPLIED))]
    spans = map(_locate, texts[sought.index].tolist(), sought["modifier"].tolist(), sought["head"].tolist())
    found = pd.DataFrame([(*modifier, *head) for modifier, head in spans], sought.index, OFFSETS[:4], dtype=float)
    return offsets.fillna(found).astype("Int64")


def _locate(text: str, modifier: str, head: str) -> tuple[Span, Span]:
    """Where the two stand nearest to each other, as whole words."""

    def places(words: str) -> list[Span]:
        pattern = r"\s*".join(map(re.escape, words.split()))
        found = [] if words == IMPLIED else re.finditer(rf"(?<!\w){pattern}(?!\w)", text, re.IGNORECASE)
        return [match.span() for match in found] or [(None, None)]

    return min(product(places(modifier), places(head)), key=lambda pair: abs((pair[0][0] or 0) - (pair[1][0] or 0)))


def _warmth(cells: pd.Series, rating: pd.Series, p: Parameters) -> pd.Series:
    warmth, plain = _numbers(cells), (rating > 0).astype(float)
    fits = warmth.between(0, 1) & ((warmth - 0.5) * rating >= 0)
    _refuse(cells, (cells != "") & ~fits, "from 0.5 to 1 for praise, and from 0 to 0.5 for a complaint")
    return warmth.fillna(plain) if p.graded else plain


def _phrases(rated: pd.DataFrame) -> pd.Series:
    """The modifier and the head, in the order in which they were written."""
    modifier, head = (rated[word].replace(IMPLIED, "") for word in ("modifier", "head"))
    modifier = modifier.mask(rated["negated"], "not " + modifier)
    head_is_first = (rated["head_at"] < rated["modifier_at"]).fillna(False).astype(bool)
    return (modifier + " " + head).mask(head_is_first, head + " " + modifier).str.strip()


def _warn_of_unused_settings(given: pd.Series, p: Parameters) -> None:
    unused = settings.SAMPLING if given.notna().all() else ["K", "per_seller"]
    settings.warn(p, unused, "the expressions have dimensions of their own")
    if given.notna().all() and set(given).isdisjoint(domains.dimension_words(p)):
        settings.warn(p, ["domain"], "the expressions have dimensions of their own")


def _vectors(rated: pd.DataFrame, comments: pd.DataFrame, p: Parameters) -> np.ndarray:
    """The model's vector for the word of each modifier that is likeliest to hold the opinion."""
    sentences = preprocessing.split_sentences(comments[comments["row"].isin(rated["row"])], p)
    words = ratings.read_words(sentences, p)
    words = words[words["vector"] != b""].assign(opinion=words["praise"] + words["complaint"])
    pairs = rated[["row", "modifier_at", "modifier_end"]].dropna().reset_index().merge(words, on="row")
    inside = pairs[(pairs["at"] < pairs["modifier_end"]) & (pairs["end"] > pairs["modifier_at"])]
    likeliest = inside.sort_values("opinion", kind="stable").groupby("index")["vector"].last()
    return likeliest.reindex(rated.index, fill_value=b"").to_numpy()
