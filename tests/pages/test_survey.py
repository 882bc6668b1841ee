"""The survey, used in a browser as a judge would use it."""

import csv
import json

import pytest
from marked_up import result_of
from playwright.sync_api import expect

from commtrust import pages, study

pytestmark = pytest.mark.slow
AWKWARD = ["<script>alert(1)</script>", "</script><b>", "=1+1", "$x^$", "{{ x }}", "../x", "</style>&<!--"]
# Ten sellers, best first. Seller i has i complaints in ten.
TEN = {f"Shop number {i}": ["+good item"] * (10 - i) + ["-bad item"] * i for i in range(10)}
THREE = dict(list(TEN.items())[:3])


def start(page, judge, number=None):
    page.get_by_label("Your name").fill(judge)
    if number:
        page.get_by_label("The number").fill(str(number))
    page.get_by_role("button", name="Start", exact=True).click()


def judge_by_percentage(page, pairs):
    for _ in range(pairs):
        page.clock.fast_forward(600)
        left, right = (float(text.split("%")[0]) for text in page.locator("#cards b").all_inner_texts())
        page.get_by_text("Choose seller A" if left > right else "Choose seller B").dispatch_event("click")


def save(page, folder):
    with page.expect_download() as download:
        page.get_by_text("Save my answers").click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def rows_of(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def test_a_filled_in_survey_comes_back_as_a_tau(visit, tmp_path):
    page = visit(pages.write_survey, result_of(TEN))
    start(page, "Judge One")
    judge_by_percentage(page, 20)
    before = page.locator("#pair").inner_text()
    page.reload()
    assert "Pair 21 of 45" in before and page.locator("#pair").inner_text() == before
    judge_by_percentage(page, 25)
    saved = save(page, tmp_path)

    assert saved.name == "judgements-Judge-One.csv"
    for rerun in (result_of(TEN), result_of(TEN, method="paper", K=4, m=20)):
        table = study.compare(rerun, saved).set_index("method")
        assert table.loc["commtrust", ["tau", "rank_diff", "sellers"]].tolist() == pytest.approx([1, 0, 10])


def test_a_class_splits_the_pairs_and_each_judge_has_its_own_order_and_sides(visit, tmp_path):
    result, seen = result_of(TEN, survey_parts=2), {}
    page = visit(pages.write_survey, result)
    for number, pairs in ((1, 23), (2, 22), (3, 23)):
        start(page, f"judge {number}", number)
        judge_by_percentage(page, pairs)
        seen[number] = [(row["left"], row["right"]) for row in rows_of(save(page, tmp_path / "class"))]
        page.get_by_text("Start again").click()

    order = {number: [frozenset(pair) for pair in pairs] for number, pairs in seen.items()}
    assert len({*order[1], *order[2]}) == 45 and set(order[1]) == set(order[3])
    assert order[1] != order[3] and set(seen[1]) != set(seen[3])  # By chance, once in eight million.
    assert study.compare(result, tmp_path / "class")["tau"][0] == pytest.approx(1)


def test_a_judge_can_go_back_and_stop_early(visit, tmp_path):
    page = visit(pages.write_survey, result_of(THREE))
    start(page, "judge")
    for button in ("Choose seller A", "Back", "Choose seller B", "Stop early"):
        page.clock.fast_forward(600)
        page.get_by_role("button", name=button).click()
    (row,) = rows_of(save(page, tmp_path))
    assert row["preferred"] == row["right"]
    page.get_by_text("Back to the pairs").click()
    expect(page.get_by_text("Pair 2 of 3")).to_be_visible()


def test_a_browser_without_storage_gives_a_warning_and_still_works(visit):
    page = visit(pages.write_survey, result_of(THREE))
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied') }})")
    page.reload()
    start(page, "judge")
    judge_by_percentage(page, 3)
    assert "will not keep your place" in page.inner_text("main") and "3 of 3 pairs" in page.inner_text("main")


@pytest.mark.parametrize(
    ("judge", "file", "cell"),
    [('=1+1,"x"', "1-1-x", '\'=1+1,"x"'), ("../<b>x", "b-x", "../<b>x"), ("निर्णायक", "निर्णायक", "निर्णायक")],
)
def test_a_judges_name_is_never_a_formula_a_path_or_markup(visit, tmp_path, judge, file, cell):
    page = visit(pages.write_survey, result_of(THREE))
    start(page, judge)
    judge_by_percentage(page, 3)
    assert judge in page.inner_text("#thanks")
    saved = save(page, tmp_path)
    assert saved.name == f"judgements-{file}.csv" and {row["judge"] for row in rows_of(saved)} == {cell}
    assert study.compare(result_of(THREE), saved)["tau"][0] == pytest.approx(1)


@pytest.mark.parametrize("shows", ["summaries", "comments"])
def test_even_the_surveys_source_holds_no_name_and_no_score(tmp_path, shows):
    result = result_of({"Zorbo Ltd": ["+love zorbo", "-bad item"], "Quuxly": ["+great QUUXLY"]}, survey_shows=shows)
    pages.write_survey(result, tmp_path / "survey.html")
    source = (tmp_path / "survey.html").read_text(encoding="utf-8").lower()
    assert "love [name]" in source and "zorbo" not in source and "quuxly" not in source
    assert not any(str(score)[:5] in source for score in result.ranking["trust"])


def test_the_survey_shows_awkward_comments_as_written(visit):
    page = visit(pages.write_survey, result_of({"one": AWKWARD, "two": ["x" * 500]}, survey_shows="comments"))
    start(page, "judge")
    assert sorted(page.locator(".comment").all_inner_texts()) == sorted([*AWKWARD, "x" * 500])


def test_the_survey_says_when_there_is_nothing_to_judge(visit):
    assert "nothing to judge" in visit(pages.write_survey, result_of({"one": ["+good item"]})).inner_text("main")
    page = visit(pages.write_survey, result_of({"one": ["hello"], "two": ["hello"]}, K=3))
    start(page, "judge")
    expect(page.get_by_text("Nothing to show")).to_have_count(2)


def test_a_double_click_or_a_held_enter_answers_one_pair(visit):
    page = visit(pages.write_survey, result_of(TEN))
    start(page, "judge")
    page.get_by_text("Choose seller A").dblclick()
    expect(page.locator("#place")).to_have_text("Pair 2 of 45")
    for _ in range(4):
        page.clock.fast_forward(600)
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    expect(page.locator("#place")).to_have_text("Pair 3 of 45")
    page.clock.fast_forward(600)
    page.evaluate("() => { for (const tap of [1, 2]) document.getElementById('left').click() }")
    expect(page.locator("#place")).to_have_text("Pair 4 of 45")


def test_looking_back_erases_nothing(visit, tmp_path):
    page = visit(pages.write_survey, result_of(THREE))
    start(page, "judge")
    judge_by_percentage(page, 3)
    before = rows_of(save(page, tmp_path))
    for button in ("Back to the pairs", "Back", "Back", "Next"):
        page.get_by_role("button", name=button, exact=True).click()
    expect(page.locator("#choices [aria-pressed=true]")).to_have_count(1)
    page.get_by_text("Finish", exact=True).click()
    assert rows_of(save(page, tmp_path)) == before and len(before) == 3


def test_a_second_tab_erases_nothing(visit, tmp_path):
    first, idle = visit(pages.write_survey, result_of(THREE)), visit(pages.write_survey, result_of(THREE))
    start(first, "ann")
    judge_by_percentage(first, 1)
    second = visit(pages.write_survey, result_of(THREE))
    judge_by_percentage(first, 1)
    start(idle, "bo")
    expect(second.locator("#place")).to_have_text("Pair 3 of 3")
    judge_by_percentage(second, 1)
    first.reload()
    assert [row["judge"] for row in rows_of(save(first, tmp_path))] == ["ann"] * 3


def test_judges_share_a_computer_and_can_correct_their_names(visit, tmp_path):
    page = visit(pages.write_survey, result_of(THREE))
    start(page, "Anm")
    judge_by_percentage(page, 2)
    page.get_by_text("Correct the name").click()
    page.get_by_label("The right name").fill("Ann")
    page.keyboard.press("Enter")
    page.reload()
    expect(page.locator("#who")).to_contain_text("the answers of Ann.")

    page.get_by_text("Start again").click()
    start(page, "ann")
    assert "already has answers" in page.locator("#judge").evaluate("input => input.validationMessage")
    start(page, "Bo")
    page.get_by_text("Start again").click()
    page.locator("#sheets li", has_text="Bo: 0 of 3").get_by_text("Erase").click()
    page.get_by_role("button", name="Yes, erase").click()
    page.get_by_role("button", name="Continue").click()
    judge_by_percentage(page, 1)
    assert [row["judge"] for row in rows_of(save(page, tmp_path))] == ["Ann"] * 3


def test_erasing_works_in_a_frame_that_allows_no_dialog_as_jupyterlabs(visit):
    page = visit(pages.write_survey, result_of(THREE))
    frame = "<iframe sandbox='allow-scripts' style='width:100%;height:700px;border:0'></iframe>"
    page.evaluate(
        "([frame, html]) => { document.body.innerHTML = frame; document.body.firstChild.srcdoc = html }",
        [frame, page.content()],
    )
    inner = page.frame_locator("iframe")
    start(inner, "ann")
    for button in ("Start again", "Erase", "Keep", "Erase", "Yes, erase"):
        expect(inner.locator("#sheets li")).to_have_count(0 if button == "Start again" else 1)
        inner.get_by_role("button", name=button).click()
    expect(inner.locator("#others")).to_be_hidden()


def test_a_judge_sees_their_number_and_can_correct_it_without_losing_an_answer(visit, tmp_path):
    result = result_of(TEN, survey_parts=9)
    page = visit(pages.write_survey, result)
    start(page, "ann", 1)
    judge_by_percentage(page, 2)
    expect(page.locator("#who")).to_contain_text("ann, number 1.")
    page.get_by_text("Correct the name or number").click()
    page.get_by_label("The right number").fill("11")
    page.keyboard.press("Enter")
    page.reload()
    expect(page.locator("#who")).to_contain_text("ann, number 11.")
    judge_by_percentage(page, 5)
    judged = [frozenset([row["left"], row["right"]]) for row in rows_of(save(page, tmp_path))]
    first, second = (
        set(map(frozenset, part)) for part in study.Survey.of(result.comments, result.parameters).parts[:2]
    )
    assert set(judged[:2]) < first and set(judged[2:]) == second


def test_answers_begun_in_the_first_releases_survey_are_taken_up(visit):
    result = result_of(THREE)
    survey, page = study.Survey.of(result.comments, result.parameters), visit(pages.write_survey, result)
    begun = {"judge": "ann", "pairs": survey.parts[0], "answers": [survey.parts[0][0][0]]}
    page.evaluate("([key, value]) => localStorage.setItem(key, value)", [f"commtrust-{survey.id}-1", json.dumps(begun)])
    page.reload()
    expect(page.locator("#place")).to_have_text("Pair 2 of 3")


@pytest.mark.parametrize("shows", ["summaries", "comments"])
def test_no_card_names_a_rival(tmp_path, shows):
    said = {"Zorbo Parts": ["+good item"], "Quuxly": ["-unlike zorbo", "worse than Zorbo Parts"]}
    pages.write_survey(result_of(said, survey_shows=shows), tmp_path / "survey.html")
    source = (tmp_path / "survey.html").read_text(encoding="utf-8").lower()
    assert "unlike [name]" in source and "zorbo" not in source
