"""The run folder as notebooks see it, without a kernel."""

import csv
import io
import json
import shutil
import subprocess
from pathlib import Path

import pandas as pd
import pytest

import commtrust
from commtrust import runs
from commtrust.errors import InputError
from commtrust.paths import checksum, example, files_in, read_json, replacing, write_json
from commtrust.runs import Outputs, Run, steps
from commtrust.runs.manifest import MANIFEST

FIRST, SECOND, THIRD, FOURTH = list(steps.STEPS)[:4]
STORED = Path(__file__).parents[1] / "stored" / "format_1"
TABLE = pd.DataFrame({"seller": ["00123", "NA"], "count": [1, 2]})


def do(step, out, **settings):
    """Open a step and write its tables."""
    run = Run(step, {"out": out, **settings})
    run.write(**dict.fromkeys(steps.PIPELINE[step], TABLE))
    return run


def test_later_steps_inherit_parameters_and_tables_keep_their_attrs(tmp_path):
    table = TABLE.copy()
    table.attrs = {"columns": {"seller": "Shop"}, "scale": None}
    Run(FIRST, {"out": tmp_path, "method": "paper"}).write(comments=table, sentences=table)
    do(SECOND, tmp_path, senses="first")
    run = Run(THIRD, {"out": tmp_path, "K": None, "method": "a variable of the notebook's"})
    assert (run.parameters.method, run.parameters.senses, run.parameters.K) == ("paper", "first", 7)
    pd.testing.assert_frame_equal(run.read("comments"), table)
    assert run.read("comments").attrs == table.attrs


def test_no_file_means_the_example_in_that_language(tmp_path):
    assert Run(FIRST, {"out": tmp_path, "file": None, "language": "hi"}).file == example("hi")


def test_a_notebook_opened_alone_names_the_first_step_to_run(tmp_path):
    with pytest.raises(InputError, match=f"Run {FIRST}.ipynb first"):
        Run(FOURTH, {"out": tmp_path / "new"})
    assert not (tmp_path / "new").exists()
    do(FIRST, tmp_path)
    Run(SECOND, {"out": tmp_path})  # opened, but stopped before it wrote
    with pytest.raises(InputError, match=f"Run {SECOND}.ipynb first"):
        Run(FOURTH, {"out": tmp_path})


def test_a_parameter_changed_upstream_removes_what_followed_from_the_old_one(tmp_path):
    for step in (FIRST, SECOND, THIRD, FOURTH):
        still_open = do(step, tmp_path)
    do(SECOND, tmp_path)
    assert (tmp_path / "ranking.csv").exists()

    do(SECOND, tmp_path, negation="relation")
    assert not (tmp_path / "ranking.csv").exists()
    with pytest.raises(InputError, match=f"Run {THIRD}.ipynb first"):
        Run(FOURTH, {"out": tmp_path})
    for use in (lambda: still_open.read("comments"), lambda: still_open.write(ranking=TABLE)):
        with pytest.raises(InputError, match=f"run {FOURTH}.ipynb from the top"):
            use()


@pytest.mark.parametrize(("name", "step"), [("file", FIRST), ("lexicon", SECOND)])
def test_an_edited_file_makes_its_step_stale(tmp_path, name, step):
    files = {"file": tmp_path / "comments.csv", "lexicon": tmp_path / "lexicon.csv"}
    for path in files.values():
        path.write_bytes(b"before")
    do(FIRST, tmp_path / "run", **files)
    do(SECOND, tmp_path / "run", **files)
    files[name].write_bytes(b"after")
    with pytest.raises(InputError, match=f"Run {step}.ipynb again: its {name} has changed"):
        Run(THIRD, {"out": tmp_path / "run"})


def test_a_damaged_table_names_its_step(tmp_path):
    do(FIRST, tmp_path)
    (tmp_path / "tables" / "sentences.parquet").write_bytes(b"PAR1 and no more")
    with pytest.raises(InputError, match=f"run {FIRST}.ipynb again"):
        Run(SECOND, {"out": tmp_path}).read("sentences")


def test_a_notebook_writes_into_neither_a_finished_run_nor_other_files(tmp_path):
    (tmp_path / "thesis.txt").write_bytes(b"mine")
    with pytest.raises(InputError, match="holds other files"):
        Run(FIRST, {"out": tmp_path})
    do(FIRST, tmp_path / "run")
    write_json({"format": 2, "versions": steps.versions()}, tmp_path / "run" / MANIFEST)
    with pytest.raises(InputError, match="holds a finished run"):
        Run(FIRST, {"out": tmp_path / "run", "spelling": False})


def test_the_overview_computes_its_own_result_from_what_has_been_set_so_far(tmp_path, awkward_file):
    do(FIRST, tmp_path, file=awkward_file, method="paper")
    result = Run(steps.OVERVIEW, {"out": tmp_path}).result()
    pd.testing.assert_frame_equal(result.ranking, commtrust.analyze(awkward_file, method="paper").ranking)


@pytest.mark.parametrize("dtype", ["str", object, "category"])
def test_csv_text_is_inert_and_numbers_are_untouched(dtype):
    formulas = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "\n=1"]
    plain = ["a=b", "00123", "<script>", 'two\nlines, "quoted"', "अच्छा"]
    table = pd.DataFrame({"text": pd.Series([*formulas, *plain, "a\r=1", None], dtype=dtype), "rating": -1})
    rows = list(csv.DictReader(io.StringIO(runs.to_csv(table), newline="")))
    assert [row["text"] for row in rows] == [*(f"'{text}" for text in formulas), *plain, "a\n=1", ""]
    assert {row["rating"] for row in rows} == {"-1"}


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (path := tmp_path / "table.csv").write_bytes(b"old")
    with pytest.raises(OSError, match="full"), replacing(path) as partial:
        partial.write_bytes(b"half")
        raise OSError("full")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


def test_a_folders_checksum_follows_names_and_contents(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"good")
    seen = {checksum(tmp_path)}
    (tmp_path / "a.txt").rename(tmp_path / "b.txt")
    seen.add(checksum(tmp_path))
    (tmp_path / "b.txt").write_bytes(b"bad")
    assert len(seen | {checksum(tmp_path)}) == 3


@pytest.mark.parametrize("name", [".DS_Store", ".ipynb_checkpoints/a-checkpoint.csv", "__MACOSX/._a.csv", "Thumbs.db"])
def test_looking_at_a_folder_changes_nothing(tmp_path, name):
    def look(folder):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(b"left behind")

    (comments := tmp_path / "comments").mkdir()
    (comments / "a.csv").write_bytes(b"comment")
    look(tmp_path / "run")
    do(FIRST, tmp_path / "run", file=comments)
    look(comments)
    assert Run(SECOND, {"out": tmp_path / "run"}).read("comments").equals(TABLE)


def test_a_function_defined_in_a_notebook_is_named_but_not_called_by_the_later_ones(tmp_path):
    do(FIRST, tmp_path)
    assert do(SECOND, tmp_path, rate=len).parameters.rate is len
    assert Run(THIRD, {"out": tmp_path}).parameters.rate == "<function len>"


def test_a_stored_folder_is_finished_and_is_replaced_only_when_asked(tmp_path):
    runs.store(tmp_path, {"a.csv": b"1"}, {"comparison": 1})
    with pytest.raises(InputError, match="holds a finished run"):
        runs.store(tmp_path, {"b.csv": b"2"}, {})
    runs.store(tmp_path, {"b.csv": b"2"}, {"comparison": 2}, overwrite=True)
    assert {path.name for path in files_in(tmp_path)} == {"b.csv", MANIFEST}
    assert read_json(tmp_path / MANIFEST)["outputs"] == {"b.csv": checksum(tmp_path / "b.csv")}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda manifest: "{", "not a finished run"),
        (lambda manifest: "[1]", "not a finished run"),
        (lambda manifest: json.dumps(manifest | {"format": 4}), "upgrade"),
        (lambda manifest: json.dumps({"format": 1}), "damaged"),
        (lambda manifest: json.dumps(manifest | {"steps": 7}), "damaged"),
        (lambda manifest: json.dumps(manifest | {"parameters": None}), "damaged"),
        (lambda manifest: json.dumps(manifest | {"outputs": []}), "damaged"),
        (lambda manifest: json.dumps(manifest).replace('"level": 0.9', '"level": "high"'), "damaged.*level"),
    ],
)
def test_load_refuses_an_unfinished_newer_or_damaged_run(tmp_path, change, message):
    folder = shutil.copytree(STORED, tmp_path / "run")
    (folder / MANIFEST).write_text(change(read_json(folder / MANIFEST)), encoding="utf-8")
    with pytest.raises(InputError, match=message):
        commtrust.load(folder)


def test_load_refuses_another_runs_table(tmp_path):
    folder = shutil.copytree(STORED, tmp_path / "run")
    commtrust.load(STORED).ranking.assign(seller=["a", "b"]).to_parquet(folder / "tables" / "ranking.parquet")
    with pytest.raises(InputError, match="ranking table .* from another run"):
        commtrust.load(folder)


def test_a_rewritten_table_removes_what_followed_from_the_old_one(tmp_path):
    for step in (FIRST, SECOND, THIRD):
        do(step, tmp_path)
    Run(SECOND, {"out": tmp_path}).write(rated=TABLE.head(1))
    assert not (tmp_path / "expressions.csv").exists()


def test_tables_made_by_other_code_are_stale(tmp_path, monkeypatch):
    do(FIRST, tmp_path)
    monkeypatch.setattr(steps, "versions", lambda: {"commtrust": "9"})
    with pytest.raises(InputError, match=f"Run {FIRST}.ipynb again: commtrust has changed"):
        Run(SECOND, {"out": tmp_path})


def test_a_mistyped_path_stores_nothing_and_says_what_paths_are_relative_to(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace = {"out": "my_run", "file": None, "comments": TABLE}
    namespace["run"] = do(FIRST, "my_run", file=None)
    namespace["file"] = "reveiws.csv"
    with pytest.raises(InputError, match="reveiws.csv.* relative to") as refusal:
        Run(FIRST, namespace)
    assert str(tmp_path) in str(refusal.value)
    assert not {"run", "comments"} & set(namespace)
    assert Run(SECOND, {"out": "my_run"}).file == example()


def test_the_example_cannot_be_stored_under_a_file_that_then_fails_to_read(tmp_path):
    (tmp_path / "prices.csv").write_bytes(b"price")
    namespace = {"out": tmp_path / "run", "file": None, "comments": TABLE, "mine": TABLE}
    namespace["run"] = Run(FIRST, namespace)
    namespace["run"] = Run(FIRST, namespace)
    assert "comments" in namespace
    namespace["file"] = tmp_path / "prices.csv"
    Run(FIRST, namespace)
    assert "comments" not in namespace and "mine" in namespace


def test_a_notebook_replaces_neither_an_input_nor_a_file_of_the_users(tmp_path):
    do(FIRST, tmp_path), do(SECOND, tmp_path), do(THIRD, tmp_path)
    (tmp_path / "ranking.csv").write_bytes(b"mine")
    with pytest.raises(InputError, match="ranking.csv is in the way"):
        do(FOURTH, tmp_path)
    lexicon = (tmp_path / "expressions.csv").read_bytes()
    do(SECOND, tmp_path, lexicon=tmp_path / "expressions.csv")
    with pytest.raises(InputError, match="would overwrite an input"):
        do(THIRD, tmp_path)
    assert (tmp_path / "ranking.csv").read_bytes() == b"mine"
    assert (tmp_path / "expressions.csv").read_bytes() == lexicon


def test_a_notebook_that_stands_alone_replaces_only_its_own_tables(tmp_path):
    (tmp_path / "profiles.csv").write_bytes(b"mine")
    for rows in (1, 2):
        Outputs("10_demo", {"out": tmp_path}).write(ranking=TABLE.head(rows))
    assert len(pd.read_csv(tmp_path / "ranking.csv")) == 2
    with pytest.raises(InputError, match="in the way"):
        Outputs("10_demo", {"out": tmp_path}).write(profiles=TABLE)
    with pytest.raises(InputError, match="an input"):
        Outputs("10_demo", {"out": tmp_path, "dsr": tmp_path / "ranking.csv"}).write(ranking=TABLE)
    assert (tmp_path / "profiles.csv").read_bytes() == b"mine"


def test_a_sweep_inside_the_folder_does_not_keep_the_first_notebook_out(tmp_path):
    Outputs("09_sweep", {"out": tmp_path / "sweep"}).write(sweep=TABLE)
    do(FIRST, tmp_path)
    assert (tmp_path / "tables" / "comments.parquet").exists()


def test_a_damaged_record_cannot_name_a_file_outside_the_folder(tmp_path):
    (tmp_path / "thesis.txt").write_bytes(b"mine")
    write_json({FIRST: {"files": {"../thesis.txt": None}}}, tmp_path / "run" / ".steps.json")
    do(FIRST, tmp_path / "run")
    assert (tmp_path / "thesis.txt").exists()


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_git_sees_none_of_a_runs_files_and_all_of_the_users(tmp_path):
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    (tmp_path / "thesis.txt").write_bytes(b"mine")
    do(FIRST, tmp_path / "run")
    Outputs("09_sweep", {"out": tmp_path}).write(sweep=TABLE)
    (tmp_path / "sweep.csv").write_bytes(b"edited")
    with pytest.warns(UserWarning, match="sweep.edited-1.csv"):
        Outputs("09_sweep", {"out": tmp_path}).write(sweep=TABLE)
    (tmp_path / ".ipynb_checkpoints").mkdir()
    shutil.copy(tmp_path / "sweep.csv", tmp_path / ".ipynb_checkpoints")
    seen = subprocess.run(["git", "status", "-suall"], cwd=tmp_path, capture_output=True, text=True).stdout
    assert seen.split() == ["??", "thesis.txt"]
