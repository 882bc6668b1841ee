"""What the notebooks use to teach, and no result depends on."""

from html import escape

import pandas as pd
from IPython.display import HTML, display

from commtrust.display import FONT_NAME, font_face, inert


def start(language: str = "en") -> None:
    """Make tables show users' text whole and never as mathematics, and Hindi readable on any machine."""
    options = {"html.use_mathjax": False, "max_colwidth": 120, "precision": 3, "max_rows": 30}
    for name, value in options.items():
        pd.set_option(f"display.{name}", value)
    if language == "hi":
        rule = f".dataframe, .mathjax_ignore {{font-family: '{FONT_NAME}', sans-serif}}"
        display(HTML(f"<style>{font_face('हिन्दी')} {rule}</style>"))


def say(text: str) -> None:
    """A sentence computed from the data. It is plain text, whatever the sellers are called."""
    display({"text/html": inert(f"<p>{escape(text)}</p>"), "text/plain": text}, raw=True)
