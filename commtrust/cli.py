"""The command line. Each command imports what it needs, so that `--help` is instant."""

import io
import re
import sys
import warnings
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from commtrust import __version__
from commtrust.errors import InputError, NotebookError

if TYPE_CHECKING:
    import pandas as pd

    from commtrust.parameters import Parameters
    from commtrust.result import Result

app = typer.Typer(add_completion=False, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)

Pairs = Annotated[
    list[tuple[str, str]] | None,
    typer.Option("-p", "--parameter", metavar="NAME VALUE", help="Set a parameter; `commtrust parameters` lists them."),
]
Settings = Annotated[
    Path | None, typer.Option("-f", "--parameters-file", metavar="FILE", help="Parameters in YAML; -p overrides them.")
]
Out = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The run's folder. Default: a new one in papermill_runs.")
]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace a finished run, or write beside other files.")]
Comments = Annotated[Path, typer.Argument(help="A file of comments, or a folder with a file per seller.")]
SHOWN_ROWS = 20
SHOWN_REPEATS = 5
LANGUAGES = {"en": "English", "hi": "Hindi", "hi-Latn": "romanised Hindi"}
CONTROLS = r"[\x00-\x1f\x7f-\x9f]"  # One of these in a seller's name must not reach the terminal.


def _show_version(asked: bool) -> None:
    if asked:
        print(f"commtrust {__version__}")
        raise typer.Exit


@app.callback()
def _top(version: Annotated[bool, typer.Option("--version", callback=_show_version, is_eager=True)] = False) -> None:
    """Rank sellers by what buyers write about them."""


@app.command()
def run(
    file: Annotated[Path | None, typer.Argument(help="A file or folder of comments. Default: the example.")] = None,
    out: Out = None,
    pairs: Pairs = None,
    settings: Settings = None,
    overwrite: Overwrite = False,
) -> None:
    """Execute the notebooks: a ranking, a report and a survey."""
    from commtrust.runs.kernel import shared_kernel

    p = _declared(pairs, settings)
    out = out or _new_folder(file.resolve().stem if file else "example")
    try:
        with shared_kernel() as kernel:
            from commtrust import dimensions, runner, runs  # while the kernel starts

            runner.run(file, out, p, overwrite, _say, kernel)
    except KeyboardInterrupt:
        _say(f"Stopped before {out} was finished. The same command resumes the work.")
        raise
    if file is None:
        _say("The example is a simulated marketplace.")
    result = runs.load(out)
    if not p.cluster and (warning := dimensions.warning_of_other(result.expressions)):  # only notebook 03 heard it
        warnings.warn(warning, stacklevel=1)
    _show(result, SHOWN_ROWS)
    _say(f"Finished. Open {out / 'report.html'}")


@app.command()
def score(file: Comments, pairs: Pairs = None, settings: Settings = None) -> None:
    """Print the ranking alone; as CSV when piped."""
    from commtrust import analysis, runs
    from commtrust.parameters.settings import SURVEY, warn

    p = _declared(pairs, settings)
    warn(p, SURVEY, "score writes no survey; `commtrust run` does")
    result = analysis.analyze(file, **p.model_dump())
    _show(result, table=sys.stdout.isatty())
    if not sys.stdout.isatty():
        sys.stdout.buffer.write(runs.to_csv(result.ranking).encode("utf-8"))


@app.command()
def verify(
    folder: Annotated[Path, typer.Argument(help="A finished run or comparison.")],
    file: Annotated[Path | None, typer.Option(help="The run's input, if it has moved.")] = None,
    execute: Annotated[bool, typer.Option("--execute", help="Call the Python steps that the run names.")] = False,
) -> None:
    """Recompute a run and report any difference."""
    from commtrust import verification

    differences = verification.verify(folder, file, execute)
    print("\n".join(differences) or "Verified: every checksum matches, and so does all that was computed again.")
    raise typer.Exit(1 if differences else 0)


@app.command()
def reputation(
    comments: Comments,
    dsr: Annotated[
        Path | None,
        typer.Argument(help="Detailed Seller Ratings: seller, criterion, stars, count. Default: the comments' stars."),
    ] = None,
    out: Out = None,
    pairs: Pairs = None,
    settings: Settings = None,
    overwrite: Overwrite = False,
) -> None:
    """Execute the second paper's criteria reputation notebook."""
    from commtrust import criteria

    criteria.read_inputs(comments, dsr, _given(pairs, settings))  # a mistake shows before anything is written
    files = [(name, str(path)) for name, path in (("file", comments), ("dsr", dsr)) if path]
    notebook("reputation", out, [*(pairs or []), *files], settings, overwrite)


@app.command()
def notebook(
    name: Annotated[str, typer.Argument(help="published_tables, evaluation, experiments, sweep or reputation.")],
    out: Out = None,
    pairs: Pairs = None,
    settings: Settings = None,
    overwrite: Overwrite = False,
) -> None:
    """Execute one of the notebooks that stand alone."""
    from commtrust import runner

    source = runner.find_notebook(name)
    out = out or _new_folder(source.stem.partition("_")[2])
    runner.run_notebook(source, out, _given(pairs, settings), overwrite)
    _say(f"Finished. Open {out / source.name}")


@app.command()
def fetch(
    name: Annotated[Literal["ebay", "hotels"], typer.Argument(help="eBay feedback, or TripAdvisor hotel reviews.")],
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Default: ebay.csv or hotels.csv.")] = None,
) -> None:
    """Download real comments in a form that `run` takes."""
    from commtrust.evaluation import datasets

    for path in datasets.export(name, out or f"{name}.csv"):
        print(path)


@app.command()
def students(folder: Annotated[Path, typer.Argument(help="A new or empty folder.")]) -> None:
    """Write a copy of the notebooks without the solutions."""
    from commtrust.teaching import exercises

    exercises.write_student_copy(folder)
    _say(f"Wrote the student copy to {folder}")


@app.command()
def mark(
    folder: Annotated[Path, typer.Argument(help="The returned notebooks, at any depth.")],
    seconds: Annotated[float, typer.Option(min=1, help="How long one answer may run.")] = 10,
) -> None:
    """Mark the exercises in students' notebooks, as CSV. This runs their code, with your rights."""
    from commtrust import runs
    from commtrust.teaching import marking

    _say("Running the students' code.")
    sys.stdout.buffer.write(runs.to_csv(marking.mark(folder, seconds)).encode("utf-8"))


@app.command()
def parameters() -> None:
    """List the parameters, with their defaults and meanings."""
    from commtrust.parameters import PRESETS, Parameters

    for name, field in Parameters.model_fields.items():
        by_method = [f"{method}: {preset[name]}" for method, preset in PRESETS.items() if name in preset]
        print(f"{name} ({'; '.join(by_method) or field.default})\n    {field.description}")


@app.command()
def cache(clear: Annotated[bool, typer.Option("--clear", help="Delete what is cached.")] = False) -> None:
    """Show or clear the cache, which holds comment text."""
    from commtrust.computing.cache import folder
    from commtrust.runs import clearing

    files = clearing.cached_files()
    size = sum(file.stat().st_size for file in files)
    if clear:
        clearing.clear(files)
    print(f"{folder()}: {size / 1e6:.1f} MB" + (" deleted" if clear else ""))


def _given(pairs: list[tuple[str, str]] | None, settings: Path | None) -> dict[str, Any]:
    """Values stay text until their declaration converts them, so 00123 is not 123 and `no` is not False."""
    import yaml

    from commtrust.parameters import from_text

    given: Any = {}
    if settings:
        try:
            given = yaml.load(settings.read_bytes(), yaml.BaseLoader) or {}
        except OSError as error:
            raise InputError(f"Could not read {settings}: {error.strerror}.") from None
        except yaml.YAMLError as error:
            raise InputError(f"{settings} is not YAML: {' '.join(str(error).split())}") from None
        if not isinstance(given, dict):
            raise InputError(f"{settings} should hold lines of the form `name: value`.")
    given = {name: value for name, value in given.items() if value != ""} | dict(pairs or [])
    if len(columns := [value for name, value in pairs or [] if name == "comment_column"]) > 1:
        given["comment_column"] = columns  # one -p for each, since a header may hold a comma
    return from_text(given)


def _declared(pairs: list[tuple[str, str]] | None, settings: Path | None) -> "Parameters":
    from commtrust.parameters import Parameters

    return Parameters.of(**_given(pairs, settings))


def _new_folder(name: str) -> Path:
    return Path("papermill_runs") / f"{name}-{datetime.now():%Y%m%d-%H%M%S}"


def _show(result: "Result", rows: int | None = None, table: bool = True) -> None:
    columns = ", ".join(f"{role} = {header!r}" for role, header in result.comments.attrs["columns"].items())
    statuses = ", ".join(f"{count:,} {status}" for status, count in result.comments["status"].value_counts().items())
    _say(f"Columns: {columns}. Rows: {statuses}. Method: {result.parameters.method}.")
    for line in _caveats(result):
        _say(line)
    if table:
        ranking = result.ranking[["rank", "seller", "trust", "lower", "upper", "comments", "complaints", "evidence"]]
        ranking = ranking.assign(seller=ranking["seller"].str.replace(CONTROLS, " ", regex=True))
        print(ranking.to_string(index=False, max_rows=rows, float_format="{:.3f}".format, na_rep="-"))


def _caveats(result: "Result") -> Iterator[str]:
    """What to know before reading the ranking: which languages it rests on, and whose feedback counts for less."""
    yield _languages(result.comments)
    repeats = result.repeats().query("comments - counted >= 1")
    for seller, reason, comments, counted in repeats.head(SHOWN_REPEATS).itertuples(index=False):
        yield f"Repeats for {seller} ({reason}): {comments:,}, counted as {counted:,.1f}."
    if len(rest := repeats.iloc[SHOWN_REPEATS:]):
        totals = f"{rest['comments'].sum():,}, counted as {rest['counted'].sum():,.1f}"
        yield f"Other repeats: {totals}. The ranking's repeats column has every seller's."


def _languages(comments: "pd.DataFrame") -> str:
    counts = comments["language"].value_counts().rename(LANGUAGES)
    found = [f"{count:,} {name}" for name, count in counts.items()]
    left_out = (comments["status"] == "other language").sum()
    return f"Languages: {', '.join(found)}." + (f" Left out for their language: {left_out:,}." if left_out else "")


def _say(message: str) -> None:
    print(re.sub(CONTROLS, " ", message), file=sys.stderr, flush=True)


def main() -> None:
    """A mistake of the user's, or of their disk's, is one line."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a console that cannot show a seller's name
    # JupyterLab installs this, and nbformat would then spend a second importing it to check no part of a notebook.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    warnings.showwarning = lambda message, *_, **__: _say(f"Warning: {message}")
    try:
        app(prog_name="commtrust")
    except (InputError, NotebookError, OSError) as error:
        _say(f"Error: {error}")
        sys.exit(2 if isinstance(error, InputError) else 1)
