"""The report, used in a browser to answer each of its questions."""

import gzip
import json
import re
from base64 import b64decode
from dataclasses import replace
from functools import partial
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import numpy as np
import pandas as pd
import pytest
from marked_up import result_of
from playwright.sync_api import expect

import commtrust
from commtrust import pages, trust
from commtrust.pages import quotes
from commtrust.parameters.kinds import Recorded

pytestmark = pytest.mark.slow

AWKWARD = ["<script>alert(1)</script>", "</script><b>", "=1+1", "$x^$", "{{ x }}", "../x", "a&b=#c?d", "__proto__"]
SHOPS = {
    "best": ["+good item"] * 40,
    "twin": ["+good item"] * 39 + ["😀 so -slow delivery -slow delivery"],
    "worst": ["-bad item"] * 12 + ["+good item but -late delivery"] * 6,
    "silent": ["hello", ""],
}


def shops():
    return result_of(SHOPS, stars={"best": 4, "worst": 5}, discount_repeats=False)


def dated(result, every=3):
    """Each seller's comments in order from 1 January 2024, so many days apart."""
    days = pd.to_timedelta(result.comments.groupby("seller").cumcount() * every, "D")
    return replace(result, comments=result.comments.assign(date=pd.Timestamp("2024-01-01") + days))


def wilson(votes):
    sums = votes.groupby("seller")[["positive", "negative"]].sum()
    n, share = sums.sum(axis=1), sums["positive"] / sums.sum(axis=1)
    return (share + 2 / n - 2 * np.sqrt(share * (1 - share) / n + 1 / n**2)) / (1 + 4 / n)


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


def test_a_low_score_leads_to_its_dimension_and_comments_and_back_step_by_step(visit):
    page = visit(pages.write_report, shops())
    page.locator(".seller").get_by_text("worst").click()
    expect(page.locator(".lead")).to_contain_text("most often about “item”: 12 of the 18 comments")
    page.locator("button.dimension", has_text="delivery").click()
    expect(page.locator("#themes .theme")).to_have_count(1)
    page.locator("#themes .theme").click()
    expect(page.locator("#comments .chip[aria-pressed=true]")).to_have_count(3)
    expect(page.locator("#comments li").first.locator("mark")).to_have_text(["late", "delivery"])

    copied = page.context.new_page()
    copied.goto(page.url)
    expect(copied.locator("#comments li").first).to_be_in_viewport()
    for pressed, status in ((2, "6 comments"), (1, "18 comments")):
        page.go_back()
        expect(page.locator("#comments .chip[aria-pressed=true]")).to_have_count(pressed)
        expect(page.locator("#comments [role=status]")).to_have_text(status)
    page.go_back()
    expect(page.locator("h1")).to_contain_text("What buyers say")


# Follows every link that shows a count, and the links that it finds there. Gives each with the count at its end.
CRAWL = """async starts => {
    const digits = node => Number(node?.textContent.match(/[\\d,]+/)[0].replaceAll(",", ""));
    const queue = starts.map(hash => [hash]), seen = new Set(), followed = [];
    for (const [hash, promised] of queue) {
        await navigate(hash);
        await new Promise(done => setTimeout(done));
        const found = digits(document.querySelector("#comments [role=status], .lead > .tally"));
        if (promised) followed.push([hash, promised, found]);
        const hidden = () => document.querySelector(":not(#comments) > * > .more:not([hidden])");
        while (hidden()) hidden().click();
        for (const link of document.querySelectorAll("#view a:has(.tally)")) {
            const next = [link.hash, digits(link.querySelector(".tally"))];
            if (seen.size < seen.add(String(next)).size) queue.push(next);
        }
    }
    return followed;
}"""


def test_every_link_opens_as_many_comments_as_it_says(visit, example_result):
    used = example_result.comments[example_result.comments["status"] == "used"]
    some = used[used["seller"].isin(used["seller"].unique()[:3])].groupby("seller").head(60)
    result = dated(commtrust.analyze(some[["seller", "comment"]], workers=1))
    page, profiles = visit(pages.write_report, result), result.profiles.query("comments > 0")
    starts = ["#market", "#search", "#search?q=not,ship", "#compare", "#changes"]
    starts += [f"#seller?{urlencode({'name': name})}" for name in result.ranking["seller"]]
    starts += [f"#seller?{urlencode({'name': at.seller, 'dimension': at.dimension})}" for at in profiles.itertuples()]
    followed = page.evaluate(CRAWL, starts)
    assert [link for link in followed if link[1] != link[2]] == []

    opened = {tuple(sorted(parse_qsl(hash.partition("?")[2]))): found for hash, _, found in followed}
    for seller in [None, *result.ranking["seller"]]:
        for theme in result.themes(seller).itertuples():
            where = [("go", "comments"), ("name", seller)] if seller else []
            assert opened[*where, ("rating", str(theme.rating)), ("theme", theme.theme)] == theme.comments


def test_words_are_found_across_the_market_and_shown_in_the_excerpt(visit):
    far = "And so on. " * 60 + "It wasn’t a -unhygienic place ." + " More." * 80
    said = {"Ash": [far, "Top hygiene, but -slow delivery"], "Birch": ["my chair wasn't a +good item"]}
    page = visit(pages.write_report, result_of(said | {f"shop {i}": ["-dirty hair"] for i in range(7)}))
    page.get_by_role("link", name="Search", exact=True).click()
    rows = page.locator("tbody tr")
    for typed, sellers in (("wasn't", 2), ("WASN’T", 2), ("hair", 7), ("hair, chair", 8), ('"hygien"', 0), ("(.*", 0)):
        page.get_by_role("searchbox").fill(typed)
        expect(rows).to_have_count(sellers)
    page.get_by_role("searchbox").fill("hygiene")
    expect(rows.locator("th, td")).to_have_text(["Ash", "1", "2", "2"])
    rows.get_by_role("link", name="1").click()
    expect(page.locator(".said mark .found")).to_have_text(["hygienic"])
    go(page, "search?q=hair", "Who hears")
    page.locator(".theme").first.click()
    expect(page.locator("#sellers tbody tr", has_text="shop")).to_have_count(7)


def test_what_to_fix_first_goes_by_cost_adds_up_and_shows_its_trend(visit):
    early, late = ["+good item but -high price"] * 3 + ["+good item"] * 2, ["-late delivery"] * 2 + ["+good item"] * 3
    result = dated(result_of({"only": early * 10 + late * 10}, discount_repeats=False))
    graded = result.expressions.assign(warmth=result.expressions["modifier"].map({"good": 0.8, "high": 0.4, "late": 0}))
    ranking, profiles = trust.score(graded, result.comments, result.parameters)
    result = replace(result, expressions=graded, ranking=ranking, profiles=profiles)
    page = visit(pages.write_report, result)
    lines = page.locator("#themes .theme")
    expect(lines).to_have_text([re.compile("20 comments.*rising"), re.compile("30 comments.*falling")])
    costs = [float(cost) for cost in page.locator("#themes .number").all_inner_texts()]
    assert costs[:2] == pytest.approx(sorted(100 * result.themes("only")["cost"])[:-3:-1], abs=0.1)
    assert costs[0] + costs[1] == pytest.approx(costs[2])
    assert sum(int(share[:-1]) for share in page.locator(".share-of").all_inner_texts()) == 100
    lines.first.click()
    expect(page.locator(".stretches small b")).to_have_text(["0 of 25", "0 of 25", "10 of 25", "10 of 25"])


def test_a_borrowed_score_is_marked_and_is_never_a_weakness(visit):
    said = {"fast": ["+good item +fast delivery"] * 60, "poor": ["-bad item"] * 59 + ["+fair price"]}
    result = result_of(said, discount_repeats=False)
    page = visit(pages.write_report, result)
    score = 100 * result.profiles.set_index(["seller", "dimension"])["trust"]
    poor = page.locator(".seller", has_text="poor")
    expect(poor.locator(".cell.silent")).to_have_text(f"≈{score['poor', 'delivery']:.0f}")
    expect(poor.locator(".cell a")).to_have_text([f"{score['poor', 'item']:.0f}", f"≈{score['poor', 'price']:.0f}"])
    go(page, "seller?name=poor", "poor")
    assert "furthest behind other sellers on “item”" in page.inner_text(".lead")
    assert re.search("Nobody rated.*all borrowed: delivery\\s≈", page.inner_text("#dimensions"), re.S)
    go(page, "compare", "better than")
    expect(page.locator(".dimension", has_text="delivery")).to_contain_text(re.compile("nobody rated it for poor.*≈"))


def test_with_one_seller_the_headline_says_where_the_complaints_are(visit):
    said = ["+good item"] * 200 + ["-broken item"] * 18 + ["-high price"] * 2
    lead = visit(pages.write_report, result_of({"only": said}, discount_repeats=False)).locator(".lead")
    expect(lead).to_contain_text("most often about “item”: 18 of the 20 comments")


def test_a_users_own_score_is_followed_on_its_own_scale(visit):
    said = {f"shop {i}": ["+good item"] * (20 + i) + ["-late delivery"] * 9 for i in range(14)}
    result = dated(result_of(said, score=wilson, discount_repeats=False))
    page = visit(pages.write_report, result)
    expect(page.locator(".seller .score").first).to_have_text(f"{result.ranking['trust'][0]:.3f}")
    go(page, "compare", "better than")
    assert "no likely range" in page.inner_text(".lead") and "Over time" in page.inner_text("main")
    go(page, "about", "number")
    assert "wilson" in page.inner_text("main") and "imaginary" not in page.inner_text("main")

    stored = result.parameters.model_copy(update={"score": Recorded("steps.py:wilson")})
    page = visit(pages.write_report, replace(result, parameters=stored))
    go(page, "changes", "changed")
    assert "needs score=steps.py:wilson" in page.inner_text(".lead")


def test_a_graded_score_is_set_beside_what_no_complaints_would_give(visit):
    whole = result_of({"Ash": ["+good item"] * 3, "Birch": ["+good item but -slow delivery"]})
    assert "not 100" not in visit(pages.write_report, whole).inner_text("main")
    vote = round(100 * trust.vote_of([0.8])[0])
    graded = whole.expressions.assign(warmth=whole.expressions["rating"].map({1: 0.8, -1: 0.3}))
    page = visit(pages.write_report, replace(whole, expressions=graded))
    for address, title in (("market", "What buyers say"), ("seller?name=Ash", "Ash"), ("about", "number")):
        go(page, address, title)
        assert re.search(f"(about|average) {vote}.*not 100", page.inner_text("main"))
        assert "out of 100" not in page.inner_text("main")


def test_a_long_comment_opens_at_its_opinion_and_can_be_read_on(visit):
    text = "Fish &amp; chips.<br/>" + "And so on. " * 60 + "It was a -bad item ." + " More." * 80 + " The end"
    page = visit(pages.write_report, result_of({"only": [text]}))
    expect(page.locator(".said")).to_contain_text("bad item")
    assert "The end" not in page.inner_text(".said")
    page.get_by_text("Read the whole comment").click()
    assert re.fullmatch(r"Fish & chips\.\sAnd so on.*The end", page.inner_text(".said"), re.S)


def test_an_excerpt_never_cuts_an_emoji(visit):
    family = "👨‍👩‍👧"
    said = ["x" * shift + family * 60 + " -bad item " + "y" * shift + family * 60 for shift in range(8)]
    excerpts = visit(pages.write_report, result_of({"only": said}, discount_repeats=False)).locator(".said")
    expect(excerpts).to_have_count(8)
    assert all(re.fullmatch(f"… ({family})+ -bad item y*({family})+ …", text) for text in excerpts.all_inner_texts())


def test_positive_feedback_says_that_it_leaves_out_neutral_ratings(visit):
    result = result_of({"Ash": ["+good item", "+nice item"], "Birch": ["-bad item"]})
    page = visit(
        pages.write_report, replace(result, comments=result.comments.assign(rating=[1, 0, -1], scale="feedback"))
    )
    for address, title in (("market", "What buyers say"), ("seller?name=Ash", "Ash"), ("compare", "better")):
        go(page, address, title)
        assert re.search(
            "100.0%.*neutral .* left out|neutral .* left out.*100.0%", page.inner_text("main"), re.I | re.S
        )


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
    said = {"falls": ["+good item"] * 90 + ["-broken item"] * 30, "steady": ["+good item"] * 120}
    page = visit(pages.write_report, dated(result_of(said)))
    assert "1 Jan 2024 to 23 Dec 2024" in page.inner_text("header")
    page.get_by_role("link", name="Changes").click()
    expect(page.locator(".lead")).to_contain_text("1 of 2 sellers clearly changed")
    expect(page.locator(".changes li").first).to_contain_text(re.compile("Overall trust fell .* around 27 Sept? 2024"))
    page.get_by_text("behind it").first.click()
    expect(page.locator("#comments .said")).to_have_text(["-broken item"] * 10)


def test_a_blip_has_its_size_and_its_end_and_the_badge_shows_what_lasted(visit):
    good, mixed = ["+good item"], ["+good item", "-bad item"]
    said = {
        "dips": good * 150 + ["-bad item"] * 7 + good * 150,
        "falls": good * 150 + ["-bad item"] * 7 + good * 60 + mixed * 60,
    }
    page = visit(pages.write_report, dated(result_of(said, discount_repeats=False), every=2))
    expect(page.locator(".badge")).to_have_text([re.compile("▼ down")])
    go(page, "changes", "changed")
    expect(page.locator(".lead")).to_contain_text("1 of 2 sellers clearly changed")
    blip = page.locator(".card", has_text="dips").locator(".changes li").first
    expect(blip).to_contain_text(re.compile("dip of 7 comments, 27 Oct 2024 to 8 Nov 2024.*It is over"))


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
    assert page.inner_text(".prior").startswith("75% of this score is borrowed")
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
    expect(page.locator(".lead")).to_be_hidden()  # It is another seller's verdict.
    page.keyboard.press("Enter")
    expect(page.locator(".lead")).to_contain_text("better than shop 297")
    page.get_by_label("Second seller").fill("shop 003")
    page.locator("h1").click()
    expect(page.get_by_label("Second seller")).to_have_value("shop 297")
    expect(page.locator(".lead")).to_be_visible()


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
        (lambda: commtrust.load(Path(__file__).parents[1] / "stored" / "format_2"), "trust score"),
        (lambda: dated(result_of(SHOPS, score=lambda votes: -1000 * wilson(votes))), "trust score"),
    ],
)
def test_every_page_is_whole_with_little_to_go_on(visit, result, lead):
    result = result()
    page = visit(pages.write_report, result)
    expect(page.locator(".lead")).to_contain_text(lead)
    seller = result.ranking["seller"][0]
    titles = {"compare": re.compile("better|compare"), "changes": "changed", "repeats": "repeats", "about": "number"}
    titles |= {"search": "Who hears", "search?q=item": "Who hears", f"seller?name={seller}": seller}
    for address, title in (titles | {"market": "What buyers say"}).items():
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
    for typed in ("ख़राब", "खराब", "\u0959राब"):
        assert page.evaluate("typed => patternOf(typed).test(plain('ख़राब')) && patternOf(typed).test('खराब')", typed)


def test_short_of_room_each_seller_keeps_its_themes_and_complaints_come_first(tmp_path, monkeypatch):
    monkeypatch.setattr(quotes, "ROOM", 9 * (quotes.OVERHEAD + 10))
    said = {"large": ["+good item"] * 50 + ["-poor item"] * 50, "small": ["+nice item"]}
    pages.write_report(result_of(said, discount_repeats=False), tmp_path / "report.html")
    (pack,) = unpacked(tmp_path / "report.html")
    kept = pd.Series([pieces[1][0] for pieces in pack["comments"]["pieces"]]).value_counts()
    assert kept.to_dict() == {"poor": 6, "good": 2, "nice": 1}
    assert sorted(pack["themes"]["comments"]) == [1, 50, 50]


def test_a_complaint_whose_comments_found_no_room_still_has_its_count_and_a_quotation(visit, monkeypatch):
    monkeypatch.setattr(quotes, "ROOM", 0)
    page = visit(pages.write_report, result_of({"only": ["-late delivery"] * 2}, discount_repeats=False))
    page.locator("#themes .theme").click()
    expect(page.locator("#comments")).to_contain_text(re.compile("0 of 2 comments.*From one of them: .*late delivery"))


def test_no_buyer_reaches_the_report(tmp_path):
    result = shops()
    pages.write_report(replace(result, comments=result.comments.assign(buyer="Secret")), tmp_path / "report.html")
    assert "Secret" not in (tmp_path / "report.html").read_text("utf-8") + str(unpacked(tmp_path / "report.html"))


def test_both_pages_call_the_example_simulated(example_result, tmp_path):
    for write in (pages.write_report, pages.write_survey):
        write(example_result, tmp_path / "page.html")
        source = (tmp_path / "page.html").read_text(encoding="utf-8")
        assert "simulated" in source and "@font-face" not in source
