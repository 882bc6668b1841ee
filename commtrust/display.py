"""Users' text on a page: comments with their opinion words marked, the dimensions' colours, and a Hindi font."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from html import escape, unescape
from itertools import cycle
from pathlib import Path
from typing import Any

import pandas as pd

COLOURS = {1: "#cfe6f5", -1: "#fbd9b5", 0: "#e6e6e6"}
SIGNS = {1: "+", -1: "−", 0: "0"}
Span = tuple[int, int, int]  # start, end, rating
EDGES = ["modifier_at", "modifier_end", "head_at", "head_end", "negator_at", "negator_end"]
FONT, FONT_NAME = Path(__file__).parent / "fonts" / "NotoSansDevanagari.ttf", "CommTrust Devanagari"
# seaborn's colour-blind palette, with the blue of praise and the red of complaints last.
PALETTE = ["#029e73", "#de8f05", "#cc78bc", "#56b4e9", "#ca9161", "#949494", "#fbafe4", "#ece133", "#0173b2", "#d55e00"]
_BREAKS = re.compile(r"(?: ?</?(?:br|p|div|li) ?/?> ?)+", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:amp;)?#?\w{2,8};")
_DEVANAGARI = re.compile("[\u0900-\u097f]")


class Marked(pd.DataFrame):
    """A row for each comment: `row`, `comment`, `marked` (words in [brackets]), `opinions`, `spans` and `language`."""

    @property
    def _constructor(self) -> type["Marked"]:
        return Marked  # So that a selection of rows is still shown marked.

    def __repr__(self) -> str:
        return repr(pd.DataFrame(self).drop(columns=["comment", "spans", "language"] if self._whole() else []))

    def _repr_html_(self) -> str:
        if not self._whole():
            return inert(pd.DataFrame(self).to_html(max_rows=20))
        if self.empty:
            return "<p>No expression was found.</p>"
        left, shown = "style='text-align:left'", self.head(20)
        rows = [
            f"<tr><td>{row}</td><td {left} lang='{escape(language)}'>{highlight(comment, spans)}</td>"
            f"<td {left} lang='{escape(language)}'>{escape(opinions)}</td></tr>"
            for row, comment, _, opinions, spans, language in shown.itertuples(index=False)
        ]
        header = f"<tr><th>row</th><th {left}>comment</th><th {left}>opinions</th></tr>"
        more = f"<p>The first {len(shown)} of {len(self):,} comments.</p>" if len(self) > len(shown) else ""
        return inert(f"<table class='dataframe'><thead>{header}</thead><tbody>{''.join(rows)}</tbody></table>{more}")

    def _whole(self) -> bool:
        return list(self.columns) == ["row", "comment", "marked", "opinions", "spans", "language"]


def mark(expressions: pd.DataFrame, comments: pd.DataFrame) -> Marked:
    """The comments that hold these expressions, complaints first."""
    spans: dict[int, list[Span]] = {}
    opinions: dict[int, list[str]] = {}
    for found in expressions.sort_values("rating", kind="stable").itertuples():
        edges: list[Any] = [getattr(found, edge, None) for edge in EDGES]
        words = zip(edges[::2], edges[1::2], strict=True)  # A head or a negator may be missing.
        spans.setdefault(found.row, []).extend((start, end, found.rating) for start, end in words if pd.notna(start))
        label = f"{getattr(found, 'dimension', '')} {SIGNS[found.rating]}".strip()
        opinions.setdefault(found.row, []).append(f"{found.phrase} ({label})")
    quoted = comments.set_index("row").loc[list(spans)]
    texts = quoted["comment"].tolist()
    languages = quoted["language"].fillna("").tolist() if "language" in quoted else [""] * len(texts)
    marked = [
        "".join(piece if rating is None else f"[{piece}]" for piece, rating in pieces(text, held))
        for text, held in zip(texts, spans.values(), strict=True)
    ]
    listed = ["; ".join(labels) for labels in opinions.values()]
    columns = {"row": list(spans), "comment": texts, "marked": marked, "opinions": listed}
    return Marked(columns | {"spans": list(spans.values()), "language": languages})


def pieces(comment: str, spans: list[Span]) -> Iterator[tuple[str, int | None]]:
    """The comment as it reads, cut into marked pieces with their rating and the unmarked pieces between them."""
    done = 0
    for start, end, rating in sorted(spans):
        if start >= done:
            yield from ((readable(comment[done:start]), None), (readable(comment[start:end]), rating))
            done = end
    yield readable(comment[done:]), None


def readable(text: str) -> str:
    """Without the line breaks and entities that a scraper left as HTML. It is still text, and needs escaping."""
    text = _BREAKS.sub(" ", text)
    return _ENTITY.sub(lambda entity: unescape(unescape(entity[0])), text)


def highlight(comment: str, spans: list[Span]) -> str:
    return "".join(
        escape(piece)
        if rating is None
        else f"<mark style='background:{COLOURS[rating]};color:#000'>{escape(piece)}</mark>"
        for piece, rating in pieces(comment, spans)
    )


def inert(html: str) -> str:
    """Keep Jupyter from reading the dollar signs in users' text as mathematics."""
    return f"<div class='tex2jax_ignore mathjax_ignore'>{html}</div>"


def dimension_colours(names: Iterable[str]) -> dict[str, str]:
    """A colour for each dimension. Give all the names in the domain's order, as `profiles["dimension"]` has them."""
    return dict(zip(dict.fromkeys(names), cycle(PALETTE)))


def font_face(text: str) -> str:
    """CSS that embeds `FONT_NAME` if `text` holds any Devanagari, for a machine with no Hindi font."""
    if not _DEVANAGARI.search(text):
        return ""
    source = f"url(data:font/ttf;base64,{b64encode(FONT.read_bytes()).decode()})"
    return f"@font-face {{font-family: '{FONT_NAME}'; src: {source}; unicode-range: U+0900-097F, U+200C-200D}}"
