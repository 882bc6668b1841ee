"""The real notebooks: their parameters cells, three whole runs, and the reference runs."""

import html
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pandas as pd
import pytest

import commtrust
from commtrust import criteria, runner, runs
from commtrust.parameters import Parameters
from commtrust.paths import example, read_json, shipped
from commtrust.runs import steps
from commtrust.runs.engine import execute
from commtrust.runs.kernel import shared_kernel
from commtrust.runs.manifest import MANIFEST, read_manifest
from commtrust.verification import verify
from tools.docs import parameters_page, reference_runs

SOURCES = sorted(shipped("notebooks").glob("*.ipynb"))
REFERENCES = Path(__file__).parents[2] / "papermill_runs"


@pytest.fixture(scope="module")
def kernel():
    with shared_kernel() as started:
        yield started


def assert_same_tables(stored, fresh):
    for name in steps.RESULT_TABLES:
        pd.testing.assert_frame_equal(getattr(stored, name), getattr(fresh, name))


def outputs(folder):
    notebooks = [nbformat.read(path, 4) for path in folder.glob("*.ipynb")]
    return [output for notebook in notebooks for cell in notebook.cells for output in cell.get("outputs", [])]


def assert_quiet(folder):
    """No warning, error or progress bar was saved."""
    for output in outputs(folder):
        assert output.output_type != "error" and output.get("name") != "stderr", output


@pytest.mark.parametrize("step", steps.STEPS)
def test_each_parameters_cell_is_the_declaration(step):
    defaults = {"file": None} | {name: field.default for name, field in Parameters.model_fields.items()}
    expected = {name: defaults[name] for name in steps.parameters_of(step)} | {"out": "my_run"}
    assert runner.parameters_cell(shipped("notebooks") / f"{step}.ipynb") == expected


def test_every_parameter_is_in_some_notebook():
    assert set(Parameters.model_fields) <= {name for source in SOURCES for name in runner.parameters_cell(source)}


def test_the_reputation_notebook_takes_what_the_function_does():
    cell = runner.parameters_cell(runner.find_notebook("reputation"))
    assert set(cell) == {*criteria.PARAMETERS.split(), "discount_repeats", "file", "dsr", "out"}


def test_the_parameters_page_is_the_declaration():
    assert parameters_page.PAGE.read_text(encoding="utf-8") == parameters_page.page(), (
        "run tools/docs/parameters_page.py"
    )


@pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.stem)
def test_sources_hold_no_outputs(source):
    assert not any(cell.get("outputs") for cell in nbformat.read(source, 4).cells)


@pytest.mark.slow
def test_the_notebooks_run_in_reading_order_with_nothing_injected(kernel, example_result, tmp_path):
    """As in JupyterLab, where the overview comes first."""
    for step in sorted(steps.STEPS):
        execute(kernel, shipped("notebooks") / f"{step}.ipynb", tmp_path, {})
    assert_same_tables(runs.Run("05_user_study", {"out": tmp_path / "my_run"}).result(), example_result)
    assert_quiet(tmp_path)


@pytest.mark.slow
def test_awkward_names_stay_text_through_a_run_of_the_papers_method(kernel, awkward_file, tmp_path):
    out, sellers = tmp_path / "run", ["<script>alert(1)</script>", "=1+1", "$x^$", "{{ x }}", "../x", "00123", "NA"]
    answers = [("judge", left, right, left) for i, left in enumerate(sellers) for right in sellers[i + 1 :]]
    pd.DataFrame(answers, columns=["judge", "left", "right", "preferred"]).to_csv(tmp_path / "a.csv", index=False)
    given = {"method": "paper", "K": 2, "m": 3, "seed": 5, "day_first": True, "judgements": tmp_path / "a.csv"}
    runner.run(awkward_file, out, Parameters.of(**given), kernel=kernel)

    assert_same_tables(commtrust.load(out), commtrust.analyze(awkward_file, **given))
    assert sorted(commtrust.load(out).ranking["seller"]) == sorted(sellers)
    assert verify(out) == []
    figures = {path.relative_to(out).as_posix() for path in out.glob("figures/*.pdf")}
    assert len(figures) == sum("image/png" in output.get("data", {}) for output in outputs(out))
    assert set(read_manifest(out)["outputs"]) - figures <= set(steps.files_of_a_run(Parameters.of(**given)))
    assert {"report.html", "survey.html", "user_study.csv"} <= set(read_manifest(out)["outputs"])
    assert {path.name for path in tmp_path.iterdir()} == {"run", "a.csv"}
    shown = "".join(output.get("data", {}).get("text/html", "") for output in outputs(out))
    assert "<script>alert" not in shown and sellers[0] in html.unescape(shown)
    assert not [path for path in out.rglob("*") if path.is_file() and b"Secret Buyer" in path.read_bytes()]
    assert_quiet(out)


OWN_STEPS = {
    "02_extraction": "rate = lambda opinions: -0.8 * opinions['rating']",
    "03_lexical_lda": "cluster = lambda opinions: opinions['head'].str[:1]",
    "04_trust": "score = lambda votes: votes.groupby('seller')['positive'].sum()",
}


@pytest.mark.slow
@pytest.mark.parametrize("in_a_file", [True, False])
def test_the_notebooks_follow_the_users_own_steps(kernel, tmp_path, in_a_file):
    """Named as on the command line, or typed into a notebook, after which the later ones know only a name."""
    (file := tmp_path / "mine.py").write_text("\n".join(OWN_STEPS.values()), encoding="utf-8")
    comments = Path(__file__).parents[1] / "stored" / "comments.csv"
    given = {name: f"{file}:{name}" for name in ("rate", "cluster", "score")}
    out = tmp_path / "my_run"
    if in_a_file:
        runner.run(comments, out, Parameters.of(**given), kernel=kernel)
        assert verify(out, execute=True) == []
    for step in [] if in_a_file else steps.STEPS:
        notebook = nbformat.read(shipped("notebooks") / f"{step}.ipynb", 4)
        cell = next(cell for cell in notebook.cells if "parameters" in cell.metadata.get("tags", []))
        cell.source += "\n" + (f"file = {str(comments)!r}" if step == steps.FIRST else OWN_STEPS.get(step, ""))
        nbformat.write(notebook, tmp_path / f"{step}.ipynb")
        execute(kernel, tmp_path / f"{step}.ipynb", tmp_path, {})
    assert_same_tables(runs.Run(steps.OVERVIEW, {"out": out}).result(), commtrust.analyze(comments, **given))
    assert_quiet(out if in_a_file else tmp_path)


@pytest.mark.slow
def test_a_hindi_run_with_one_seller_and_one_comment(kernel, tmp_path):
    (file := tmp_path / "दुकान.txt").write_text("सामान अच्छा नहीं है।\n", encoding="utf-8")
    runner.run(file, tmp_path / "run", Parameters.of(language="hi"), kernel=kernel)
    assert_same_tables(commtrust.load(tmp_path / "run"), commtrust.analyze(file, language="hi"))
    assert commtrust.load(tmp_path / "run").ranking["seller"].tolist() == ["दुकान"]
    assert_quiet(tmp_path / "run")


@pytest.mark.parametrize(
    "text",
    [
        "comment\nGreat item &amp; fast post<br/>Thanks\nLovely seller &amp; good price\nA nice &amp; cheap lamp\n",
        "seller,comment,stars,date\nAsh,Awful &amp; rude seller<br/>Never again,1,2024-01-05\nBirch,,,\nCedar,the,5,\n",
        "comment\nthe &amp; of\n",
    ],
    ids=["one seller and only praise", "one complaint among silent sellers", "no opinion"],
)
@pytest.mark.slow
def test_every_notebook_reads_well_with_little_to_go_on(kernel, tmp_path, text):
    (file := tmp_path / "few.csv").write_text(text, encoding="utf-8")
    runner.run(file, tmp_path / "run", Parameters.of(), kernel=kernel)
    assert_quiet(tmp_path / "run")
    shown = [output.get("data", {}).get("text/html", "") for output in outputs(tmp_path / "run")]
    assert "<p>None.</p>" in shown and not [page for page in shown if re.search(r"<tbody>\s*</tbody>", page)]
    # Only the tables of tokens show the characters as they were written.
    quoted = html.unescape("".join(page for page in shown if "<th>written</th>" not in page))
    assert " & " in quoted and "&amp;" not in quoted and "<br/>" not in quoted


@pytest.mark.slow
def test_the_reputation_command_takes_the_users_two_files(tmp_path):
    files = [shutil.copy(path, tmp_path) for path in (example("hi"), shipped("data") / "example_hi_dsr.csv")]
    arguments = ["reputation", *(Path(file).name for file in files), "--out", "a run", "-p", "language", "hi"]
    subprocess.run([sys.executable, "-m", "commtrust", *arguments], cwd=tmp_path, check=True)
    expected = commtrust.criteria_reputation(*files, language="hi").ranking
    assert (tmp_path / "a run" / "ranking.csv").read_text(encoding="utf-8") == runs.to_csv(expected)
    assert_quiet(tmp_path / "a run")


@pytest.mark.slow
def test_the_published_tables_notebook_runs(kernel, tmp_path):
    execute(kernel, runner.find_notebook("published_tables"), tmp_path, {})
    assert outputs(tmp_path)
    assert_quiet(tmp_path)


@pytest.mark.slow
def test_the_sweep_notebook_runs(kernel, awkward_file, tmp_path):
    given = {"file": str(awkward_file), "grid": {"m": [1, 100]}, "out": "."}
    execute(kernel, runner.find_notebook("sweep"), tmp_path, given)
    assert pd.read_csv(tmp_path / "sweep.csv")["setting"].value_counts().to_dict() == {"m=1": 7, "m=100": 7}
    assert sum("image/png" in output.get("data", {}) for output in outputs(tmp_path)) == 1
    assert_quiet(tmp_path)


def cells(path):
    """What the author wrote. A reference run's links are moved to suit its folder."""
    written = [
        cell for cell in nbformat.read(path, 4).cells if "injected-parameters" not in cell.metadata.get("tags", [])
    ]
    return [(cell.cell_type, re.sub(r"\]\((\.\./(\w+/)?)+", "](", cell.source)) for cell in written]


@pytest.mark.parametrize("name", reference_runs.COMMANDS)
def test_each_reference_run_matches_its_sources(name):
    stale = f"run `make reference-runs ARGS={name}`"
    expected = steps.STEPS if name.startswith("example") else [runner.find_notebook(name).stem]
    assert list(read_json(REFERENCES / name / MANIFEST).get("steps", [])) == expected, stale
    for step in expected:
        assert cells(REFERENCES / name / f"{step}.ipynb") == cells(shipped("notebooks") / f"{step}.ipynb"), stale
    assert_quiet(REFERENCES / name)


@pytest.mark.parametrize(("name", "fixture"), [("example", "example_result"), ("example_paper", "paper_result")])
@pytest.mark.slow
def test_the_reference_rankings_are_what_the_code_gives(name, fixture, request):
    stored, fresh = commtrust.load(REFERENCES / name).ranking, request.getfixturevalue(fixture).ranking
    # Another processor may break a near tie in the parser the other way.
    pd.testing.assert_series_equal(
        stored.set_index("seller")["trust"].sort_index(), fresh.set_index("seller")["trust"].sort_index(), atol=0.01
    )
