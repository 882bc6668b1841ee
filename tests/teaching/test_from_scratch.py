"""Notebook 12 stands alone, finds the simulated truth, and takes each step as the package does."""

import ast
import gzip
import json
import runpy
from ast import literal_eval
from contextlib import chdir
from random import Random

import nbformat
import pandas as pd
import pytest

from commtrust import ExpressionCorpus, LexicalLDA, Parameters, analysis, trust
from commtrust.dimensions import sampler
from commtrust.paths import PACKAGE
from commtrust.teaching import cases, exercises

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:.*non-interactive")]
LESSON = exercises.NOTEBOOKS / "12_from_scratch.ipynb"
PAPER = Parameters(method="paper", language="en", K=4, per_seller=False)


def code_of(path):
    return [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    """What the students' copy leaves in its namespace when no exercise is done, so that ours all stand in."""
    folder, names = tmp_path_factory.mktemp("class"), {}
    exercises.write_student_copy(folder)
    with chdir(folder):
        for cell in code_of(folder / LESSON.name):
            exec(cell, names)
    names["plt"].close("all")
    return names


def test_it_is_short_and_plain_enough_for_any_hosted_notebook():
    code = "\n".join(code_of(LESSON))
    nodes = list(ast.walk(ast.parse(code, feature_version=(3, 7))))
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [name.name for node in nodes if isinstance(node, ast.Import) for name in node.names]
    assert len(code.splitlines()) < 200 and not any(module.startswith("commtrust") for module in modules)


def test_a_student_who_is_stuck_throughout_still_sees_the_true_dimensions_and_order(lesson):
    found = lesson["expressions"]
    assert (found["dimension"] == found["head"].map(lesson["true_dimension"])).all()
    assert lesson["truth"]["overall"].is_monotonic_decreasing
    assert lesson["truth"]["overall"].iloc[0] > lesson["ranking"]["trust"].iloc[0] + lesson["luck"].iloc[0]


def test_its_expressions_and_ratings_are_the_packages(lesson):
    """On its own parses, and on the example's, which are less tidy."""
    typed = pd.read_csv(exercises.shipped("data") / "example.csv")["comment"].head(300)
    parses = cases.parse([*map(str.capitalize, lesson["parses"]), *typed], PAPER)
    parses = parses[~parses["words"].str.contains(r"(?i)\b(?:how|when)\b")].reset_index(drop=True)
    parses = parses.assign(row=parses.index)
    lexicon = analysis.ratings.lexicons.prior_scores()["mean"].to_dict()
    found = []
    for parse in parses.itertuples():
        tokens, tags = parse.words.lower().split(), parse.tags.replace("PROPN", "NOUN").split()
        governors = [int(head) - 1 for head in parse.heads.split()]
        relations = [relation.partition(":")[0] for relation in parse.relations.split()]
        for m, h in lesson["table_2"](tokens, tags, governors, relations):
            negated = lesson["is_negated"]((m, h), tokens, governors, relations)
            found.append((parse.row, tokens[m], tokens[h], lesson["rating_of"](tokens[m], tags[m], negated, lexicon)))
    ours = analysis.rated_expressions(parses, PAPER)[["row", "modifier", "head", "rating"]]
    assert len(found) > 700 and sorted(found) == sorted(ours.itertuples(index=False, name=None))
    assert lesson["lexicon"].items() <= lexicon.items()


def test_its_cannot_link_pairs_are_the_packages(lesson):
    table = lesson["expressions"].assign(row=lesson["expressions"]["comment"], negated=False)
    model = LexicalLDA(ExpressionCorpus(table, len(lesson["comments"])), 4, iterations=1)
    assert lesson["apart"] == {(head, other) for head in model.corpus.heads for other in model.cannot_link_heads(head)}


def test_its_sampler_makes_the_packages_draws(lesson, monkeypatch):
    """The package lays the current topic's weight first, and the lesson keeps them in order."""
    monkeypatch.setattr(sampler, "draw", lambda weights, _, die: 1 + lesson["draw"](list(weights.values()), die))
    pairs, random = lesson["pairs"][:120], Random(0)
    topics = [random.randrange(4) for _ in pairs]
    model = sampler.Model(4, len({head for _, head in pairs}), [set(pair) for pair in lesson["apart"]])
    ours = [sampler.Expression(*pair, topic + 1) for pair, topic in zip(pairs, topics, strict=True)]
    for _ in range(3):
        dice = [random.random() for _ in pairs]
        ours, topics = sampler.sweep(ours, model, dice), lesson["sweep"](pairs, topics, lesson["apart"], 4, 0.5, dice)
        assert [expression.topic - 1 for expression in ours] == topics


def test_its_scores_are_the_packages(lesson):
    comments = pd.DataFrame([(seller, ". ".join(said)) for seller, said in lesson["comments"]])
    found = lesson["expressions"].rename(columns={"comment": "row"})
    comments = comments.set_axis(["seller", "comment"], axis=1).assign(row=comments.index, status="used")
    ranking, profiles = trust.score(found.assign(warmth=found["rating"].gt(0) * 1.0), comments, PAPER)[:2]
    assert ranking.set_index("seller")["trust"].to_dict() == pytest.approx(lesson["ranking"]["trust"].to_dict())
    for cell in profiles.itertuples():
        assert cell.trust == pytest.approx(lesson["ranking"].at[cell.seller, cell.dimension])


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return (positive + m / 2) / (positive + negative + m)", "Correct"),
        ("return positive / (positive + negative + m)", "gave"),
        ("return positive / 0", "raised"),
        ("print(0.5)", "Use return, not print"),
    ],
)
def test_its_check_judges_an_answer_and_never_takes_ours_for_the_students(lesson, capsys, body, said):
    exec(f"def equation_3(positive, negative, m): {body}\ncheck(equation_3)", lesson)
    assert said in capsys.readouterr().out and lesson["equation_3"](3, 0, 6) == pytest.approx(6 / 9)
    exec("check(equation_3)", lesson)
    assert ("Correct" in capsys.readouterr().out) == (said == "Correct")


def test_the_stored_cases_and_solutions_are_up_to_date(monkeypatch):
    monkeypatch.syspath_prepend(tools := PACKAGE.parent / "tools" / "course")
    build, data = runpy.run_path(tools / "build.py"), json.loads(exercises.LESSON_DATA.read_bytes())
    assert data["exercises"] == build["lesson_exercises"]() and data["comments"] == build["market"]()
    assert json.loads(gzip.decompress(exercises.CASES.read_bytes())) == build["other_exercises"]()
    assert all(isinstance(literal_eval(case), tuple) for e in exercises.exercises().values() for case in e["cases"])
