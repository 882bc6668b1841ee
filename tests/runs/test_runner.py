"""Whole runs of the bare notebooks: reuse, the guards, what a failure leaves, and verification."""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import bare_notebooks
import nbformat
import pandas as pd
import psutil
import pytest
import yaml

import commtrust
from commtrust import domains, runner, runs, sweep, trust, verification
from commtrust.errors import InputError, NotebookError
from commtrust.parameters import Parameters
from commtrust.paths import read_json, write_json
from commtrust.runs import steps
from commtrust.runs.engine import execute
from commtrust.runs.kernel import shared_kernel
from commtrust.runs.manifest import MANIFEST, read_manifest
from commtrust.verification import verify

pytestmark = pytest.mark.slow

STEPS = list(steps.STEPS)
BARE_COMMAND = (
    "import pathlib, sys; from commtrust import cli, runner; notebooks = pathlib.Path(sys.argv.pop(1)); "
    "runner.shipped = lambda name: notebooks; cli.main()"
)


@pytest.fixture(scope="module", autouse=True)
def notebooks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bare notebooks")
    bare_notebooks.write_all(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runner, "shipped", lambda name: folder)
        yield folder


@pytest.fixture(scope="module")
def kernel():
    with shared_kernel() as started:
        yield started


@pytest.fixture(scope="module")
def finished(tmp_path_factory, notebooks, kernel, awkward_file):
    folder = tmp_path_factory.mktemp("runs") / "a {run} with spaces"
    runner.run(awkward_file, folder, Parameters.of(), kernel=kernel)
    return folder


@pytest.fixture
def copy(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "copy")


def executed(folder):
    return [step for step, record in read_manifest(folder)["steps"].items() if not record["reused"]]


def assert_equals_analyze(folder, file, **parameters):
    stored, fresh = commtrust.load(folder), commtrust.analyze(file, **parameters)
    assert stored.parameters == fresh.parameters
    for name in steps.RESULT_TABLES:
        pd.testing.assert_frame_equal(getattr(stored, name), getattr(fresh, name))


def test_the_manifest_records_the_run_and_is_written_last(finished, awkward_file):
    manifest = read_manifest(finished)
    assert manifest["format"] == 3
    assert manifest["checksums"]["file"] == hashlib.sha256(awkward_file.read_bytes()).hexdigest()
    assert len(manifest["checksums"]["models"]) == 64
    assert manifest["versions"]["pandas"] == pd.__version__
    assert list(manifest["steps"]) == STEPS
    assert (finished / MANIFEST).stat().st_mtime == max(file.stat().st_mtime for file in finished.rglob("*"))


def test_load_returns_the_names_that_the_csv_makes_inert(finished, awkward_file):
    assert_equals_analyze(finished, awkward_file)
    written = set(pd.read_csv(finished / "ranking.csv", dtype=str, keep_default_na=False)["seller"])
    assert written ^ set(commtrust.load(finished).ranking["seller"]) == {"=1+1", "'=1+1"}


def test_a_new_k_in_a_new_folder_executes_only_the_later_steps(finished, awkward_file, kernel, tmp_path):
    runner.run(awkward_file, tmp_path, Parameters.of(K=2), kernel=kernel)
    assert executed(tmp_path) == STEPS[2:]
    assert (tmp_path / "02_extraction.ipynb").read_bytes() == (finished / "02_extraction.ipynb").read_bytes()
    assert_equals_analyze(tmp_path, awkward_file, K=2)
    assert set(domains.read(str(tmp_path / "domain.yaml"))) == set(commtrust.load(tmp_path).expressions["dimension"])


def test_a_new_m_in_the_same_folder_needs_overwrite(copy, awkward_file, kernel):
    with pytest.raises(InputError, match="holds a finished run"):
        runner.run(awkward_file, copy, Parameters.of(m=50))
    assert commtrust.load(copy).parameters.m is None
    runner.run(awkward_file, copy, Parameters.of(m=50), overwrite=True, kernel=kernel)
    assert executed(copy) == STEPS[3:]
    assert_equals_analyze(copy, awkward_file, m=50)


def test_a_finished_run_stays_whole_until_its_successor_is(copy, awkward_file, kernel, tmp_path):
    (file := tmp_path / "mine.py").write_text("def score(votes):\n    return 1 / 0\n", encoding="utf-8")
    before, p = contents(copy), Parameters.of(score=f"{file}:score")
    with pytest.raises(NotebookError, match="ZeroDivisionError.*unfinished-run"):
        runner.run(awkward_file, copy, p, overwrite=True, kernel=kernel)
    assert before.items() <= contents(copy).items() and verify(copy) == []

    file.write_text("def score(votes):\n    return votes.groupby('seller')['positive'].mean()\n", encoding="utf-8")
    runner.run(awkward_file, copy, p, overwrite=True, kernel=kernel)
    assert set(contents(copy)) == set(before) and not (copy / "unfinished-run").exists()
    assert commtrust.load(copy).parameters == p and verify(copy, execute=True) == []


def test_an_edited_step_is_run_again_and_a_stored_one_is_never_executed(awkward_file, kernel, tmp_path):
    file, out, witness = tmp_path / "mine.py", tmp_path / "run", tmp_path / "called"
    for name in ("first", "second"):
        source = f"def cluster(opinions):\n    open('{witness.as_posix()}', 'w').close()\n"
        file.write_text(source + f"    return ['{name}'] * len(opinions)\n", encoding="utf-8")
        runner.run(awkward_file, out, Parameters.of(cluster=f"{file}:cluster"), overwrite=True, kernel=kernel)
        assert set(commtrust.load(out).profiles["dimension"]) == {name}
    assert executed(out) == STEPS[2:]
    assert read_manifest(out)["checksums"]["cluster"] == hashlib.sha256(file.read_bytes()).hexdigest()

    witness.unlink()
    with pytest.warns(UserWarning, match="cluster=mine.py:cluster is taken as stored"):
        assert verify(out) == []
    for result in (commtrust.load(out), runs.Run("05_user_study", {"out": out}).result()):
        with pytest.raises(InputError, match="executes nothing"):
            commtrust.analyze(awkward_file, **result.parameters.model_dump())
    assert not witness.exists()
    assert verify(out, execute=True) == [] and witness.exists()


def test_a_runs_themes_can_be_edited_in_place_and_outlive_their_file(awkward_file, kernel, tmp_path):
    runner.run(awkward_file, tmp_path, Parameters.of(seed=77), kernel=kernel)
    written = yaml.safe_load((tmp_path / "themes.yaml").read_bytes())
    assert written and set(written) <= set(pd.read_csv(tmp_path / "themes.csv")["theme"])
    (tmp_path / "themes.yaml").write_bytes(edited := b"lateness: [slow delivery]\n")
    runner.run(awkward_file, tmp_path, Parameters.of(seed=77, themes=tmp_path / "themes.yaml"), True, kernel=kernel)
    assert executed(tmp_path) == STEPS[3:] and (tmp_path / "themes.yaml").read_bytes() == edited
    (tmp_path / "themes.yaml").unlink()
    assert "lateness" in {*commtrust.load(tmp_path).themes()["theme"]} & {
        *pd.read_csv(tmp_path / "themes.csv")["theme"]
    }


def test_a_run_opens_after_its_domain_has_gone(awkward_file, kernel, tmp_path):
    (domain := tmp_path / "mine.yaml").write_text("post: [delivery]\nmoney: [price]\n", encoding="utf-8")
    runner.run(awkward_file, tmp_path / "run", Parameters.of(domain=domain), kernel=kernel)
    domain.unlink()
    result = commtrust.load(tmp_path / "run")
    _, profiles = trust.score(result.expressions, result.comments, result.parameters)
    pd.testing.assert_frame_equal(profiles, result.profiles)


def test_a_damaged_step_is_executed_again(copy, awkward_file, kernel, empty_cache):
    (copy / "tables" / "ranking.parquet").write_bytes(b"damaged")
    with pytest.warns(UserWarning, match="ranking.parquet has changed"):
        runner.run(awkward_file, copy, Parameters.of(), overwrite=True, kernel=kernel)
    assert executed(copy) == ["04_trust"]  # It gave the same tables, so those after it still stand.
    assert len(commtrust.load(copy).ranking) == 7


def test_an_edited_input_or_notebook_is_never_reused(awkward_file, notebooks, kernel, tmp_path, monkeypatch):
    file, out = Path(shutil.copy(awkward_file, tmp_path)), tmp_path / "run"
    runner.run(file, out, Parameters.of(), kernel=kernel)
    file.write_bytes(file.read_bytes().replace(b"00123", b"00124"))
    runner.run(file, out, Parameters.of(), overwrite=True, kernel=kernel)
    assert executed(out) == STEPS

    edited = shutil.copytree(notebooks, tmp_path / "edited")
    bare_notebooks.write_notebook(edited / "05_user_study.ipynb", "out = None\n" + "\n".join(survey_defaults()), "1")
    monkeypatch.setattr(runner, "shipped", lambda name: edited)
    runner.run(file, out, Parameters.of(), overwrite=True, kernel=kernel)
    assert executed(out) == ["05_user_study"]


def survey_defaults():
    return [f"{name} = None" for name in steps.parameters_of("05_user_study")]


def test_other_files_are_refused_and_survive_overwrite(finished, awkward_file, kernel, tmp_path):
    (tmp_path / "thesis.txt").write_bytes(b"mine")
    with pytest.raises(InputError, match="holds other files"):
        runner.run(awkward_file, tmp_path, Parameters.of())
    assert [file.name for file in tmp_path.iterdir()] == ["thesis.txt"]
    runner.run(awkward_file, tmp_path, Parameters.of(), overwrite=True, kernel=kernel)
    assert (tmp_path / "thesis.txt").read_bytes() == b"mine"


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", ["profiles.csv", "report.html", "04_trust.ipynb", MANIFEST, "tables/rated.parquet"])
def test_a_file_with_an_outputs_name_is_never_replaced(name, awkward_file, tmp_path):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_bytes(b'{"format": "mine"}')
    with pytest.raises(InputError, match="is in the way"):
        runner.run(awkward_file, tmp_path, Parameters.of(), overwrite=True)
    assert contents(tmp_path) == {name: b'{"format": "mine"}'}


def test_an_input_is_never_replaced(copy, awkward_file):
    shutil.copy(awkward_file, copy / "profiles.csv")
    (copy / "user_study.csv").write_bytes(b"judge,left,right,preferred\na,NA,00123,NA\n")
    before = contents(copy)
    for file, given in [(copy / "profiles.csv", {}), (awkward_file, {"judgements": copy / "user_study.csv"})]:
        with pytest.raises(InputError, match="would overwrite an input"):
            runner.run(file, copy, Parameters.of(**given), overwrite=True)
    assert contents(copy) == before


def test_overwriting_keeps_what_the_user_edited_or_added(copy, awkward_file, kernel):
    for name in ("ranking.csv", "user_study.csv", "domain.yaml"):
        (copy / name).write_bytes(b"mine")
    with pytest.warns(UserWarning, match="kept as ranking.edited-1.csv"):
        runner.run(awkward_file, copy, Parameters.of(m=9), overwrite=True, kernel=kernel)
    kept = {name for name, content in contents(copy).items() if content == b"mine"}
    assert kept == {"ranking.edited-1.csv", "user_study.csv", "domain.yaml"}
    assert verify(copy) == []


def test_a_format_1_run_can_be_overwritten(finished, awkward_file, kernel, tmp_path):
    out = shutil.copytree(Path(__file__).parents[1] / "stored" / "format_1", tmp_path / "old")
    write_json({"metadata": {"papermill": {}}}, out / "04_trust.ipynb")
    with pytest.raises(InputError, match="holds a finished run"):
        runner.run(awkward_file, out, Parameters.of())
    runner.run(awkward_file, out, Parameters.of(), overwrite=True, kernel=kernel)
    assert set(contents(out)) == set(contents(finished))
    assert_equals_analyze(out, awkward_file)


def test_a_finished_run_can_be_executed_again_and_stays_as_it_is(copy):
    before = contents(copy)
    run = runs.Run("04_trust", {"out": copy})
    run.write(ranking=run.read("ranking").head(1))
    run.path("report.html").write_bytes(b"new")
    assert contents(copy) == before


def test_a_figure_that_is_shown_is_kept_and_follows_its_step(finished):
    (name,) = [name for name in read_manifest(finished)["outputs"] if name.startswith("figures/")]
    assert name == "figures/04-01-trust-of-x-by-rank.pdf"
    content = (finished / name).read_bytes()
    assert content.startswith(b"%PDF") and b"/Type3" not in content


def test_a_long_tmpdir_and_a_cache_that_cannot_be_written_stop_nothing(notebooks, awkward_file, tmp_path):
    (scratch := tmp_path / ("long" * 40)).mkdir()
    (tmp_path / "a file").touch()
    env = os.environ | {"TMPDIR": str(scratch), "COMMTRUST_CACHE": str(tmp_path / "a file" / "cache")}
    command = [sys.executable, "-c", BARE_COMMAND, notebooks, "run", awkward_file, "--out", tmp_path / "run"]
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    assert "set COMMTRUST_CACHE" in done.stderr
    assert len(commtrust.load(tmp_path / "run").ranking) == 7


def test_verify_allows_a_close_call_to_tip_but_no_more(finished, monkeypatch):
    def another_processor(comments):
        stored = commtrust.load(finished)
        tipped = stored.expressions["row"].isin(stored.expressions["row"].unique()[:comments])
        expressions = stored.expressions[~tipped].assign(warmth=lambda table: table["warmth"] + 0.001)
        monkeypatch.setattr(verification, "analyze", lambda *_, **__: replace(stored, expressions=expressions))
        return verify(finished)

    assert another_processor(comments=1) == []
    assert another_processor(comments=2)[0].startswith("The expressions of 2 of 42 comments differ")


def test_the_out_folder_may_not_be_inside_the_input_folder(awkward_file):
    with pytest.raises(InputError, match="must be outside"):
        runner.run(awkward_file.parent, awkward_file.parent / "run", Parameters.of())


def test_text_is_injected_as_text_and_each_notebook_starts_clean(kernel, tmp_path):
    texts = ['"; raise SystemExit #', "\\", "'''\n%cd /", "{out} {{ x }}", "00123", "false", "अच्छा\u2028"]
    (out := tmp_path / "out").mkdir()
    dump = "import json, pathlib; pathlib.Path('seen.json').write_text(json.dumps({'texts': texts}))"
    bare_notebooks.write_notebook(tmp_path / "first.ipynb", "texts = []", dump)
    bare_notebooks.write_notebook(tmp_path / "second.ipynb", "", "'texts' in globals()")
    execute(kernel, tmp_path / "first.ipynb", out, {"texts": texts})
    execute(kernel, tmp_path / "second.ipynb", out, {})
    assert read_json(out / "seen.json") == {"texts": texts}
    assert nbformat.read(out / "second.ipynb", 4).cells[-1].outputs[0].data["text/plain"] == "False"


def test_an_input_error_in_a_notebook_comes_out_as_itself(kernel, awkward_file, tmp_path):
    with pytest.raises(InputError, match="language"):
        runner.run(commtrust.paths.example("hi"), tmp_path, Parameters.of(language="en"), kernel=kernel)
    assert not (tmp_path / MANIFEST).exists()


def wait_until(condition):
    for _ in range(2400):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("waited two minutes")


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("trouble", "stop", "message"),
    [
        ("hang", "SIGINT", "Stopped"),
        ("hang", "SIGKILL", ""),
        ("full disk", None, "No space left on device"),
        ("out of memory", None, "Python was killed"),
    ],
)
def test_a_failed_run_is_not_finished_and_resumes(
    trouble, stop, message, finished, notebooks, awkward_file, kernel, tmp_path
):
    if stop and os.name != "posix":
        pytest.skip("needs POSIX signals")
    out, seed = tmp_path / "run", len(message) + 1  # a seed of its own, so that notebook 03 has to execute
    command = [
        sys.executable,
        "-c",
        # A shell's background job ignores Ctrl-C, and passes that on to its children.
        f"import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n{BARE_COMMAND}",
        notebooks,
        "run",
        awkward_file,
        "--out",
        out,
        "-p",
        "seed",
        str(seed),
    ]
    with subprocess.Popen(command, env=os.environ | {"TROUBLE": trouble}, stderr=subprocess.PIPE, text=True) as process:
        if stop:
            pid = tmp_path / "kernel.pid"
            wait_until(lambda: pid.exists() and pid.read_bytes())
            with pytest.raises(InputError, match="Another run is writing"):
                runner.run(awkward_file, out, Parameters.of())
            process.send_signal(getattr(signal, stop))
            wait_until(lambda: is_gone(int(pid.read_bytes())))
        said = process.communicate()[1]
    assert process.returncode != 0
    assert message in said and "Traceback" not in said
    with pytest.raises(InputError, match="not a finished run"):
        commtrust.load(out)
    assert not list(out.rglob("*expressions*"))
    kept = nbformat.read(out / "03_lexical_lda.ipynb", 4)
    assert trouble != "full disk" or kept.cells[-1].outputs[-1].ename == "OSError"

    runner.run(awkward_file, out, Parameters.of(seed=seed), kernel=kernel)
    assert executed(out) == STEPS[2:]
    assert_equals_analyze(out, awkward_file, seed=seed)


def test_verify_passes_a_sound_run_even_with_its_input_moved(copy, awkward_file, tmp_path):
    assert verify(copy) == []
    assert verify(copy, shutil.copy(awkward_file, tmp_path / "moved.csv")) == []


def test_verify_reports_an_edited_csv_and_a_table_that_does_not_follow(copy):
    (copy / "profiles.csv").write_bytes(b"seller\n")
    ranking = commtrust.load(copy).ranking
    ranking.loc[0, "trust"] += 0.001
    ranking.to_parquet(copy / "tables" / "ranking.parquet")
    assert verify(copy) == [
        "tables/ranking.parquet was changed or removed after the run.",
        "profiles.csv was changed or removed after the run.",
        "ranking.trust differs in 1 of 7 rows.",
    ]


def test_verify_reports_a_changed_input(copy, awkward_file, tmp_path):
    (other := tmp_path / "other.csv").write_bytes(awkward_file.read_bytes() + b"NA,Good price,\n")
    found = verify(copy, other)
    assert found[:2] == ["The checksum of the file has changed.", "comments had 42 rows and now has 43."]


def test_a_sweep_parses_once_and_compares_each_setting_with_the_first(finished, awkward_file, tmp_path):
    rankings = sweep.run_grid(awkward_file, {"prior": "neutral", "m": [1, 500]}, tmp_path)
    table = sweep.movement(rankings)
    assert table.index.tolist() == ["m=1", "m=500"]
    assert table.loc["m=1", ["tau", "sellers moved"]].tolist() == [pytest.approx(1), 0]
    assert table["spread of trust"].is_monotonic_decreasing
    for m, folder in zip([1, 500], table["folder"], strict=True):
        assert executed(tmp_path / folder) == STEPS[3:]
        assert_equals_analyze(tmp_path / folder, awkward_file, prior="neutral", m=m)


def test_movement_counts_a_swap():
    rankings = pd.DataFrame({"setting": list("aaabbb"), "seller": list("xyzyxz"), "rank": [1, 2, 3] * 2})
    row = sweep.movement(rankings.assign(trust=0.5, folder="")).loc["b"]
    assert row[["best seller", "tau", "sellers moved", "largest move"]].tolist() == ["y", pytest.approx(1 / 3), 2, 1]


@pytest.mark.parametrize(("grid", "named"), [({"m": [6, -1]}, "m=-1"), ({"k": [4]}, "'K'"), ({"m": []}, "grid")])
def test_a_bad_grid_is_refused_before_any_run(grid, named, tmp_path):
    with pytest.raises(InputError, match=named):
        sweep.run_grid(None, grid, tmp_path)
    assert not list(tmp_path.iterdir())
