"""The second paper's reputation system: Detailed Seller Ratings, weighted by what the reviews talk about."""

import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import ndtri

from commtrust import dimensions, display, languages, parsing, preprocessing, reading
from commtrust.errors import InputError
from commtrust.languages.hi.grammar import stem
from commtrust.parameters import Parameters, check_names
from commtrust.preprocessing.tokens import is_emoji
from commtrust.reading import Source
from commtrust.trust import dimension_trust, overall_trust, ranked

CRITERIA = ["item", "communication", "shipping", "cost"]
C = len(CRITERIA)  # The paper's c, which is also Eq. 2's pseudo-count.
PARAMETERS = """method language seller_column comment_column rating_column date_column buyer_column day_first sheet
    skip_non_opinions spelling parser workers scheduler device cannot_link alpha beta iterations seed level normalise
    clusters"""
# eBay's labels differ from site to site. The first criterion whose pattern is in a label is the one it names.
LABELS = {
    "cost": "cost|charge",
    "item": "^item$|descri",
    "communication": "communication",
    "shipping": r"^(?:shipping|postage|delivery|dispatch)[\W_]*(?:time|speed|$)",
}


@dataclass(frozen=True, eq=False)
class Reputation:
    """`clusters` holds the words behind the weights, and `comments` what became of each input row."""

    comments: pd.DataFrame
    clusters: pd.DataFrame
    profiles: pd.DataFrame
    ranking: pd.DataFrame
    parameters: Parameters

    def __repr__(self) -> str:
        return self.ranking.head(20).round(3).to_string(index=False)

    def _repr_html_(self) -> str:
        return display.inert(self.ranking.head(20).round(3).to_html(index=False, border=0))


def criteria_reputation(
    comments: Source, dsr: Source | None = None, language: str = "auto", **parameters: Any
) -> Reputation:
    """Rank sellers from their reviews and their Detailed Seller Ratings (seller, criterion, stars, count).

    Without `dsr`, a review's own stars count for the criteria that it mentions. That is our extension of the paper.
    """
    return reputation(*read_inputs(comments, dsr, {"language": language, **parameters}))


def reputation(comments: pd.DataFrame, ratings: pd.DataFrame | None, p: Parameters) -> Reputation:
    sentences = preprocessing.split_sentences(comments, p)
    words = tagged_words(parsing.parse(sentences, p))
    clusters = cluster(words, comments, p)
    if ratings is None:
        ratings = ratings_from_reviews(clusters, comments)
    profiles, ranking = score(clusters, ratings, comments, p)
    return Reputation(comments, clusters, profiles, ranking, p)


def read_inputs(
    comments: Source, dsr: Source | None, given: dict[str, Any]
) -> tuple[pd.DataFrame, pd.DataFrame | None, Parameters]:
    """The comments, the Detailed Seller Ratings if there are any, and the parameters, checked."""
    check_names(given, PARAMETERS.split() + (["discount_repeats"] if dsr is None else []))
    p = Parameters.of(**given)
    read = preprocessing.screen(reading.read_comments(comments, p), p)
    ratings = None if dsr is None else read_dsr(dsr, read["seller"].unique().tolist())
    used = read[read["status"] == "used"]
    if ratings is None and used["rating"].isna().all():
        raise InputError("The reviews have no stars. Give Detailed Seller Ratings too, or set rating_column.")
    if ratings is not None and len(used) and not used["seller"].isin(ratings["seller"]).any():
        raise InputError(f"No seller in the comments, such as {used['seller'].iloc[0]!r}, has Detailed Seller Ratings.")
    if ratings is not None:
        unrated, unreviewed = set(used["seller"]) - set(ratings["seller"]), set(ratings["seller"]) - set(read["seller"])
        if unrated and unreviewed:
            counts = f"Sellers with only reviews: {len(unrated):,}; with only ratings: {len(unreviewed):,}"
            warnings.warn(f"{counts}, such as {min(unrated)!r} and {min(unreviewed)!r}: check the names.", stacklevel=1)
    return read, ratings, p


def read_dsr(source: Source, reviewed: Sequence[str] = ()) -> pd.DataFrame:
    """Checked ratings. A row with no stars, or a count of 0, is a missing criterion, and is left out."""
    text = reading.read_table(source, ["seller", "criterion", "stars", "count"])
    table = pd.DataFrame(
        {"seller": _as_reviewed(text["seller"], reviewed), "criterion": _criteria_named(text["criterion"])}
    )
    table["stars"] = pd.to_numeric(text["stars"].str.replace(",", "."), errors="coerce").astype(float)
    table["count"] = np.fromiter(map(_count, text["count"].tolist(), text["stars"].tolist()), float)
    given = (text["stars"] != "") & (table["count"] != 0)
    for column, bad, rule in (
        ("seller", table["seller"] == "", "should be a name"),
        ("criterion", ~table["criterion"].isin(CRITERIA), f"should be one of {', '.join(CRITERIA)}"),
        ("stars", ~table["stars"].between(1, 5), "should be from 1 to 5"),
        ("count", table["count"].isna(), "should be a whole number, 0 or more, of at most 12 digits"),
        ("criterion", table[given].duplicated(["seller", "criterion"]), "appears twice for this seller"),
    ):
        for row in text.index[given & bad][:1]:
            where = f"Detailed Seller Ratings, row {row} (counting data rows from 0), seller {text['seller'][row]!r}"
            raise InputError(f"{where}: {column} {text[column][row]!r} {rule}.")
    return table[given].astype({"count": int})


def _as_reviewed(names: pd.Series, reviewed: Sequence[str]) -> pd.Series:
    """ALDER is the reviews' Alder, unless they have an ALDER too."""
    spellings: dict[str, str] = {}
    for name in [*reviewed, *names]:
        spellings.setdefault(name.casefold(), name)
    return names.where(names.isin(reviewed), names.map(lambda name: spellings[name.casefold()])).astype("str")


def _criteria_named(labels: pd.Series) -> pd.Series:
    found = [labels.str.contains(pattern, case=False) for pattern in LABELS.values()]
    return pd.Series(np.select(found, list(LABELS), ""), labels.index, dtype="str")


def _count(written: str, stars: str) -> float:
    """1200, 1200.0, 1,200, 1 200, India's 1,20,000, and 1.200 unless the stars show that a point is decimal."""
    mark = "[ ,']" if "." in stars else "[ ,'.]"
    found = re.fullmatch(rf"(\d{{1,12}}|[1-9]\d?\d?(?:{mark}\d\d\d?){{0,2}}{mark}\d\d\d)(?:[.,]00?)?", written)
    return float(re.sub(r"\D", "", found[1])) if found else np.nan


def ratings_from_reviews(clusters: pd.DataFrame, comments: pd.DataFrame) -> pd.DataFrame:
    """Ratings like `read_dsr`'s, from the stars of the reviews that mention each criterion. Repeats count for less."""
    reviews = comments[["row", "weight"]].assign(stars=reading.stars(comments)).dropna()
    mentions = clusters[["row", "seller", "criterion"]].drop_duplicates().merge(reviews)
    mentions["weighted"] = mentions["stars"] * mentions["weight"]
    sums = mentions.groupby(["seller", "criterion"])[["weighted", "weight"]].sum().round(9)
    return pd.DataFrame({"stars": sums["weighted"] / sums["weight"], "count": sums["weight"]}).reset_index()


def criterion_rating(stars: ArrayLike, count: ArrayLike) -> Any:
    """Eq. 2. A mean of s stars from n buyers counts as n * s / 5 positive ratings."""
    positive = np.multiply(count, stars) / 5
    return dimension_trust(positive, np.subtract(count, positive), m=C)


def criteria_words() -> pd.Series:
    """The criterion of each criteria word, by its stem. One review can hold words of both languages."""
    files = [languages.folder(language) / "criteria.tsv" for language in languages.CODES]
    table = pd.concat(pd.read_csv(file, sep="\t", comment="#", encoding="utf-8") for file in files)
    return table.groupby(table["word"].map(stem).to_numpy())["criterion"].first()


def tagged_words(parses: pd.DataFrame) -> pd.DataFrame:
    """A row for each word: its comment's row, its sentence, and its form, stem and tag."""
    forms, tags = (parses[name].str.split(" ").to_numpy() for name in ("forms", "tags"))
    table = pd.DataFrame({"row": parses["row"].to_numpy(), "word": forms, "tag": tags}).explode(["word", "tag"])
    word = table["word"].astype("str").str.lower()
    stems = word.map({form: stem(form) for form in word.unique()})
    return table.assign(word=word, stem=stems).rename_axis("sentence").reset_index()


def cluster(words: pd.DataFrame, comments: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """The cluster words: each criteria word, and the adjective or adverb on either side of it.

    With `clusters="lda"`, other nouns join too, with their modifiers, wherever Lexical-LDA puts them.
    """
    emoji = [word for word in words["word"].unique() if is_emoji(word)]
    words = words[~words["word"].isin(emoji)].reset_index(drop=True)
    topic = words["stem"].map(criteria_words().map(CRITERIA.index)).to_numpy(float)
    matched = np.flatnonzero(~np.isnan(topic))
    heads = np.union1d(matched, np.flatnonzero(words["tag"] == "NOUN")) if p.clusters == "lda" else matched
    modifies = words["tag"].isin(["ADJ", "ADV"]) & np.isnan(topic)
    head, modifier = np.tile(heads, 2), np.concatenate([heads - 1, heads + 1])
    beside = words["sentence"].where(modifies).reindex(modifier).to_numpy() == words["sentence"].to_numpy()[head]
    head, modifier = head[beside], modifier[beside]

    placed = topic[head]
    if p.clusters == "lda":
        placed = _placed_by_lda(words, modifier, head, placed, p)
    found = words.iloc[np.concatenate([matched, head, modifier])].assign(
        criterion=pd.array(CRITERIA, "str")[np.concatenate([topic[matched], placed, placed]).astype(int)]
    )
    found = found.sort_index(kind="stable").drop_duplicates(["row", "criterion", "stem"])
    return found.merge(comments[["row", "seller"]])[["row", "seller", "criterion", "word", "stem"]]


def _placed_by_lda(
    words: pd.DataFrame, modifier: np.ndarray, head: np.ndarray, matched: np.ndarray, p: Parameters
) -> np.ndarray:
    """A criterion for each pair. One whose head is a criteria word stays where it was matched."""
    row, stems = words["row"].to_numpy(), words["stem"].array
    pairs = pd.DataFrame({"row": row[head], "modifier": stems[modifier], "head": stems[head], "negated": False})
    if pairs.empty:
        return matched
    prior = np.isnan(matched)[:, None] | (matched[:, None] == np.arange(C))
    return dimensions.fit(pairs, words["row"].nunique(), p, prior).expression_topics()


def weight_terms(clusters: pd.DataFrame) -> pd.DataFrame:
    """Eq. 3's terms. Over a word's reviews, `other` (the paper's n) and `own` (its m) count words by criterion."""

    def alongside(*same: str) -> pd.Series:
        return clusters.groupby(["row", *same])["row"].transform("size")

    own = alongside("criterion") - 1
    counted = clusters.assign(other=alongside() - alongside("stem") - own, own=own)
    terms = counted.groupby(["seller", "criterion", "stem"]).agg({"word": "min", "other": "sum", "own": "sum"})
    return terms.assign(term=(terms["other"] - terms["own"]) / (terms["other"] + terms["own"]).clip(lower=1))


def score(
    clusters: pd.DataFrame, ratings: pd.DataFrame, comments: pd.DataFrame, p: Parameters
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The profiles and the ranking, for every seller in either table."""
    sellers = pd.Index(pd.concat([comments["seller"], ratings["seller"]]).unique()).drop("", errors="ignore")
    cells = pd.MultiIndex.from_product([sellers.sort_values(), CRITERIA], names=["seller", "dimension"])
    profiles = ratings.set_index(["seller", "criterion"]).reindex(cells)
    profiles["count"] = profiles["count"].fillna(0).astype(ratings["count"].dtype)
    terms = weight_terms(clusters).groupby(["seller", "criterion"])["term"].agg(["sum", "size"])
    terms = terms.reindex(cells, fill_value=0)
    stars, count, total, size = (
        column.to_numpy(float).reshape(-1, C)
        for column in (profiles["stars"].fillna(0), profiles["count"], terms["sum"].round(9), terms["size"])
    )

    trust, words = criterion_rating(stars, count), size.sum(axis=1, keepdims=True)
    weight = np.where(words > 0, total / words.clip(min=1), 1 / C)
    if p.normalise:
        # A criterion with no ratings has only Eq. 2's prior of 0.5, so the rated ones share the weight.
        rated = (count > 0) | ~count.any(axis=1, keepdims=True)
        weight = weight.clip(min=0) * rated
        weight = np.where(weight.any(axis=1, keepdims=True), weight, rated)
        weight /= weight.sum(axis=1, keepdims=True)
    profiles = profiles.assign(words=terms["size"], trust=trust.ravel(), weight=weight.ravel(), method="criteria")

    overall = overall_trust(trust, weight).round(12)
    margin = ndtri((1 + p.level) / 2) * np.sqrt(overall_trust(trust * (1 - trust) / (count + C + 1), weight**2))
    limits = (0, 1) if p.normalise else (-np.inf, np.inf)
    used = comments.loc[comments["status"] == "used", "seller"]
    ranking = pd.DataFrame(index=cells.unique("seller")).assign(
        trust=overall,
        lower=(overall - margin).clip(*limits),
        upper=(overall + margin).clip(*limits),
        positive_percent=100 * _positive_share(comments),
        stars=profiles["stars"].groupby("seller").mean().round(12),
        comments=used.value_counts().reindex(cells.unique("seller"), fill_value=0),
        evidence=count.any(axis=1),
        method="criteria",
    )
    return profiles.reset_index(), ranked(ranking.reset_index(), ["seller", "rank", *ranking.columns])


def _positive_share(comments: pd.DataFrame) -> pd.Series:
    """Of each seller's ratings that take a side. Four or five stars are positive, and one or two negative."""
    stars = reading.stars(comments)
    sided = stars.notna() & (stars != 3) & ~comments["status"].isin(reading.NOT_FEEDBACK)
    return (stars[sided] > 3).groupby(comments.loc[sided, "seller"]).mean()
