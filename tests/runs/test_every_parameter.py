"""Every parameter can be set through every interface, and comes back from a stored run."""

import json
from pathlib import Path

import pandas as pd
import pytest
import yaml
from papermill.translators import PythonTranslator

import commtrust
from commtrust import Parameters, cli
from commtrust.parameters import OWN_STEPS
from commtrust.runs import Run, steps
from commtrust.runs.manifest import FORMAT, stored_parameters

FILE = str(Path(__file__).resolve())
CHANGED = {
    **{f"{role}_column": "no" for role in ("seller", "comment", "rating", "date", "buyer")},
    **dict.fromkeys(["lexicon", "expressions", "examples", "themes", "judgements"], FILE),
    **dict.fromkeys(OWN_STEPS, f"{FILE}:mine"),
    **dict.fromkeys(["skip_non_opinions", "discount_repeats", "spelling", "graded", "count_ratings"], False),
    **dict.fromkeys(["neutral_band", "cannot_link", "alpha", "beta", "min_support", "m", "half_life", "level"], 0.25),
    **dict.fromkeys(["workers", "K", "iterations", "seed", "survey_parts"], 3),
    "method": "paper",
    "language": "hi",
    "day_first": False,
    "sheet": "2024",
    "parser": str(Path(FILE).parent),
    "scheduler": "never contacted",
    "device": "cuda",
    "patterns": ["amod", "verb"],
    "negation": "relation",
    "polarity": "sentiwordnet",
    "senses": "first",
    "domain": "stay",
    "per_seller": True,
    "votes": "expression",
    "prior": "neutral",
    "survey_sellers": ["007", "1.50"],
    "survey_shows": "comments",
    "normalise": False,
    "clusters": "lda",
}


@pytest.mark.parametrize("name", Parameters.model_fields)
def test_the_command_line_a_file_and_a_manifest_agree_with_python(name, tmp_path):
    value = CHANGED[name]
    p = Parameters.of(**{name: value})
    assert getattr(p, name) != getattr(Parameters.of(), name)
    assert cli._declared([(name, ",".join(value) if isinstance(value, list) else str(value))], None) == p
    (tmp_path / "p.yaml").write_text(yaml.safe_dump({name: value}), encoding="utf-8")
    assert cli._declared(None, tmp_path / "p.yaml") == p
    assert stored_parameters(tmp_path, {"format": FORMAT, "parameters": json.loads(p.model_dump_json())}) == p


def test_each_notebook_gets_its_parameters_and_hands_them_on(tmp_path):
    p = Parameters.of(
        **{name: CHANGED[name] for step in steps.STEPS for name in steps.parameters_of(step) if name != "file"}
    )
    for step in [*steps.PIPELINE, "05_user_study"]:
        namespace = {"out": tmp_path}
        exec(PythonTranslator.codify(steps.values_of(step, None, p)), namespace)
        run = Run(step, namespace)
        run.write(**dict.fromkeys(steps.PIPELINE.get(step, []), pd.DataFrame({"row": [0]})))
    assert run.parameters == p


@pytest.mark.parametrize(("day_first", "month"), [(True, 4), (False, 3)])
def test_day_first_reaches_the_dates(day_first, month):
    comments = pd.DataFrame({"seller": "a", "comment": ["Good"], "date": "03/04/2024"})
    assert commtrust.analyze(comments, day_first=day_first).comments["date"][0].month == month


@pytest.mark.parametrize("name", ["count_ratings", "expressions"])
def test_what_the_screening_depends_on_is_known_to_the_first_notebook(name):
    assert name in steps.parameters_of(steps.FIRST)
