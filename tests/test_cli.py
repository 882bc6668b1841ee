"""The command line, in this process. Whole runs are in test_runner.py and test_notebook_runs.py."""

import hashlib
import io
import re
import subprocess
import sys

import bare_notebooks
import pandas as pd
import pytest

import commtrust
from commtrust import cli, runner
from commtrust.parameters import Parameters
from commtrust.paths import read_json, write_json
from commtrust.runs import steps
from commtrust.runs.manifest import MANIFEST


@pytest.fixture
def command(monkeypatch, capsys, tmp_path):
    """Run a command in an empty folder. Any exception but an exit would be a traceback, and fails the test."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["commtrust", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        return stopped.value.code, *capsys.readouterr()

    return call


def test_help_imports_nothing_heavy():
    done = subprocess.run([sys.executable, "-X", "importtime", "-m", "commtrust", "--help"], capture_output=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.decode().splitlines()}
    assert b"verify" in done.stdout and "typer" in imported
    assert not imported & {"pandas", "numpy", "pydantic", "papermill", "rich"}


def test_score_is_csv_when_piped_and_names_the_columns_used(command, awkward_file):
    code, out, err = command("score", awkward_file, "-p", "method", "paper", "-p", "m", "2")
    ranking = pd.read_csv(io.StringIO(out), dtype={"seller": str}, keep_default_na=False)
    expected = commtrust.analyze(awkward_file, method="paper", m=2).ranking
    assert code == 0
    assert ranking["seller"].tolist() == expected["seller"].replace("=1+1", "'=1+1").tolist()
    assert ranking["trust"].tolist() == pytest.approx(expected["trust"].tolist())
    assert set(ranking["method"]) == {"paper"}
    assert "comment = 'comment'" in err and "42 used" in err


def test_score_is_a_table_on_a_terminal(command, awkward_file, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    out = command("score", awkward_file)[1]
    assert out.split()[:3] == ["rank", "seller", "trust"] and " =1+1" in out
    assert "complaints" in out.splitlines()[0]


@pytest.mark.parametrize("pair", [("survey_parts", 2), ("survey_shows", "comments"), ("survey_sellers", "NA,00123")])
def test_score_says_that_it_writes_no_survey(command, awkward_file, pair):
    assert f"Warning: The setting '{pair[0]}' has no effect" in command("score", awkward_file, "-p", *pair)[2]


def test_values_get_their_declared_types_and_p_overrides_the_file(command, monkeypatch, tmp_path):
    settings = "seller_column: no\nK: 3\nworkers:\nm: null\nsurvey_sellers: [00123, 1.50]\npatterns: [amod, nsubj]\n"
    (tmp_path / "p.yaml").write_text(settings, encoding="utf-8")
    seen = []
    monkeypatch.setattr(runner, "run", lambda file, out, p, *rest: sys.exit(seen.append(p)))
    command("run", "-f", "p.yaml", "-p", "K", "4", "-p", "spelling", "false", "-p", "comment_column", "007")
    expected = {"seller_column": "no", "comment_column": "007", "survey_sellers": ["00123", "1.50"]}
    assert seen == [Parameters.of(K=4, spelling=False, patterns=["amod", "nsubj"], **expected)]


def test_several_comment_columns_take_a_p_each(command, monkeypatch):
    seen = []
    monkeypatch.setattr(runner, "run", lambda file, out, p, *rest: sys.exit(seen.append(p.comment_column)))
    command("run", "-p", "comment_column", "Title", "-p", "comment_column", "Pros, cons")
    assert seen == [("Title", "Pros, cons")]


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("run -p k 4", "Did you mean 'K'"),
        ("run -p K 0", "K='0'"),
        ("run -p m nan", "m='nan'"),
        ("run -p method best", "method='best'"),
        ("run -p judgements nowhere.csv", "judgements"),
        ("run -p domain cls.yaml", "cls.yaml"),
        ("run -p lexicon prices.csv", "modifier"),
        ("run -p judgements prices.csv", "judge"),
        ("run -f nowhere.yaml", "nowhere.yaml"),
        ("run -f broken.yaml", "broken.yaml is not YAML"),
        ("run -f cls.yaml", "Unknown parameter 'cls'"),
        ("run good.csv -p language hi --out . --overwrite", "not in language='hi'"),
        ("reputation good.csv dsr.csv -p language hi --out . --overwrite", "not in language='hi'"),
        ("reputation good.csv dsr.csv -p K 4", "'K' has no effect"),
        ("students .", "new or empty"),
        ("run -f list.yaml", "name: value"),
        ("run nowhere.csv", "nowhere.csv"),
        ("run prices.csv", "comment"),
        ("run --out prices.csv", "is a file"),
        ("run --out .", "holds other files"),
        ("score prices.csv", "comment"),
        ("score good.csv -p comments x", "Unknown parameter 'comments'"),
        ("verify .", "not a finished run"),
        ("reputation good.csv nowhere.csv", "nowhere.csv"),
        ("reputation good.csv prices.csv", "criterion"),
        ("notebook 04", "09_sweep"),
        ("notebook sweep -p gird 1", "Did you mean 'grid'"),
        ("notebook sweep -p grid 1", "grid='1'"),
        ("students prices.csv", "prices.csv"),
    ],
)
def test_a_mistake_is_one_line_that_names_it_and_nothing_is_written(command, tmp_path, line, named):
    files = {
        "prices.csv": "seller,price\na,1\n",
        "good.csv": "seller,comment\na,Good\n",
        "list.yaml": "- K\n",
        "cls.yaml": "cls: 3\n",
        "dsr.csv": "seller,criterion,stars,count\na,item,4,9\n",
        "broken.yaml": "K: [4\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    code, out, err = command(*line.split())
    assert code == 2 and out == ""
    assert err.startswith("Error: ") and err.count("\n") == 1 and named in err
    assert {path.name for path in tmp_path.iterdir()} == set(files)


@pytest.mark.slow
def test_a_notebooks_own_parameters_follow_their_defaults_types(command, monkeypatch, tmp_path):
    cell = 'seeds = [0]\nquick = False\ntitle = "x"\nsample = None\nK = None\nout = "my_run"'
    bare_notebooks.write_notebook(tmp_path / "11_demo.ipynb", cell, "open(sample).close()")
    monkeypatch.setattr(runner, "shipped", lambda name: tmp_path)
    line = "notebook demo --out done -p seeds [4,7] -p quick false -p title 007 -p sample 11_demo.ipynb -p K 4"
    assert command(*line.split())[0] == 0
    assert read_json(tmp_path / "done" / MANIFEST)["parameters"] == {
        "seeds": [4, 7],
        "quick": False,
        "title": "007",
        "sample": str((tmp_path / "11_demo.ipynb").resolve()),
        "K": 4,
    }
    assert "holds a finished run" in command(*line.split())[2]
    assert "not made by `commtrust run`" in command("verify", "done")[2]


def test_clearing_the_cache_removes_comment_text_and_nothing_foreign(command, awkward_file, empty_cache):
    commtrust.analyze(awkward_file)
    shelf = next(empty_cache.glob("parses/*"))
    (model := empty_cache / "stanford/en/en/pos/combined.pt").parent.mkdir(parents=True)
    model.write_bytes(b"downloaded")
    write_json({"md5": hashlib.md5(b"downloaded").hexdigest()}, empty_cache / "stanford/en/resources.json")
    names = ["thesis.txt", "data/reviews.csv", "data/aste/14lap/dev.txt", "steps/1.json", "stanford/en/en/pos/mine.pt"]
    mine = {shelf / "mine.parquet", *(empty_cache / name for name in names)}
    for path in mine:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b"mine")
    assert str(empty_cache) in command("cache")[1] and model.exists()
    command("cache", "--clear")
    assert {path for path in empty_cache.rglob("*") if path.is_file()} == mine


def test_a_command_says_which_languages_it_read_and_whose_feedback_it_discounted(command, tmp_path):
    honest = [("honest", f"Good {thing}", thing) for thing in ("price", "lamp", "seller")]
    rows = [*honest, *[("padded", f"Great item number {number}", "kim_1984") for number in range(12)]]
    pd.DataFrame(rows, columns=["seller", "comment", "buyer"]).to_csv(tmp_path / "a.csv", index=False)
    said = command("score", "a.csv")[2]
    assert "Languages: 15 English." in said
    assert re.search(r"Repeats for padded \(.*buyer.*\): 12, counted as 1\.0", said) and "honest" not in said


def test_students_writes_every_notebook(command, tmp_path):
    assert command("students", "class one")[0] == 0
    assert {path.stem for path in (tmp_path / "class one").glob("*.ipynb")} > set(steps.STEPS)


def test_fetch_hands_on_the_name_and_a_default_file(command, monkeypatch):
    monkeypatch.setattr("commtrust.evaluation.datasets.export", lambda name, path: [f"{name} in {path}"])
    assert command("fetch", "hotels")[:2] == (0, "hotels in hotels.csv\n")
    assert command("fetch", "amazon")[0] == 2


def test_parameters_lists_each_with_both_presets(command):
    out = command("parameters")[1]
    assert [line.split()[0] for line in out.splitlines()[::2]] == list(Parameters.model_fields)
    assert "K (paper: 7; extended: None)" in out
