"""What the notebooks use to teach, and no result depends on."""

from html import escape

import pandas as pd
from IPython.display import HTML, display

from commtrust.display import FONT_NAME, font_face, inert
from commtrust.paths import example
from commtrust.runs import Run


def start(language: str = "en") -> None:
    """Make tables show users' text whole and never as mathematics, and Hindi readable on any machine."""
    options = {"html.use_mathjax": False, "max_colwidth": 120, "precision": 3, "max_rows": 30}
    for name, value in options.items():
        pd.set_option(f"display.{name}", value)
    if language == "hi":
        rule = f".dataframe, .mathjax_ignore {{font-family: '{FONT_NAME}', sans-serif}}"
        display(HTML(f"<style>{font_face('हिन्दी')} {rule}</style>"))


def introduce(run: Run) -> None:
    """Start, and say what the notebook is running on."""
    p = run.parameters
    start(p.language)
    simulated = "the example, a simulated marketplace. It shows the method at work, and is no evidence of accuracy"
    say(f"This run uses the {p.method} method on {simulated if run.file == example(p.language) else run.file.name}.")


def say(text: str) -> None:
    """A sentence computed from the data. It is plain text, whatever the sellers are called."""
    display({"text/html": inert(f"<p>{escape(text)}</p>"), "text/plain": text}, raw=True)
