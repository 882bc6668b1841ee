"""The survey and the report, used in headless Chromium as a judge and a reader would use them."""

import csv
import shutil
from itertools import combinations

import pytest
from marked_up import result_of
from playwright.sync_api import expect, sync_playwright

from commtrust import pages, study

AWKWARD = ["<script>alert(1)</script>", "</script><b>", "=1+1", "$x^$", "{{ x }}", "../x", "</style>&amp;<!--"]
# Ten sellers, best first. Seller i has i complaints in ten.
TEN = {f"Shop number {i}": ["+good item"] * (10 - i) + ["-bad item"] * i for i in range(10)}
THREE = dict(list(TEN.items())[:3])


@pytest.fixture(scope="module")
def browser():
    found = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not found:
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found)


@pytest.fixture
def visit(browser, tmp_path):
    """Write a page and open it on a phone. It may raise no error, open no dialog and load nothing else."""
    context, faults = browser.new_context(viewport={"width": 360, "height": 720}, offline=True), []

    def open_page(write, result):
        path = tmp_path / f"page {len(context.pages)}.html"
        write(result, path)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "dialog", lambda dialog: dialog.accept() if dialog.type == "confirm" else faults.append(dialog.dismiss())
        )
        page.on("request", lambda r: r.url == path.as_uri() or r.url.startswith(("data:", "blob:")) or faults.append(r))
        page.goto(path.as_uri())
        return page

    yield open_page
    assert all(page.evaluate("document.documentElement.scrollWidth <= innerWidth") for page in context.pages)
    context.close()
    assert not faults


def start(page, judge, number=None):
    page.get_by_label("Your name").fill(judge)
    if number:
        page.get_by_label("The number").fill(str(number))
    page.get_by_role("button", name="Start", exact=True).click()


def judge_by_percentage(page, pairs):
    for _ in range(pairs):
        left, right = (float(text.split("%")[0]) for text in page.locator("#cards b").all_inner_texts())
        page.get_by_text("Choose seller A" if left > right else "Choose seller B").dispatch_event("click")


def save(page, folder):
    with page.expect_download() as download:
        page.get_by_text("Save my answers").click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def rows_of(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def open_all(page):
    for closed in (".seller:not([open]) > summary", ".phrase:not([open]) > summary"):
        page.locator(closed).evaluate_all("all => all.forEach(summary => summary.click())")
        expect(page.locator(".panel")).to_have_count(page.locator(".seller").count())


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


def test_the_report_ranks_explains_and_accounts_for_every_row(visit):
    said = {
        "best": ["+good item"] * 40,
        "twin": ["+good item"] * 39 + ["😀 so -slow delivery -slow delivery"],
        "worst": ["-bad item"] * 18,
        "silent": ["hello", ""],
    }
    result = result_of(said, stars={"best": 4, "worst": 5, "silent": 3})
    page = visit(pages.write_report, result)
    best, twin, worst = page.locator(".seller > summary").all_inner_texts()
    assert all(f"{100 * value:.1f}" in best for value in result.ranking.loc[0, ["trust", "lower", "upper"]])
    assert "4.00 stars" in best and "not rated" in twin and "5.00 stars" in worst
    assert "≈" in best and "≈" not in twin and "too small to call" in page.inner_text(".lead")
    assert page.inner_text("#unranked").split("\n") == ["silent", "1 comment read, 3.00 stars"]
    assert "was found\t98\t98%" in page.inner_text("main > table") and "no text\t1\t1%" in page.inner_text(
        "main > table"
    )
    assert "extended method" in page.inner_text("main") and "simulated" not in page.inner_text("main")

    open_all(page)
    panel = page.locator(".panel").nth(1)
    assert panel.locator(".profile div.name").count() == 2 and "to call: best." in panel.inner_text()
    complaint = panel.locator(".phrase").last
    assert complaint.locator("summary").inner_text().split("\n") == ["slow delivery", "1 comment"]
    assert complaint.locator("mark").all_inner_texts() == ["slow", "delivery"]
    assert "10 of the 39" in panel.inner_text()


def test_too_close_is_the_probability_of_being_better():
    result = result_of(TEN)
    better = result.probability_better().to_numpy()
    reach, close = pages.too_close(result.ranking, 0.9)
    called = [b not in close[a] for a, b in combinations(range(10), 2)]
    assert reach == 9 and called == [better[a, b] >= 0.95 for a, b in combinations(range(10), 2)]
    assert any(called) and not all(called)


def test_the_report_shows_awkward_text_as_written(visit):
    page = visit(pages.write_report, result_of({text: [f"{text} +good item {text}"] for text in AWKWARD}))
    open_all(page)
    assert sorted(page.locator(".name > b").all_inner_texts()) == sorted(AWKWARD)
    assert sorted(page.locator(".panel li").all_inner_texts()) == sorted(f"{t} +good item {t}" for t in AWKWARD)
    page = visit(pages.write_report, result_of({AWKWARD[0]: ["+good item"], AWKWARD[1]: ["-bad item"]}))
    assert AWKWARD[0] in page.inner_text(".lead") and AWKWARD[1] in page.inner_text(".lead")


@pytest.mark.parametrize("method", ["extended", "paper"])
@pytest.mark.parametrize(
    ("said", "lead"),
    [
        ({"only": ["+good item"]}, "no other score to compare"),
        ({"a": ["hello"], "b": [""]}, "no seller can be ranked"),
        ({"a": ["+good item"], "b": ["+good item"]}, "2 sellers share the highest"),
    ],
)
def test_the_report_is_right_with_little_to_go_on(visit, said, lead, method):
    page = visit(pages.write_report, result_of(said, method=method))
    open_all(page)
    text = page.inner_text("main")
    assert lead in text and f"{method} method" in text
    assert not {"NaN", "nan", "null", "undefined", "None", "Platform's"} & set(text.replace("None found", "").split())


def test_a_large_market_is_built_a_page_at_a_time_and_can_be_searched(visit):
    page = visit(
        pages.write_report, result_of({f"shop {i:04}": ["+good item"] * (i % 3) or ["hi"] for i in range(3000)})
    )
    expect(page.locator(".seller")).to_have_count(50)
    page.locator("#ranking").get_by_text("Show more (1,950 left)").click()
    expect(page.locator(".seller")).to_have_count(100)
    page.get_by_label("Find a seller").fill("SHOP 2999")
    open_all(page)
    assert "shop 2999" in page.inner_text(".seller") and "within 5 places" in page.inner_text(".panel")


def test_hindi_brings_its_own_font(visit):
    page = visit(pages.write_report, result_of({"दुकान": ["+अच्छा सामान"]}, language="hi"))
    assert page.evaluate("document.fonts.ready.then(fonts => [...fonts].map(font => font.status))") == ["loaded"]


def test_both_pages_call_the_example_simulated(example_result, tmp_path):
    for write in (pages.write_report, pages.write_survey):
        write(example_result, tmp_path / "page.html")
        source = (tmp_path / "page.html").read_text(encoding="utf-8")
        assert "simulated" in source and "@font-face" not in source
