"""Small cases to study: one comment, a few typed ones, and samples whose size does not grow with the data."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from commtrust import analysis, display, languages, parsing, preprocessing
from commtrust.parameters import Parameters
from commtrust.teaching import say

SAMPLE = 3000  # Rows of any table that a demonstration works on.

typed = analysis.as_comments


def vary(p: Parameters, **changes: object) -> Parameters:
    """The same parameters, but for these."""
    return Parameters.of(**p.model_dump() | changes)


def sample(table: pd.DataFrame, rows: int) -> pd.DataFrame:
    """At most this many rows, drawn at random and left in order. A file's first rows are often one seller's."""
    return table.sample(min(len(table), rows), random_state=0).sort_index()


def follow(comments: pd.DataFrame, p: Parameters) -> int:
    """The row that every notebook follows: at best, a short, top-rated, informal comment with opinions and a "but"."""
    used = sample(comments[comments["status"] == "used"], SAMPLE // 3)
    if used.empty:
        return int(comments.sort_values("seller")["row"].iloc[-1])
    short = used[used["comment"].str.len().between(40, 90)]
    contrasts, top = languages.grammar("hi").contrasts, used["rating"].max()

    def merit(text: str, rating: float) -> tuple[int, ...]:
        found = preprocessing.tokenise(text, False)
        turns = any(word in contrasts for word, _, _ in found)
        informal = any(word.isalpha() and word != text[start:end] for word, start, end in found)
        return turns, rating == top, informal, len(text)

    rows = sorted(short.index, key=lambda row: merit(*short.loc[row, ["comment", "rating"]]), reverse=True)
    rows += list(used.drop(short.index)["comment"].str.len().sub(65).abs().sort_values(kind="stable").index)
    # Notebook 01 knows only its own parameters, and must choose as the later ones do.
    first = Parameters.of(method=p.method, language=p.language, spelling=p.spelling, workers=1)
    for candidates in (rows[:5], rows[5:100]):
        rated = analysis.rate_comments(used.loc[sorted(candidates)], first)
        if heard := set(rated.loc[rated["rating"] != 0, "row"]):
            return int(next(row for row in candidates if row in heard))
    return int(rows[0])


def readable(comments: pd.DataFrame) -> pd.DataFrame:
    """For showing only: the tables keep a scraper's `&amp;` and `<br/>`, because offsets count them."""
    return comments.assign(comment=comments["comment"].map(display.readable))


def quote(row: int, comments: pd.DataFrame) -> None:
    """Say whose comment this is, and how it reads."""
    text = display.readable(comments.at[row, "comment"])
    say(f"Row {row}, left for {comments.at[row, 'seller']}: “{text[:500]}{'…' if text[500:] else ''}”")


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


def small_market(result: analysis.Result, sellers: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The expressions and comments of these rows of the ranking, at most 1,000 comments each, with its `rank`."""
    theirs = result.comments[result.comments["seller"].isin(sellers["seller"])]
    comments = theirs.sample(frac=1, random_state=result.parameters.seed).groupby("seller").head(1000).sort_index()
    comments = comments.assign(rank=comments["seller"].map(sellers.set_index("seller")["rank"]))
    return result.expressions[result.expressions["row"].isin(comments["row"])], comments
