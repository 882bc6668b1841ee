"""A `Result` from comments whose opinions are marked in the text, so that a test of a page needs no parser."""

import re

import pandas as pd

from commtrust import reading, trust
from commtrust.parameters import Parameters
from commtrust.result import Result

OPINION = re.compile(r"(?<!\S)([+-])(\S+) (\S+)")
COLUMNS = "row seller modifier head modifier_at modifier_end head_at head_end rating dimension phrase"


def result_of(said, stars=None, **parameters):
    """`said` maps each seller to comments such as "+good item but -slow delivery". Heads name the dimensions."""
    p = Parameters.of(**parameters)
    rows = [(seller, comment, (stars or {}).get(seller)) for seller in said for comment in said[seller]]
    comments = reading.read_comments(pd.DataFrame(rows, columns=["seller", "comment", "rating"]), p)
    comments = comments.assign(language="en", repeat=None, weight=1.0 * (comments["status"] == "used"))
    found = [
        (row, seller, m[2], m[3], *m.span(2), *m.span(3), int(f"{m[1]}1"), dimension(m[3], p), f"{m[2]} {m[3]}")
        for row, (seller, comment, _) in enumerate(rows)
        for m in OPINION.finditer(comment)
    ]
    expressions = pd.DataFrame(found, columns=COLUMNS.split()).assign(pattern="amod", negator_at=None, negator_end=None)
    expressions = expressions.astype(dict.fromkeys(["seller", "head", "dimension", "phrase"], "str") | {"row": int})
    ranking, profiles = trust.score(expressions, comments, p)
    return Result(comments, expressions, profiles, ranking, p)


def dimension(head, p):
    return "dimension 1" if p.K else head if head in ("delivery", "price") else "item"
