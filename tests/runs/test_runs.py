"""The run folder as notebooks see it, without a kernel."""

import csv
import io
import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import commtrust
from commtrust import runs
from commtrust.errors import InputError
from commtrust.paths import checksum, example, replacing
from commtrust.runs import Run

FIRST, SECOND, THIRD, FOURTH = list(runs.STEPS)[:4]
STORED = Path(__file__).parents[1] / "stored" / "format_1"
TABLE = pd.DataFrame({"seller": ["00123", "NA"], "count": [1, 2]})


def do(step, out, **settings):
    """Open a step and write its tables."""
    run = Run(step, {"out": out, **settings})
    run.write(**{Path(name).stem: TABLE for name in runs.STEPS[step] if name.endswith(".parquet")})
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
        with pytest.raises(InputError, match=f"{SECOND}.ipynb ran with other parameters"):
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
    runs.write_json({"format": 1}, tmp_path / "run" / runs.MANIFEST)
    with pytest.raises(InputError, match="holds a finished run"):
        Run(FIRST, {"out": tmp_path / "run", "spelling": False})


def test_the_overview_computes_its_own_result_from_what_has_been_set_so_far(tmp_path, awkward_file):
    do(FIRST, tmp_path, file=awkward_file, method="paper")
    result = Run(runs.OVERVIEW, {"out": tmp_path}).result()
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


def test_a_stored_format_1_run_still_opens():
    """Never regenerate this folder: it stands for the runs that users have kept."""
    result = commtrust.load(STORED)
    assert result.parameters.method == "extended"
    assert result.ranking["seller"].tolist() == ["00123", "=1+1"]
    assert result.summary()["rows"] == 6
    assert "slow" in result.explain("=1+1", rating=-1)["marked"].str.cat()
    assert result.rerank({"delivery": 1})["seller"].iloc[0] == "00123"


@pytest.mark.parametrize(("manifest", "message"), [("{", "not a finished run"), (json.dumps({"format": 2}), "upgrade")])
def test_load_refuses_an_unfinished_or_newer_run(tmp_path, manifest, message):
    folder = shutil.copytree(STORED, tmp_path / "run")
    (folder / runs.MANIFEST).write_text(manifest, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        commtrust.load(folder)
