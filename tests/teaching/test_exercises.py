"""Each worked solution passes its check, each check catches likely mistakes, and students get no solutions."""

import re
from pathlib import Path

import nbformat
import numpy as np
import pytest
import yaml

from commtrust.errors import InputError
from commtrust.paths import shipped
from commtrust.teaching import trial
from commtrust.teaching.exercises import NotYet, check, exercises, needed_by, statements, write_student_copy

WRONG = yaml.safe_load(Path(__file__).with_name("wrong_answers.yaml").read_text(encoding="utf-8"))
NOTEBOOKS = {path.name: nbformat.read(path, 4) for path in sorted(shipped("notebooks").glob("*.ipynb"))}


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", [])]


def source_of(name, notebooks=None):
    cells = [cell for notebook in notebooks or NOTEBOOKS.values() for cell in notebook.cells]
    (source,) = [cell.source for cell in cells if cell.source.startswith(f"def {name}(")]
    return source


def define(name, source):
    solution = needed_by(name, statements(shipped("notebooks") / exercises()[name]["notebook"]))
    compile(source, name, "exec")
    return trial.define(name, [*solution, source])


def test_every_check_has_cases_and_a_wrong_answer():
    checks = [cell.source for notebook in NOTEBOOKS.values() for cell in tagged(notebook, "check")]
    assert sorted(checks) == sorted(f"check({name})" for name in WRONG)
    assert set(exercises()) == set(WRONG)


@pytest.mark.parametrize("name", WRONG)
def test_the_solution_passes(name, capsys):
    check(define(name, source_of(name)))
    assert capsys.readouterr().out.startswith("Correct")


@pytest.mark.parametrize(("name", "right", "wrong"), [(name, *case) for name in WRONG for case in WRONG[name]])
def test_a_likely_mistake_is_caught(name, right, wrong):
    assert right in source_of(name)
    with pytest.raises(NotYet, match="Hint: "):
        check(define(name, source_of(name).replace(right, wrong)))


@pytest.mark.parametrize("name", [name for name in NOTEBOOKS if name < "06" or "time" in name])
def test_a_teaching_notebook_asks_a_question_and_has_solved_exercises(name):
    notebook = NOTEBOOKS[name]
    assert re.fullmatch(r"# .*\?", notebook.cells[0].source.splitlines()[0])
    assert 3 <= len(tagged(notebook, "exercise")) <= 5
    assert len(tagged(notebook, "solution")) >= len(tagged(notebook, "exercise"))


def test_an_array_is_as_good_as_a_list(capsys):
    def rival_balance(rivals):
        return (sum(rivals) - 2 * np.array(rivals)) / max(sum(rivals), 1)

    check(rival_balance)
    assert capsys.readouterr().out.startswith("Correct")


@pytest.mark.parametrize("answer", [0.5, "no", [1], [float("nan")] * 3, [[1], [2], [3]], np.array(1.0)])
def test_an_answer_of_the_wrong_shape_gets_a_hint(answer):
    def rival_balance(rivals):
        return answer

    with pytest.raises(NotYet, match="Hint"):
        check(rival_balance)


def test_an_answer_that_prints_is_told_to_return(capsys):
    def rank_diff(first, second):
        print(sum(abs(a - b) for a, b in zip(first, second, strict=True)) / len(first))

    with pytest.raises(NotYet, match="Use return, not print"):
        check(rank_diff)
    assert not capsys.readouterr().out


def test_an_answer_that_returns_nothing_only_at_times_is_wrong_and_not_blank():
    with pytest.raises(NotYet, match="gave None"):
        check(define("normalise_grade", source_of("normalise_grade").replace("else token", "else None")))


def test_checking_a_value_instead_of_the_function_is_explained():
    with pytest.raises(InputError, match="the function itself"):
        check(75)


def test_the_student_copy_keeps_the_lessons_and_loses_the_solutions(tmp_path, capsys):
    copies = {path.name: nbformat.read(path, 4) for path in write_student_copy(tmp_path / "a class")}
    assert list(copies) == list(NOTEBOOKS) and (tmp_path / "a class" / "from_scratch.json").exists()
    for name, copy in copies.items():
        nbformat.validate(copy)
        for ours, theirs in zip(NOTEBOOKS[name].cells, copy.cells, strict=True):
            if ours in tagged(NOTEBOOKS[name], "solution"):
                assert "Solution" not in theirs.source and not re.search(r"^ +return ", theirs.source, re.MULTILINE)
                assert len(theirs.source) < len(ours.source)
            else:
                assert theirs == ours
    for name in WRONG:
        check(define(name, source_of(name, copies.values())))
        assert "returns nothing so far" in capsys.readouterr().out


def test_the_student_copy_overwrites_no_answers(tmp_path):
    (mine := tmp_path / "04_trust.ipynb").write_text("mine", encoding="utf-8")
    with pytest.raises(InputError, match="04_trust"):
        write_student_copy(tmp_path)
    assert list(tmp_path.iterdir()) == [mine] and mine.read_text(encoding="utf-8") == "mine"
