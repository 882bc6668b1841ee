"""Small cases to study: one comment, a few typed ones, and samples whose size does not grow with the data."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from commtrust import analysis, display, languages, parsing, preprocessing
from commtrust.expressions import IMPLIED
from commtrust.parameters import Parameters
from commtrust.teaching import say

if TYPE_CHECKING:
    from commtrust.dimensions.lexical_lda import ExpressionCorpus, LexicalLDA

SAMPLE = 3000  # Rows of any table that a demonstration works on.

typed = analysis.as_comments


def vary(p: Parameters, **changes: object) -> Parameters:
    """The same parameters, but for these."""
    return Parameters.of(**p.model_dump() | changes)


def sample(table: pd.DataFrame, rows: int) -> pd.DataFrame:
    """At most this many rows, drawn at random and left in order. A file's first rows are often one seller's."""
    return table.sample(min(len(table), rows), random_state=0).sort_index()


def leaders(result: analysis.Result) -> pd.DataFrame | None:
    """Who comes first with all the weight on one dimension, for each of the first ten."""
    if result.parameters.K and result.parameters.per_seller:
        say("In this run each seller has dimensions of its own, so there is nothing to compare.")
        return None
    names = result.profiles["dimension"].unique()[:10]
    best = pd.concat({name: result.rerank({name: 1}).head(1) for name in names}).droplevel(1)
    return best.loc[best["evidence"], ["seller", "trust", "lower", "upper"]]


def follow(comments: pd.DataFrame, p: Parameters) -> int:
    """The row that every notebook follows: if there is one, a short, top-rated, informal comment with a "but"."""
    used = sample(comments[comments["status"] == "used"], SAMPLE // 3)
    short = used[used["comment"].str.len().between(40, 90)]
    contrasts = languages.grammar("hi").contrasts
    top = used["rating"].max()

    def merit(text: str, rating: float) -> tuple[int, ...]:
        found = preprocessing.tokenise(text, False)
        turns = any(word in contrasts for word, _, _ in found)
        informal = any(word.isalpha() and word != text[start:end] for word, start, end in found)
        return turns, rating == top, informal, len(text)

    pool = short if len(short) else used if len(used) else comments.sort_values("seller").tail(1)
    return int(max(pool.itertuples(), key=lambda comment: merit(comment.comment, comment.rating)).row)


def readable(comments: pd.DataFrame) -> pd.DataFrame:
    """For showing only: the tables keep a scraper's `&amp;` and `<br/>`, because offsets count them."""
    return comments.assign(comment=comments["comment"].map(display.readable))


def quote(row: int, comments: pd.DataFrame) -> None:
    """Say whose comment this is, and how it reads."""
    say(f"Row {row}, left for {comments.at[row, 'seller']}: “{display.readable(comments.at[row, 'comment'])[:500]}”")


def marked(row: int, expressions: pd.DataFrame, comments: pd.DataFrame) -> display.Marked:
    """One comment with its expressions marked."""
    return display.mark(expressions[expressions["row"] == row], comments)


def repeat(row: int, times: int, expressions: pd.DataFrame) -> pd.DataFrame:
    """The expressions as they would be if this many buyers had left the comment. The copies get rows below zero."""
    own = expressions[expressions["row"] == row]
    copies = own.loc[own.index.repeat(times)].assign(row=np.tile(np.arange(-times, 0), len(own)))
    return pd.concat([expressions.drop(own.index), copies], ignore_index=True)


def tokens(comments: pd.DataFrame, sentences: pd.DataFrame) -> pd.DataFrame:
    """A row for each token of these sentences, beside the characters that it came from."""
    texts = comments.set_index("row")["comment"].loc[sentences["row"]]
    rows = [
        (number, text[start:end], word, start, end)
        for number, (text, sentence) in enumerate(zip(texts, sentences.itertuples(), strict=True), 1)
        for word, start, end in zip(sentence.words.split(" "), sentence.starts, sentence.ends, strict=True)
    ]
    return pd.DataFrame(rows, columns=["sentence", "written", "token", "start", "end"])


def parse(texts: Sequence[str], p: Parameters) -> pd.DataFrame:
    sentences = preprocessing.split_sentences(typed(texts), p)
    return parsing.parse(sentences, p)


def rate(texts: Sequence[str], p: Parameters) -> pd.DataFrame:
    return analysis.rate_comments(typed(texts), p)


def compare(texts: Sequence[str], **settings: Parameters) -> pd.DataFrame:
    """What each of several settings makes of each text, as the first of them parses it."""
    table, parses = pd.DataFrame(index=pd.RangeIndex(len(texts))), parse(texts, next(iter(settings.values())))
    for name, p in settings.items():
        found = analysis.rated_expressions(parses, p)
        said = [
            f"{phrase} ({display.SIGNS[sign]})" for phrase, sign in zip(found["phrase"], found["rating"], strict=True)
        ]
        table[name] = found.assign(said=said).groupby("row")["said"].agg("; ".join).reindex(table.index, fill_value="·")
    return table.set_axis(list(texts))


def for_sampler(rated: pd.DataFrame, row: int) -> pd.DataFrame:
    """Expressions with a written head, from evenly spaced comments, `row` first. Made-up ones, if there are few."""
    rated = rated[rated["row"].isin([row, *rated["row"].unique()[:: 1 + len(rated) // SAMPLE]])]
    rated = rated[rated["head"] != IMPLIED].sort_values("row", key=lambda rows: rows != row, kind="stable")
    if len(rated) >= 30:
        return rated.head(SAMPLE).reset_index(drop=True)
    say("This data has too few expressions to show the sampler at work, so the demonstrations use made-up ones.")
    delivery, item = (
        product(["fast", "great"], ["shipping", "delivery"]),
        product(["nice", "great"], ["item", "product"]),
    )
    pairs = [pair for comment in [*product(delivery, item)] * 3 for pair in comment]
    return pd.DataFrame(pairs, columns=["modifier", "head"]).assign(row=np.arange(len(pairs)) // 2, negated=False)


def longest(corpus: "ExpressionCorpus") -> pd.DataFrame:
    """The six longest documents, each with its commonest heads."""
    documents = sorted(zip(corpus.modifiers, corpus.texts, strict=True), key=lambda document: -len(document[1]))
    bags = {
        name: ", ".join(f"{head} ×{n}" for head, n in Counter(heads).most_common(6)) for name, heads in documents[:6]
    }
    return pd.DataFrame({"heads": bags})


def with_voters(model: "LexicalLDA") -> int:
    """The position of the expression with most voters: in the corpus's first comment, if one there has any."""
    chain, rows = model.chain, model.corpus.expressions["row"].to_numpy()
    voters = chain.rivals.sum(axis=1)[chain.pair[chain.position]]
    first = voters * (rows == rows[0])
    return int(np.argmax(first if first.any() else voters))


def clashes(model: "LexicalLDA") -> float:
    """The share of the cannot-link pairs of heads that ended in one topic all the same."""
    first, second = (model.head_topics().to_numpy()[heads] for heads in model.chain.cannot_link.nonzero())
    return (first == second).sum() / max(len(first), 1)


def top_heads(model: "LexicalLDA") -> pd.Series:
    """The commonest heads that the paper's rule gives to each topic."""
    heads = model.head_counts().sum(axis=1).sort_values(ascending=False, kind="stable").index.to_series()
    return heads.groupby(model.head_topics()).agg(lambda held: ", ".join(held.head(5))).head(12)


def small_market(result: analysis.Result, sellers: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The expressions and comments of these rows of the ranking, from a sample of at most 1,000 comments each."""
    theirs = result.comments[result.comments["seller"].isin(sellers["seller"])]
    comments = theirs.sample(frac=1, random_state=result.parameters.seed).groupby("seller").head(1000).sort_index()
    return result.expressions[result.expressions["row"].isin(comments["row"])], comments
