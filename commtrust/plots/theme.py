"""One colour-blind-safe seaborn theme, and figures that carry their alt text into a notebook."""

import warnings
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from html import escape
from io import BytesIO
from textwrap import fill
from typing import Any

import numpy as np
import seaborn as sns
from matplotlib import figure as mpl
from matplotlib import font_manager, patheffects, ticker
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text
from PIL import Image

from commtrust.display import FONT, FONT_NAME

BLUE, RED, GREY, INK = "#0173b2", "#d55e00", "#949494", "#262626"
WIDTH = 7.5  # Inches: the width of a page of the book.
STYLE = {
    "font.family": ["DejaVu Sans", FONT_NAME],  # Both ship with the code, so figures look the same anywhere.
    "text.parse_math": False,  # A seller may be called $x^$.
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "grid.color": "#ebebeb",
    "legend.frameon": False,
}


class Figure(mpl.Figure):
    """Shows itself as the last line of a cell. pyplot does not know of it, so it needs no closing."""

    alt = ""
    keep: Callable[["Figure"], None] | None = None  # A run sets this, to have each figure that is shown as a file too.

    def png(self) -> bytes:
        """In 256 colours, which is a third of the size and looks the same."""
        canvas, file = FigureCanvasAgg(self), BytesIO()
        with _any_script():
            canvas.draw()
        picture = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
        picture.quantize(256, Image.Quantize.MEDIANCUT).save(file, "png")
        return file.getvalue()

    def pdf(self) -> bytes:
        """For a paper. Text becomes outlines: publishers refuse Type 3 fonts, and TrueType is slow to embed."""
        file = BytesIO()
        for text in self.findobj(Text):
            text.set_path_effects(text.get_path_effects() or [patheffects.Normal()])
        page = self.bbox_inches.padded(0.1)  # Outlines run a little wider than the text that was laid out.
        with _any_script():
            self.savefig(file, format="pdf", bbox_inches=page, metadata={"CreationDate": None})
        return file.getvalue()

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        """JupyterLab and the book read alt text only from HTML; other viewers show only the PNG."""
        png, width = b64encode(self.png()).decode(), round(self.get_figwidth() * 96)
        if self.keep:
            self.set_layout_engine(None)  # Drawing the PNG has laid it out, which is most of the work.
            self.keep(self)
        html = f'<img alt="{escape(self.alt)}" width="{width}" src="data:image/png;base64,{png}">'
        metadata = {"image/png": {"alt": self.alt, "width": width}}
        return {"text/html": html, "image/png": png, "text/plain": self.alt}, metadata


def figure(
    title: str, alt: str, height: float = 3.2, rows: int = 1, columns: int = 1, **grid: Any
) -> tuple[Figure, Any]:
    """A titled figure and its axes, as from `plt.subplots`. `alt` says what a reader who cannot see it would miss."""
    _add_font()
    sns.set_theme("paper", "whitegrid", "colorblind", font_scale=1.05, rc=STYLE)
    made = Figure(figsize=(WIDTH, height), dpi=128, layout="constrained")
    made.suptitle(fill(title, 84), x=0.008, ha="left", fontsize=10.5, fontweight="bold")
    made.alt = f"{title}. {alt}"
    return made, made.subplots(rows, columns, **grid)


def log_scale(axes: Any, which: str = "x") -> None:
    """A logarithmic axis with plain numbers, since the theme draws no mathematics."""
    axes.set(**{f"{which}scale": "log"})
    axis = getattr(axes, f"{which}axis")
    axis.set_major_formatter(ticker.StrMethodFormatter("{x:,g}"))
    axis.set_minor_locator(ticker.NullLocator())


def label(text: object, limit: int = 24) -> str:
    """A user's text on one line, short enough for an axis."""
    line = " ".join(str(text).split())
    return line if len(line) <= limit else f"{line[: limit - 1]}…"


@contextmanager
def _any_script() -> Iterator[None]:
    """Scripts that the fonts lack are drawn as boxes, without a warning for each letter."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently")
        yield


@cache
def _add_font() -> None:
    """Under both weights, or matplotlib would log a warning for every bold title."""
    for weight in (400, 700):
        font_manager.fontManager.ttflist.append(font_manager.FontEntry(str(FONT), name=FONT_NAME, weight=weight))
