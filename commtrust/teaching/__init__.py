"""What the notebooks use to teach, and no result depends on."""

import os
from html import escape
from pathlib import Path
from urllib.parse import quote

import pandas as pd
from IPython import get_ipython
from IPython.display import HTML, display

from commtrust.display import FONT_NAME, font_face, inert
from commtrust.errors import InputError
from commtrust.paths import example
from commtrust.runs import Run


def start(language: str = "en") -> None:
    """Make tables show users' text whole and never as mathematics, or say that they are empty. Add a Hindi font."""
    options = {"html.use_mathjax": False, "max_colwidth": 120, "precision": 3, "max_rows": 30}
    for name, value in options.items():
        pd.set_option(f"display.{name}", value)
    if shell := get_ipython():
        shell.display_formatter.formatters["text/html"].for_type(pd.DataFrame, _table_html)
    if language != "en":
        rule = f".dataframe, .mathjax_ignore {{font-family: '{FONT_NAME}', sans-serif}}"
        display(HTML(f"<style>{font_face('हिन्दी')} {rule}</style>"))


def introduce(run: Run) -> None:
    """Start, and say what the notebook is running on."""
    p = run.parameters
    start("hi" if _may_show_hindi(run) else "en")
    simulated = "the example, a simulated marketplace. It shows the method at work, and is no evidence of accuracy"
    say(f"This run uses the {p.method} method on {simulated if run.file == example(p.language) else run.file.name}.")
    if run.finished:
        say("It is a finished run, so its files stay as they are. To store new ones, set out to another folder.")


def link(run: Run, name: str, label: str) -> None:
    """A link to one of the run's pages, such as `link(run, "report.html", "Open the report")`, wherever `out` is."""
    path = run.folder / name
    if not path.exists():
        say(f"{name} has not been written yet: run the notebooks from 01 on, in order.")
        return
    # Jupyter resolves a link from the notebook's folder, which on Windows may be on another drive.
    place = Path(os.path.relpath(path)).as_posix() if path.anchor == Path.cwd().anchor else path.as_posix()
    advice = f"The file is {place}. In JupyterLab, press Trust HTML above the page to make its controls work."
    html = f'<p><a href="{quote(place)}"><b>{escape(label)}</b></a>. {escape(advice)}</p>'
    display({"text/html": inert(html), "text/plain": f"{label}: {place}"}, raw=True)


def say(text: str) -> None:
    """A sentence computed from the data. It is plain text, whatever the sellers are called."""
    display({"text/html": inert(f"<p>{escape(text)}</p>"), "text/plain": text}, raw=True)


def _table_html(table: pd.DataFrame) -> str | None:
    """A bare header looks like a fault. `Marked` has its own words for no rows."""
    return "<p>None.</p>" if type(table) is pd.DataFrame and not len(table) else table._repr_html_()


def _may_show_hindi(run: Run) -> bool:
    """The font adds 180 kB to a notebook, so it is left out once the comments are known to have no Devanagari."""
    if run.parameters.language != "auto":
        return run.parameters.language == "hi"
    try:
        return bool(run.read("comments")["language"].eq("hi").any())
    except InputError:  # not read yet
        return True
