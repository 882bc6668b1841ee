"""The report, used in a browser to answer each of its questions."""

import gzip
import json
import re
from base64 import b64decode
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from marked_up import result_of
from playwright.sync_api import expect

import commtrust
from commtrust import pages
from commtrust.pages import quotes

AWKWARD = ["<script>alert(1)</script>", "</script><b>", "=1+1", "$x^$", "{{ x }}", "../x", "a&b=#c?d", "__proto__"]
SHOPS = {
    "best": ["+good item"] * 40,
    "twin": ["+good item"] * 39 + ["😀 so -slow delivery -slow delivery"],
    "worst": ["-bad item"] * 12 + ["+good item but -late delivery"] * 6,
    "silent": ["hello", ""],
}


def shops():
    return result_of(SHOPS, stars={"best": 4, "worst": 5, "silent": 3}, discount_repeats=False)


def go(page, address, title):
    page.evaluate("address => { location.hash = address }", address)
    expect(page.locator("h1")).to_contain_text(title)


def names(page):
    return page.locator(".seller .name > a").all_inner_texts()


def unpacked(path):
    packs = re.findall(r'id="pack-\d+">([^<]*)', path.read_text(encoding="utf-8"))
    return [json.loads(gzip.decompress(b64decode(pack))) for pack in packs]


def test_the_market_is_ranked_beside_the_plain_figures_and_can_be_sorted(visit):
    result = shops()
    page = visit(partial(pages.write_report, source="/home/someone/reviews.csv"), result)
    best, _, worst, silent = page.locator(".seller").all_inner_texts()
    assert all(f"{100 * value:.1f}" in best for value in result.ranking.loc[0, ["trust", "lower", "upper"]])
    assert (
        "4.00\N{NO-BREAK SPACE}★" in best
        and "likely 1–2" in best
        and "100% complain" in worst
        and "no evidence" in silent
    )
    assert "too close to call" in page.inner_text(".lead") and "worst has the lowest" in page.inner_text(".lead")
    assert "reviews.csv" in page.inner_text("header") and "someone" not in page.content()

    page.get_by_label("Sort by", exact=True).select_option("-trust")
    expect(page.locator(".seller .name > a")).to_have_text(["worst", "twin", "best", "silent"])
    page.get_by_label("Sort by", exact=True).select_option("on delivery")
    expect(page.locator(".seller .name > a")).to_have_text(["twin", "worst", "best", "silent"])
    for width, ruler in ((1280, ".heading .ruler"), (900, ".heading .ruler"), (360, ".seller .ruler")):
        page.set_viewport_size({"width": width, "height": 720})
        axis, bar = (page.locator(part).first.bounding_box() for part in (ruler, ".seller .track"))
        assert (axis["x"], axis["width"]) == pytest.approx((bar["x"], bar["width"]), abs=1)
    assert page.locator(".heading .range").bounding_box()["width"] <= 1  # On a phone, only dimensions are pinned.


def test_a_low_score_leads_to_its_dimension_its_theme_and_its_comments(visit):
    page = visit(pages.write_report, shops())
    page.locator(".seller").get_by_text("worst").click()
    expect(page.locator(".lead")).to_contain_text("loses most on “item”")
    expect(page.locator(".lead")).to_contain_text("commonest first: “bad item” (12)")
    page.locator("button.dimension", has_text="delivery").click()
    expect(page.locator("button.theme")).to_have_count(1)
    page.locator("button.theme").click()
    expect(page.locator("#comments [role=status]")).to_have_text("6 comments")
    page.reload()
    expect(page.locator("#comments li").first.locator("mark")).to_have_text(["late", "delivery"])


def test_a_sellers_page_quotes_its_own_buyers_and_the_market_still_leads_to_it(visit):
    said = {"large": ["-rotten fruit"] * 9, "small": ["-mouldy bread"] * 2 + ["-loud bell"], "tiny": ["-loud bell"]}
    page = visit(pages.write_report, result_of(said, discount_repeats=False))
    theme = page.locator("details.theme", has_text="rotten fruit")
    theme.locator("summary").click()
    theme.get_by_role("link", name="small").click()
    expect(page.locator("#comments [role=status]")).to_have_text("2 comments")
    assert page.inner_text(".lead").endswith("commonest first: “mouldy bread” (2).")
    assert "rotten" not in page.inner_text("#view")
    go(page, "seller?name=tiny", "tiny")
    assert page.inner_text(".lead").endswith("is in more than one comment.")
    go(page, "compare?a=small&b=tiny", "better than")
    assert "mouldy bread" in page.inner_text("#view") and "rotten" not in page.inner_text("#view")


def test_a_graded_score_is_set_beside_what_no_complaints_would_give(visit):
    whole = result_of({"Ash": ["+good item"] * 3, "Birch": ["+good item but -slow delivery"]})
    assert "not 100" not in visit(pages.write_report, whole).inner_text("main")
    # One praise of warmth 0.8 is a vote of (0.8 + 0.5) / 2.
    graded = whole.expressions.assign(warmth=whole.expressions["rating"].map({1: 0.8, -1: 0.3}))
    page = visit(pages.write_report, replace(whole, expressions=graded))
    for address, title in (("market", "What buyers say"), ("seller?name=Ash", "Ash"), ("about", "number")):
        go(page, address, title)
        assert re.search("(about|average) 65.*not 100", page.inner_text("main"))
        assert "out of 100" not in page.inner_text("main")


def test_a_long_comment_opens_at_its_opinion_and_can_be_read_on(visit):
    text = "Fish &amp; chips.<br/>" + "And so on. " * 60 + "It was a -bad item ." + " More." * 80 + " The end"
    page = visit(pages.write_report, result_of({"only": [text]}))
    expect(page.locator(".said")).to_contain_text("bad item")
    assert "The end" not in page.inner_text(".said")
    page.get_by_text("Read the whole comment").click()
    assert re.fullmatch(r"Fish & chips\.\sAnd so on.*The end", page.inner_text(".said"), re.S)


def test_any_two_sellers_are_compared_as_the_result_compares_them(visit):
    votes = [(900, 0), (30, 1), (30, 2), (1, 0), (5, 20), (0, 1)]
    said = {f"shop {i}": ["+good item"] * good + ["-bad item"] * bad for i, (good, bad) in enumerate(votes)}
    for method in ("extended", "paper"):
        result = result_of(said, method=method, discount_repeats=False)
        page = visit(pages.write_report, result)
        shown = page.evaluate("ranked.map(one => ranked.map(other => probabilityBetter(one, other)))")
        assert np.array(shown) == pytest.approx(result.probability_better().to_numpy(), abs=0.003)
    go(page, "compare?a=shop+1&b=shop+2", "better than")
    assert page.inner_text(".lead").startswith("Too close to call")
    page.get_by_label("Second seller").select_option("shop 4")
    expect(page.locator(".lead")).to_contain_text("clear. The probability that shop 1 is better than shop 4 is over")


def test_a_change_is_dated_and_leads_to_the_comments_behind_it(visit):
    result = result_of({"falls": ["+good item"] * 90 + ["-broken item"] * 30, "steady": ["+good item"] * 120})
    days = pd.Timestamp("2024-01-01") + pd.to_timedelta(result.comments["row"] % 120 * 3, "D")
    page = visit(pages.write_report, replace(result, comments=result.comments.assign(date=days)))
    assert "1 Jan 2024 to 23 Dec 2024" in page.inner_text("header")
    page.get_by_role("link", name="Changes").click()
    expect(page.locator(".lead")).to_contain_text("1 of 2 sellers clearly changed")
    expect(page.locator(".changes li").first).to_contain_text(re.compile("Overall trust fell .* around 27 Sept? 2024"))
    page.get_by_text("Read the comments behind it").first.click()
    expect(page.locator("#comments .said")).to_have_text(["-broken item"] * 10)


def test_repeats_are_listed_and_copies_are_quoted_once(visit):
    result = result_of({"padded": ["+best item ever"] * 8 + ["-bad item"], "honest": ["+good item"]})
    copied = result.comments["comment"].str.contains("ever")
    marked = result.comments.assign(weight=np.where(copied, 1 / 8, 1), repeat=copied.map({True: "copied text"}))
    page = visit(pages.write_report, replace(result, comments=marked))
    go(page, "repeats", "repeats")
    expect(page.locator(".repeat")).to_contain_text(re.compile("padded.*8 comments .* counted as 1.*written 8 times"))
    page.get_by_text("Read them").click()
    expect(page.locator("#comments li")).to_have_count(1)


def test_the_number_is_explained_truly_and_every_row_is_accounted_for(visit):
    # With six imaginary votes, two real ones make a quarter of the score.
    result = result_of({"small": ["+good item", "+nice item", ""], "other": ["-bad item", "hi"]}, m=6)
    page = visit(pages.write_report, result)
    go(page, "seller?name=small", "small")
    assert page.inner_text(".prior").startswith("75% of this score is the starting value")
    page.get_by_role("link", name="starting value").click()
    expect(page.locator("#rows")).to_contain_text("was found360%")
    assert "no text\t1\t20%" in page.inner_text("#rows") and "not the percentage" in page.inner_text("main")


def test_a_search_stays_in_view_on_a_phone_and_after_back(visit):
    page = visit(
        pages.write_report, result_of({f"shop {i:03}": ["+good item"] * (i % 3) or ["-bad item"] for i in range(300)})
    )
    expect(page.locator(".seller")).to_have_count(20)
    page.get_by_text("Show more (280 left)").click()
    expect(page.locator(".seller")).to_have_count(60)
    page.locator(".bars button").first.click()
    expect(page.locator("#sellers [role=status]")).to_have_text("100 of 300 sellers")
    page.get_by_label("Find a seller").fill("SHOP 297")
    assert names(page) == ["shop 297"] and 0 < page.locator(".seller").bounding_box()["y"] < 300
    page.locator(".seller .name > a").click()
    expect(page.locator("h1")).to_have_text("shop 297")
    page.go_back()
    expect(page.locator(".seller")).to_be_in_viewport()
    assert names(page) == ["shop 297"]

    go(page, "compare", "better than")
    page.get_by_label("Second seller").fill("297")
    page.keyboard.press("Enter")
    expect(page.locator(".lead")).to_contain_text("better than shop 297")


def test_a_market_whose_leaders_all_but_tie_opens_on_its_worst(visit):
    said = {f"shop {i}": ["+good item"] * (60 + i) for i in range(14)} | {"worst": ["-bad item"] * 9}
    result = result_of(said, discount_repeats=False)
    assert result.ranking["rank"].is_unique and names(visit(pages.write_report, result))[0] == "worst"


def test_awkward_text_is_shown_as_written_and_each_name_has_a_link(visit):
    page = visit(pages.write_report, result_of({text: [f"{text} +good item {text}"] for text in AWKWARD}))
    assert sorted(names(page)) == sorted(AWKWARD)
    for text in AWKWARD:
        page.locator(".seller").get_by_text(text, exact=True).dispatch_event("click")
        expect(page.locator("h1")).to_have_text(text)
        expect(page.locator(".said")).to_have_text(f"{text} +good item {text}")
        go(page, "market", "What buyers say")


@pytest.mark.parametrize(
    ("result", "lead"),
    [
        (lambda: result_of({"only": ["+good item"]}), "no other score to compare"),
        (lambda: result_of({"a": ["hello"], "b": [""]}), "no seller can be ranked"),
        (lambda: result_of({"a": ["+good item"], "b": ["+good item"]}, method="paper"), "2 sellers share the highest"),
        (lambda: commtrust.load(Path(__file__).parents[1] / "stored" / "format_1"), "trust score"),
    ],
)
def test_every_page_is_whole_with_little_to_go_on(visit, result, lead):
    result = result()
    page = visit(pages.write_report, result)
    expect(page.locator(".lead")).to_contain_text(lead)
    seller = result.ranking["seller"][0]
    titles = {"compare": re.compile("better|compare"), "changes": "changed", "repeats": "repeats", "about": "number"}
    for address, title in (titles | {f"seller?name={seller}": seller, "market": "What buyers say"}).items():
        go(page, address, title)
        assert not re.search(r"\b(NaN|nan|null|undefined|Infinity|false|object)\b", page.inner_text("body"))
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_report_works_in_a_sandboxed_frame_with_another_base_address(visit):
    """This is how JupyterLab shows it."""
    page = visit(pages.write_report, shops())
    page.evaluate("""() => {
        const source = document.documentElement.outerHTML.replace("<head>", "<head><base href='file:///nowhere'>");
        const src = URL.createObjectURL(new Blob([source], {type: "text/html"}));
        document.body.replaceChildren(element("iframe", {src, sandbox: "allow-scripts", height: 700}));
    }""")
    frame = page.frame_locator("iframe")
    frame.locator(".seller").get_by_text("worst").click()
    frame.locator("button.dimension", has_text="delivery").click()
    expect(frame.locator("#comments [role=status]")).to_have_text("6 comments")


def test_hindi_is_marked_and_brings_its_own_font(visit):
    result = result_of({"shop": ["+अच्छा सामान", "+accha saman", "+good item"]})
    page = visit(pages.write_report, replace(result, comments=result.comments.assign(language=["hi", "hi-Latn", "en"])))
    expect(page.locator(".said")).to_have_count(3)
    assert page.locator(".said").evaluate_all("all => all.map(p => p.lang)") == ["hi", "hi-Latn", ""]
    assert page.evaluate("document.fonts.ready.then(fonts => [...fonts].map(font => font.status))") == ["loaded"]


def test_short_of_room_each_seller_keeps_its_themes_and_complaints_come_first(tmp_path, monkeypatch):
    monkeypatch.setattr(quotes, "ROOM", 9 * (quotes.OVERHEAD + 10))
    said = {"large": ["+good item"] * 50 + ["-poor item"] * 50, "small": ["+nice item"]}
    pages.write_report(result_of(said, discount_repeats=False), tmp_path / "report.html")
    (pack,) = unpacked(tmp_path / "report.html")
    kept = pd.Series([pieces[1][0] for pieces in pack["comments"]["pieces"]]).value_counts()
    assert kept.to_dict() == {"poor": 6, "good": 2, "nice": 1}
    assert sorted(pack["themes"]["comments"]) == [1, 50, 50]


def test_no_buyer_reaches_the_report(tmp_path):
    result = shops()
    pages.write_report(replace(result, comments=result.comments.assign(buyer="Secret")), tmp_path / "report.html")
    assert "Secret" not in (tmp_path / "report.html").read_text("utf-8") + str(unpacked(tmp_path / "report.html"))


def test_both_pages_call_the_example_simulated(example_result, tmp_path):
    for write in (pages.write_report, pages.write_survey):
        write(example_result, tmp_path / "page.html")
        source = (tmp_path / "page.html").read_text(encoding="utf-8")
        assert "simulated" in source and "@font-face" not in source
