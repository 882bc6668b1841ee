"""From the judges' files to Kendall's tau."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import nbformat
import numpy as np
import pandas as pd
import pytest
from marked_up import result_of

from commtrust import reading, runs, study
from commtrust.errors import InputError
from commtrust.parameters import Parameters
from commtrust.paths import shipped
from commtrust.teaching import judges

# Best to worst by their comments; the reverse by volume.
FOUR = {
    "00123": ["+good item"] * 4,
    "NA": ["+good item"] * 4 + ["-bad item"],
    "=1+1": ["+good item"] * 3 + ["-bad item"] * 3,
    "Shop, Ltd": ["+good item"] + ["-bad item"] * 6,
}


def answers(**said):
    """ann="AB CA" says that ann prefers A to B, and C to A."""
    rows = [(judge, *sorted(pair), pair[0]) for judge, pairs in said.items() for pair in pairs.split()]
    return pd.DataFrame(rows, columns=study.COLUMNS)


def in_order(sellers, judge="ann"):
    return pd.DataFrame([(judge, b, a, a) for a, b in combinations(sellers, 2)], columns=study.COLUMNS)


def in_codes(result, sellers, judge="ann"):
    codes = study.Survey.of(result.comments, result.parameters).codes
    return in_order([codes[seller] for seller in sellers], judge)


def market(sizes):
    rows = [(f"shop {i}", f"comment {j}") for i, size in enumerate(sizes) for j in range(size)]
    return reading.read_comments(pd.DataFrame(rows, columns=["seller", "comment"]), Parameters.of())


def test_majorities_ties_and_unjudged_pairs():
    table = study.preferences(answers(one="AB AC AD BC DB", two="AB CA AD BC BD", three="BA AC AD CB"))
    assert table["points"].to_dict() == {"A": 3, "B": 1.5, "D": 1, "C": 0.5}
    assert table.loc["D"].to_dict() == {"won": 0, "lost": 1, "tied": 1, "unjudged": 1, "points": 1, "rank": 3}


def test_a_circle_of_winners_shares_first_place():
    assert list(study.preferences(answers(ann="AB BC CA"))["rank"]) == [1, 1, 1]


def test_every_pair_hands_out_one_point_in_any_order_of_rows():
    random = np.random.default_rng(0)
    for _ in range(10):
        rows = [(j, a, b, random.choice([a, b])) for j in "wxyz" for a, b in combinations("ABCDEF", 2)]
        some = pd.DataFrame(rows, columns=study.COLUMNS).sample(20, random_state=random)
        table = study.preferences(some)
        assert table["points"].sum() == len(table) * (len(table) - 1) / 2
        pd.testing.assert_frame_equal(table, study.preferences(some[::-1]))


def test_agreement_counts_the_other_judges_of_each_pair():
    table = study.agreement(answers(one="AB AC", two="AB AC", three="BA BC"))
    assert table["agreement"].to_dict() == pytest.approx({"one": 2 / 3, "two": 2 / 3, "three": 0, "(all judges)": 0.5})
    assert table.loc["three", ["pairs", "chose_left"]].tolist() == [2, 0.5]
    assert study.agreement(answers(alone="AB"))["agreement"].isna().all()


def test_a_typed_file_with_real_names_gives_the_four_rows(tmp_path):
    result = result_of(FOUR, stars={"00123": 4, "NA": 5, "=1+1": 3, "Shop, Ltd": 2})
    in_order(FOUR).rename(columns=str.title).to_csv(tmp_path / "typed.csv", sep=";", index=False)
    table = study.compare(result, tmp_path / "typed.csv").set_index("method")
    assert table["tau"].to_dict() == pytest.approx({"commtrust": 1, "unweighted": 1, "ratings": 2 / 3, "volume": -1})
    assert table["p_value"].tolist() == pytest.approx([2 / 24, 2 / 24, 8 / 24, 2 / 24])
    assert table["rank_diff"].tolist() == [0, 0, 0.5, 2]
    assert set(table["preset"]) == {"extended"}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("stars", "rated"), [({}, 0), ({"NA": 5}, 1), (dict.fromkeys(FOUR, 5), 4)])
def test_ratings_that_rank_nobody_have_no_tau(stars, rated):
    row = study.compare(result_of(FOUR, stars=stars), in_order(FOUR)).set_index("method").loc["ratings"]
    assert np.isnan(row["tau"]) and row["sellers"] == rated


def test_a_folder_may_mix_codes_and_names_copied_from_the_ranking(tmp_path):
    result = result_of(FOUR)
    in_codes(result, FOUR).to_csv(tmp_path / "ann.csv", index=False)
    in_order(FOUR, "bo").replace("=1+1", "'=1+1").to_excel(tmp_path / "bo.xlsx", index=False)
    read = study.read_judgements(tmp_path, result.comments, result.parameters)
    assert read.to_numpy().tolist() == pd.concat([in_order(FOUR), in_order(FOUR, "bo")]).to_numpy().tolist()


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("ann,NA,Nobody,NA", "Answer 1 in ann.csv names an unknown seller, 'Nobody'"),
        ("ann,NA,00123,NA\nAnn,00123,NA,NA", "Answer 1 in ann.csv and Answer 2 in ann.csv: 'Ann' judged .*'NA' twice"),
        ("ann,NA,NA,NA", "compares 'NA' with itself"),
        ("ann,NA,00123,=1+1", "neither its left nor its right"),
        ("ann,NA,00123,", "has no 'preferred'"),
        ("", "no answers"),
    ],
)
def test_the_early_check_names_each_mistake(tmp_path, rows, message):
    (tmp_path / "ann.csv").write_text(f"judge,left,right,preferred\n{rows}\n", encoding="utf-8")
    with pytest.raises(InputError, match=message):
        study.check(result_of(FOUR).comments, Parameters.of(judgements=tmp_path))


def test_a_judge_in_a_subfolder_or_with_no_extension_is_heard_and_finders_files_are_not(tmp_path):
    result = result_of(FOUR)
    for judge, name in (("ann", "ann/answers.csv"), ("bo", "bo/late/answers.csv"), ("cy", "judgements-cy")):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        in_order(FOUR, judge).to_csv(tmp_path / name, index=False)
    for name in (".DS_Store", "__MACOSX/ann/._answers.csv", "ann/.ipynb_checkpoints/answers-checkpoint.csv"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(b"\0\0\0\1Bud1")
    assert set(study.read_judgements(tmp_path, result.comments, result.parameters)["judge"]) == {"ann", "bo", "cy"}


@pytest.mark.parametrize("content", [b"", b"judge,left,right,preferred\n", b"%PDF-1.7\n\0\x81", b"Sorry it is late"])
def test_a_file_that_holds_no_answers_is_named(tmp_path, content):
    result = result_of(FOUR)
    in_order(FOUR).to_csv(tmp_path / "ann.csv", index=False)
    (tmp_path / "from bo").write_bytes(content)
    with pytest.raises(InputError, match="from bo"):
        study.read_judgements(tmp_path, result.comments, result.parameters)


def test_a_file_handed_in_twice_is_named(tmp_path):
    result = result_of(FOUR)
    for name in ("ann.csv", "ann (1).csv"):
        in_codes(result, FOUR).to_csv(tmp_path / name, index=False)
    with pytest.raises(InputError, match=r"ann \(1\).csv and Answer 1 in ann.csv"):
        study.compare(result, tmp_path)


@pytest.mark.parametrize(
    "other",
    [
        lambda: result_of(FOUR | {"NA": ["+fine item"]}),
        lambda: result_of(FOUR, survey_sellers=["NA", "00123"]),
        lambda: result_of(FOUR, survey_shows="comments"),
    ],
)
def test_a_file_from_another_survey_is_named(tmp_path, other):
    in_codes(other(), ["00123", "NA"]).to_csv(tmp_path / "stray.csv", index=False)
    with pytest.raises(InputError, match="stray.csv is from another survey"):
        study.compare(result_of(FOUR), tmp_path)


def test_the_survey_outlives_a_new_method_k_m_or_order_of_rows():
    comments = market([25] * 30)
    screened = comments.assign(status=np.where(comments["row"] % 40 < 25, "as buyer", "used"))[::-1]
    assert study.Survey.of(comments, Parameters.of()) == study.Survey.of(
        screened, Parameters.of(method="paper", K=4, m=20)
    )


def test_ten_sellers_are_sampled_by_the_seed_from_those_with_enough_comments():
    comments = market([20] * 15 + [3] * 15)
    first, second = (set(study.Survey.of(comments, Parameters.of(seed=seed)).codes) for seed in (0, 1))
    assert len(first) == len(second) == 10 and first != second
    assert first | second <= {f"shop {i}" for i in range(15)}


@pytest.mark.parametrize("seed", range(3))
def test_the_few_sellers_with_enough_comments_are_in_and_the_largest_fill_the_rest(seed):
    chosen = study.Survey.of(market([20] * 4 + [9] * 2 + [5] * 30 + [1] * 9), Parameters.of(seed=seed)).codes
    assert len(chosen) == 10 and {f"shop {i}" for i in range(6)} < set(chosen) < {f"shop {i}" for i in range(36)}


def test_answers_to_the_first_releases_survey_are_read_although_it_sampled_other_sellers():
    comments = market([20] * 4 + [5] * 30)
    comments.loc[1, "status"] = "duplicate"  # A status that format 1 did not have.
    saved = in_order(["survey-0363d4b4-1", "survey-0363d4b4-10"])
    assert study.read_judgements(saved, comments, Parameters.of()).equals(in_order(["shop 22", "shop 15"]))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"survey_sellers": "shop 0,nobody"}, "unknown seller, 'nobody'"),
        ({"survey_sellers": "shop 0,shop 1,shop 1"}, "'shop 1' twice"),
        ({"survey_parts": 4}, "survey_parts=4 .* 3 pairs"),
    ],
)
def test_bad_survey_parameters_are_named(given, message):
    with pytest.raises(InputError, match=message):
        study.check(market([2] * 3), Parameters.of(**given))


@pytest.mark.parametrize("parts", [1, 2, 3, 5, 7, 45])
def test_parts_share_the_pairs_and_the_sellers_evenly(parts):
    survey = study.Survey.of(market([2] * 10), Parameters.of(survey_parts=parts))
    assert sorted(pair for part in survey.parts for pair in part) == sorted(combinations(survey.codes.values(), 2))
    assert len(survey.parts) == parts and np.ptp([len(part) for part in survey.parts]) <= 1
    for part in survey.parts:
        met = Counter(code for pair in part for code in pair)
        assert np.ptp([met[code] for code in survey.codes.values()]) <= 3


@pytest.mark.parametrize(
    ("site", "taus"), [("eBay", [0.6889, -0.0667, 0.0943, 0.1111]), ("Amazon", [0.6, 0.2, 0.5113, 0.4222])]
)
def test_the_papers_study_comes_out_as_printed(site, taus):
    assert study.correlate(judges.published(site))["tau"].tolist() == pytest.approx(taus, abs=1e-4)


@pytest.mark.slow
def test_judges_are_simulated_for_the_example_only(example_result):
    simulated = judges.simulated(example_result, noise=0)
    assert len(simulated) == 5 * 45 and simulated["judge"].str.startswith("simulated").all()
    assert study.preferences(simulated)["points"].tolist() == list(range(9, -1, -1))
    with pytest.raises(InputError, match="only for the example"):
        judges.simulated(replace(example_result, comments=example_result.comments.assign(comment="real")))


@pytest.mark.parametrize(("said", "judged"), [(FOUR, True), (FOUR, False), ({"only": ["hello"]}, False)])
@pytest.mark.slow
def test_the_notebook_writes_the_comparison_only_from_real_judgements(tmp_path, monkeypatch, capsys, said, judged):
    monkeypatch.setattr(runs.steps, "before", lambda step: [])
    monkeypatch.setattr(runs.Run, "result", lambda run: result_of(said))
    monkeypatch.setattr("commtrust.teaching.introduce", lambda run: None)
    in_order(FOUR).to_csv(tmp_path / "ann.csv", index=False)
    names = {}
    for cell in nbformat.read(shipped("notebooks") / "05_user_study.ipynb", 4).cells:
        exec(cell.source if cell.cell_type == "code" else "", names)
        names |= {"out": tmp_path / "run", "judgements": tmp_path / "ann.csv" if judged else None}

    assert (tmp_path / "run" / "survey.html").exists() and "imulated" not in capsys.readouterr().out
    assert (tmp_path / "run" / "user_study.csv").exists() == judged
    if judged:
        table = pd.read_csv(tmp_path / "run" / "user_study.csv", index_col="method")
        assert table["tau"].dropna().to_dict() == pytest.approx({"commtrust": 1, "unweighted": 1, "volume": -1})
