"""The survey and the report, used in headless Chromium as a judge and a reader would use them."""

from itertools import combinations

import pytest
from marked_up import result_of
from playwright.sync_api import expect

from commtrust import pages

AWKWARD = ["<script>alert(1)</script>", "</script><b>", "=1+1", "$x^$", "{{ x }}", "../x", "</style>&amp;<!--"]
# Ten sellers, best first. Seller i has i complaints in ten.
TEN = {f"Shop number {i}": ["+good item"] * (10 - i) + ["-bad item"] * i for i in range(10)}
THREE = dict(list(TEN.items())[:3])


def open_all(page):
    for closed in (".seller:not([open]) > summary", ".phrase:not([open]) > summary"):
        page.locator(closed).evaluate_all("all => all.forEach(summary => summary.click())")
        expect(page.locator(".panel")).to_have_count(page.locator(".seller").count())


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
