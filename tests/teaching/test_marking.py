"""A folder of notebooks as a class hands them in."""

import shutil

import nbformat
import pytest

from commtrust.errors import InputError
from commtrust.teaching import exercises, marking

pytestmark = pytest.mark.slow
STUDY, LESSON = "05_user_study.ipynb", "12_from_scratch.ipynb"


def hand_in(path, source, *cells):
    notebook = nbformat.read(source, 4)
    notebook.cells += map(nbformat.v4.new_code_cell, cells)
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)


@pytest.fixture(scope="module")
def handed_out(tmp_path_factory):
    exercises.write_student_copy(folder := tmp_path_factory.mktemp("class"))
    return folder


def test_every_solution_is_correct_and_every_starter_is_blank(tmp_path, handed_out):
    shutil.copytree(handed_out, tmp_path / "idle")
    shutil.copytree(exercises.NOTEBOOKS, tmp_path / "keen", ignore=shutil.ignore_patterns("my_run"))
    with pytest.warns(UserWarning, match="09_sweep"):
        table = marking.mark(tmp_path, 60).set_index("file")
    for student, verdict in (("idle/", "blank"), ("keen/", "correct")):
        assert table.filter(like=student, axis=0).eq(verdict).sum().sum() == len(exercises.exercises())
    assert table.loc[f"keen/{LESSON}", ["correct", "of"]].tolist() == [8, 8]


def test_an_answer_that_hangs_crashes_or_is_wrong_costs_only_its_own_mark(tmp_path, handed_out):
    right = "def rank_diff(a, b): return sum(abs(x - y) for x, y in zip(a, b)) / len(a)"
    faults = {
        "def points(results):\n    while True: print('again')": "stopped",
        "def points(results):\n    kept = []\n    while True: kept.append('x' * 10**7)": "stopped",
        "def points(results): raise SystemExit": "error",
        "def points(results): return input()": "wrong",
        "def points(results): return len(results)": "wrong",
    }
    for number, fault in enumerate(faults):
        hand_in(tmp_path / f"{number}.ipynb", handed_out / STUDY, fault, "while True: pass", "not ( python", right)
    table = marking.mark(tmp_path, 3)
    assert table["points"].tolist() == list(faults.values()) and set(table["rank_diff"]) == {"correct"}


def test_an_answer_may_use_the_students_own_helpers_and_another_exercise(tmp_path, handed_out):
    helpers = "%time 1\nimport math\nWORTH = {1: 1, -1: 0}\nWORTH[0] = 0.5\ndef sign(x): return (x > 0) - (x < 0)"
    answer = "def points(results): return math.fsum(WORTH[sign(a - b)] for a, b in results)"
    hand_in(tmp_path / "ann" / "homework (1).ipynb", handed_out / STUDY, helpers, answer)
    hand_in(tmp_path / "bo.ipynb.txt", exercises.NOTEBOOKS / LESSON, "def equation_3(positive, negative, m): return 1")
    hand_in(tmp_path / ".ipynb_checkpoints" / "bo-checkpoint.ipynb", handed_out / LESSON)
    (tmp_path / "cy.ipynb").write_text("cut short", encoding="utf-8")
    with pytest.warns(UserWarning, match="cy.ipynb"):
        ann, bo, cy = marking.mark(tmp_path, 60).to_dict("records")
    assert (ann["points"], ann["rank_diff"], ann["sweep"]) == ("correct", "blank", "")
    assert (bo["equation_3"], bo["equation_1"], bo["correct"], cy["of"]) == ("wrong", "correct", 7, 0)


def test_a_folder_with_no_notebook_is_refused(tmp_path):
    with pytest.raises(InputError, match="notebooks"):
        marking.mark(tmp_path / "mistyped")
