import warnings
from functools import partial

import pandas as pd
import pytest

import commtrust
from commtrust import Parameters
from commtrust.parameters import settings


@pytest.mark.parametrize(
    ("given", "ignored"),
    [
        ({"method": "paper", "domain": "hotel"}, "domain"),
        ({"K": 4, "domain": {"food": []}}, "domain"),
        ({"K": 4, "examples": [("Tasty", "food+")]}, "examples"),
        ({"per_seller": True}, "per_seller"),
        ({"senses": "first"}, "senses"),
        ({"neutral_band": 0.2}, "neutral_band"),
        ({"method": "paper", "graded": True}, "graded"),
        ({"device": "cuda"}, "device"),
        ({"clusters": "lda"}, "clusters"),
        ({"expressions": __file__, "patterns": "amod"}, "patterns"),
    ],
)
def test_a_setting_with_no_effect_is_named(given, ignored):
    with pytest.warns(UserWarning, match=f"'{ignored}' has no effect") as caught:
        settings.check(Parameters.of(**given))
    assert len(caught) == 1


@pytest.mark.parametrize("given", [{}, {"method": "paper", "senses": "first"}, {"K": 4, "per_seller": True}])
def test_defaults_passed_in_full_are_not_taken_for_settings(given):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        settings.check(Parameters.of(**Parameters.of(**given).model_dump()))


def test_judgements_are_not_silently_dropped_outside_a_run(awkward_file):
    found = pd.DataFrame({"row": [0], "modifier": "fast", "head": "shipping", "rating": 1})
    for call in (commtrust.analyze, partial(commtrust.from_expressions, expressions=found)):
        with pytest.warns(UserWarning, match="'judgements' has no effect.*study.compare"):
            call(awkward_file, judgements=__file__)
