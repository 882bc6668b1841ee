"""The second paper's reputation system: Detailed Seller Ratings, weighted by what the reviews talk about."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import ndtri

from commtrust import dimensions, display, languages, parsing, preprocessing, reading
from commtrust.dimensions.chain import Chain
from commtrust.errors import InputError
from commtrust.parameters import Parameters, check_names
from commtrust.reading import Source
from commtrust.trust import dimension_trust, overall_trust, ranked

CRITERIA = ["item", "communication", "shipping", "cost"]
C = len(CRITERIA)  # The paper's c, which is also Eq. 2's pseudo-count.
PARAMETERS = """method language seller_column comment_column rating_column skip_non_opinions spelling parser workers
    scheduler cannot_link alpha beta iterations seed level normalise clusters"""
EBAY_NAMES = {
    "item as described": "item",
    "accurate description": "item",
    "shipping time": "shipping",
    "shipping speed": "shipping",
    "shipping and handling charges": "cost",
    "reasonable shipping cost": "cost",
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


def criteria_reputation(comments: Source, dsr: Source, language: str = "hi", **parameters: Any) -> Reputation:
    """Rank sellers from their reviews and their Detailed Seller Ratings (seller, criterion, stars, count)."""
    read, ratings, p = read_inputs(comments, dsr, {"language": language, **parameters})
    clusters = cluster(tagged_words(parsing.parse(preprocessing.split_sentences(read, p), p), p), read, p)
    return Reputation(read, clusters, *score(clusters, ratings, read, p), p)


def read_inputs(comments: Source, dsr: Source, given: dict[str, Any]) -> tuple[pd.DataFrame, pd.DataFrame, Parameters]:
    """The comments, the ratings and the parameters, checked."""
    check_names(given, PARAMETERS.split())
    p = Parameters.of(**{"language": "hi"} | given)
    ratings = read_dsr(dsr)
    read = preprocessing.screen(reading.read_comments(comments, p), p)
    used = read.loc[read["status"] == "used", "seller"]
    if len(used) and not used.isin(ratings["seller"]).any():
        raise InputError(f"No seller in the comments, such as {used.iloc[0]!r}, has Detailed Seller Ratings.")
    return read, ratings, p


def read_dsr(source: Source) -> pd.DataFrame:
    """Checked ratings. A row with no stars, or a count of 0, is a missing criterion, and is left out."""
    text = reading.read_table(source, ["seller", "criterion", "stars", "count"])
    table = pd.DataFrame({"seller": text["seller"], "criterion": text["criterion"].str.lower().replace(EBAY_NAMES)})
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


def _count(written: str, stars: str) -> float:
    """1200, 1200.0, 1,200, 1 200, India's 1,20,000, and 1.200 unless the stars show that a point is decimal."""
    mark = "[ ,']" if "." in stars else "[ ,'.]"
    found = re.fullmatch(rf"(\d{{1,12}}|[1-9]\d?\d?(?:{mark}\d\d\d?){{0,2}}{mark}\d\d\d)(?:[.,]00?)?", written)
    return float(re.sub(r"\D", "", found[1])) if found else np.nan


def criterion_rating(stars: ArrayLike, count: ArrayLike) -> Any:
    """Eq. 2. A mean of s stars from n buyers counts as n * s / 5 positive ratings."""
    positive = np.multiply(count, stars) / 5
    return dimension_trust(positive, np.subtract(count, positive), m=C)


def criteria_words(language: str) -> pd.Series:
    """The criterion of each criteria word, by its stem."""
    table = pd.read_csv(languages.folder(language) / "criteria.tsv", sep="\t", comment="#", encoding="utf-8")
    return table.set_index(table["word"].map(languages.module(language, "grammar").stem))["criterion"]


def tagged_words(parses: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """A row for each word: its comment's row, its sentence, and its form, stem and tag."""
    words, tags = (parses[name].str.split(" ").to_numpy() for name in ("words", "tags"))
    table = pd.DataFrame({"row": parses["row"].to_numpy(), "word": words, "tag": tags}).explode(["word", "tag"])
    word = table["word"].astype("str").str.lower()
    stem = languages.module(p.language, "grammar").stem
    stems = word.map({form: stem(form) for form in word.unique()})
    return table.assign(word=word, stem=stems).rename_axis("sentence").reset_index()


def cluster(words: pd.DataFrame, comments: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """The cluster words: each criteria word, and the adjective or adverb on either side of it.

    With `clusters="lda"`, other nouns join too, with their modifiers, wherever Lexical-LDA puts them.
    """
    topic = words["stem"].map(criteria_words(p.language).map(CRITERIA.index)).to_numpy(float)
    matched = np.flatnonzero(~np.isnan(topic))
    heads = np.union1d(matched, np.flatnonzero(words["tag"] == "NOUN")) if p.clusters == "lda" else matched
    modifies = words["tag"].isin(["ADJ", "ADV"]) & np.isnan(topic)
    head, modifier = np.tile(heads, 2), np.concatenate([heads - 1, heads + 1])
    beside = words["sentence"].where(modifies).reindex(modifier).to_numpy() == words["sentence"].to_numpy()[head]
    head, modifier = head[beside], modifier[beside]

    placed = topic[head]
    if p.clusters == "lda":
        row, stem = words["row"].to_numpy(), words["stem"].array
        pairs = pd.DataFrame({"row": row[head], "modifier": stem[modifier], "head": stem[head], "negated": False})
        prior = np.isnan(placed)[:, None] | (placed[:, None] == np.arange(C))
        settings = dimensions.sampler_settings(p) | {"num_topics": C}
        placed = Chain(pairs, prior=prior, comments=words["row"].nunique(), **settings).fit().expression_topics()
    found = words.iloc[np.concatenate([matched, head, modifier])].assign(
        criterion=pd.array(CRITERIA, "str")[np.concatenate([topic[matched], placed, placed]).astype(int)]
    )
    found = found.sort_index(kind="stable").drop_duplicates(["row", "criterion", "stem"])
    return found.merge(comments[["row", "seller"]])[["row", "seller", "criterion", "word", "stem"]]


def word_votes(clusters: pd.DataFrame) -> pd.DataFrame:
    """Eq. 3's terms. Over a word's reviews, n counts other words of other criteria, and m those of its own."""

    def alongside(*same: str) -> pd.Series:
        return clusters.groupby(["row", *same])["row"].transform("size")

    m = alongside("criterion") - 1
    counted = clusters.assign(n=alongside() - alongside("stem") - m, m=m)
    votes = counted.groupby(["seller", "criterion", "stem"]).agg(word=("word", "min"), n=("n", "sum"), m=("m", "sum"))
    return votes.assign(vote=(votes["n"] - votes["m"]) / (votes["n"] + votes["m"]).clip(lower=1))


def score(
    clusters: pd.DataFrame, ratings: pd.DataFrame, comments: pd.DataFrame, p: Parameters
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The profiles and the ranking, for every seller in either table."""
    sellers = pd.Index(pd.concat([comments["seller"], ratings["seller"]]).unique()).drop("", errors="ignore")
    cells = pd.MultiIndex.from_product([sellers.sort_values(), CRITERIA], names=["seller", "dimension"])
    profiles = ratings.set_index(["seller", "criterion"]).reindex(cells).fillna({"count": 0}).astype({"count": int})
    votes = word_votes(clusters).groupby(["seller", "criterion"])["vote"].agg(["sum", "size"])
    votes = votes.reindex(cells, fill_value=0)
    stars, count, vote, size = (
        column.to_numpy(float).reshape(-1, C)
        for column in (profiles["stars"].fillna(0), profiles["count"], votes["sum"].round(9), votes["size"])
    )

    trust, words = criterion_rating(stars, count), size.sum(axis=1, keepdims=True)
    weight = np.where(words > 0, vote / words.clip(min=1), 1 / C)
    if p.normalise:
        # A criterion with no ratings has only Eq. 2's prior of 0.5, so the rated ones share the weight.
        rated = (count > 0) | ~count.any(axis=1, keepdims=True)
        weight = weight.clip(min=0) * rated
        weight = np.where(weight.any(axis=1, keepdims=True), weight, rated)
        weight /= weight.sum(axis=1, keepdims=True)
    profiles = profiles.assign(words=votes["size"], trust=trust.ravel(), weight=weight.ravel(), method="criteria")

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
    if comments.attrs.get("scale") == "stars":
        comments = comments.assign(rating=np.sign(comments["rating"] - 3))
        comments.attrs = {"scale": "feedback"}
    return reading.platform_ratings(comments)
