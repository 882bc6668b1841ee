"""The book: the reference runs and these pages as a static site that needs no network."""

import re
import shutil
from pathlib import Path

from sphinx.application import Sphinx

ROOT = Path(__file__).resolve().parents[1]

project = html_title = "commtrust"
author = "The commtrust developers"
root_doc = "docs/index"
include_patterns = [
    "README.md",
    "NOTICE.md",
    "CHANGELOG.md",
    "docs/*.md",
    "data/README.md",
    "**/MODEL_CARD.md",
    "papermill_runs/*/*.ipynb",
]
exclude_patterns = [".*", "build", "papermill_runs/*-*"]

extensions = ["myst_nb", "sphinx.ext.mathjax", "sphinx-mathjax-offline"]
nb_execution_mode = "off"
nb_merge_streams = True
myst_enable_extensions = ["amsmath", "attrs_inline", "dollarmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 4

html_theme = "sphinx_book_theme"
html_show_copyright = False
html_copy_source = False
html_context = {"default_mode": "light"}  # the figures have white backgrounds
html_theme_options = {"use_download_button": False, "home_page_in_toc": True, "navbar_persistent": []}
html_static_path = ["book.css", "../commtrust/fonts"]
html_css_files = ["book.css"]


def relink(app: Sphinx, page: str, source: list[str]) -> None:
    """A link to a notebook's source leads to its executed copy, and a report opens instead of downloading."""

    def executed(link: re.Match[str]) -> str:
        copies = [path for path in sorted(ROOT.glob(f"papermill_runs/*/{link[2]}")) if "-" not in path.parent.name]
        return f"]({link[1]}{copies[0].relative_to(ROOT).as_posix()}" if copies else link[0]

    source[0] = re.sub(r"\]\(([./]*)notebooks/(\w+\.ipynb)", executed, source[0])
    source[0] = re.sub(r"\]\([\w./]*(report|survey)\.html\)", r"\g<0>{.external}", source[0])


def fold(app: Sphinx, page: str, source: list[str]) -> None:
    """The cell that papermill injects mostly repeats the one above it."""
    source[0] = source[0].replace('"injected-parameters"\n', '"injected-parameters", "hide-cell"\n')


def number(app: Sphinx, page: str, source: list[str]) -> None:
    """A chapter has its notebook's number. The second run of the method says so in its titles."""
    if found := re.fullmatch(r"papermill_runs/(\w+)/(\d+)_\w+", page):
        prefix = f"{int(found[2])}. " + ("As published: " if found[1] == "example_paper" else "")
        source[0] = source[0].replace('"# ', f'"# {prefix}', 1)


def unlist(app: Sphinx, doctree: object) -> None:
    """A search finds the method once."""
    if app.env.docname.startswith("papermill_runs/example_paper/"):
        app.env.metadata[app.env.docname]["no-search"] = ""


def finish(app: Sphinx, error: Exception | None) -> None:
    for page in ROOT.glob("papermill_runs/*/*.html"):
        if (copy := app.outdir / page.relative_to(ROOT)).parent.exists():
            shutil.copyfile(page, copy)
    front = '<!doctype html><meta http-equiv="refresh" content="0; url=docs/index.html"><title>commtrust</title>'
    (app.outdir / "index.html").write_text(front, encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.connect("source-read", relink)
    app.connect("source-read", fold)
    app.connect("source-read", number)
    app.connect("doctree-read", unlist)
    app.connect("build-finished", finish)
