"""Imitations of real exports, with invented text, each read with no parameters."""

import json
from pathlib import Path

import pandas as pd
import pytest

from commtrust import reading
from commtrust.errors import InputError
from commtrust.parameters import Parameters
from commtrust.preprocessing import screen

SAMPLES = Path(__file__).parent / "samples"
ASINS, SHOPS = ["B000000001"] * 2 + ["B000000002"], ["Alder Goods"] * 2 + ["Birch Wares"]


def read(source, **parameters):
    return reading.read_comments(source, Parameters.of(**parameters))


def write(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text if isinstance(text, str) else json.dumps(text), "utf-8")
    return folder


RIGHT = {
    "mcauley2018.json.gz": {"seller": ASINS, "rating": [5, 2, 4], "date": ["2017-03-04"] * 3},
    "schema_mcauley2023.jsonl": {"seller": ASINS, "rating": [5, 2, 4], "date": ["2020-05-05"] * 3},
    "airbnb_reviews.csv.gz": {"seller": ["101", "101", "202"]},
    "airbnb_automatic.csv": {"status": ["used", "automatic", "used"]},
    "booking515k.csv": {
        "comment": [" Spotless room and kind staff ", " The porter wasn't helpful ", "Noisy lift. Tasty breakfast"],
        "rating": [4.8, 2.1, 3.55],
        "date": ["2017-08-03", "2017-08-04", "2017-08-05"],
    },
    "wide_reviews.csv": {
        "seller": ["Alder Goods", "Birch Wares", "Birch Wares", "Cedar Mart"],
        "status": ["empty", "used", "used", "used"],
    },
    "keyed_by_id.json": {"seller": ["9001", "9001", "9002"], "rating": [5, 2, 4]},
    "schema_getfeedback.json": {"rating": [1, -1, 1]},
    "schema_getfeedback.xml": {"rating": [1, -1, 1]},
    "ebay_role.csv": {"status": ["used", "as buyer", "withdrawn"]},
    "trustpilot_name.csv": {"seller": SHOPS},
    "nested_seller.json": {"seller": ["AlderCrafts"] * 3, "rating": [5, 2, 4]},
    "flipkart_paragraph.csv": {"rating": [5, 2, 4], "date": ["2021-03-01"] * 3},
    "olist.csv": {"rating": [5, 2, 4], "date": ["2018-01-02"] * 3},
    "plural_headers.csv": {"comment": ["Sturdy kettle.", "The lid was cracked."]},
    "rating_out_of_5.json": {"rating": [5, 2, 4]},
    "ebay_sentiment.json": {"rating": [1, -1, 1], "date": [""] * 3},
    "judgeme_ten.csv": {"rating": [5, 3, 4]},
    "scrape_time.json": {"date": ["2023-05-01", "2023-05-02", "2023-05-03"]},
    "amazon_seller_page.json": {
        "seller": SHOPS,
        "comment": [
            "The lid was cracked and the cord was frayed.",
            "Sturdy kettle and a quick delivery.",
            "Helpful seller, fair price.",
        ],
    },
    "mcauley2018_repeats.json": {"status": ["used", "duplicate", "used"]},
    "scraped_twice.csv": {"status": ["used", "duplicate", "used"]},
    "merged_cells.xlsx": {"seller": ["A", "A", "A", "B"]},
    "stray_byte.csv": {
        "seller": ["Café Noir", "Café Noir", "B"],
        "comment": ["It didn’t work", "Wasn’t good", "Good for £5"],
    },
    "joined_exports.csv": {"seller": ["alder", "", "birch"], "status": ["used", "repeated header", "used"]},
    "paid_then_complaint.csv": {"status": ["used", "used", "used", "as buyer"]},
}

THREE = {"rating": [5, 2, 4], "date": ["2024-03-04", "2024-03-05", "2024-03-06"]}
TEXTS = ["Sturdy kettle and a quick delivery.", "The lid was cracked.", "Helpful staff, fair price."]
TITLED = [f"{title}. {text}" for title, text in zip(["Lovely", "Poor", "Decent"], TEXTS, strict=True)]
GOODS = ["kettle", "kettle", "mug"]
EBAY = THREE | {"rating": [1, -1, 1], "status": ["used", "used", "as buyer"]}
YOTPO = THREE | {"seller": GOODS, "comment": TITLED, "status": ["used", "used", "rejected"]}
RIGHT |= {
    "ebay_rest_feedback.json": EBAY | {"seller": ["ebay_rest_feedback"] * 3},
    "ebay_rest_feedback_no_reply.json": EBAY | {"seller": ["ebay_rest_feedback_no_reply"] * 3},
    "ebay_getfeedback_one.xml": {"comment": TEXTS[1:2], "date": ["2024-03-05"], "rating": [-1]},
    "amazon_seller_feedback.txt": {"comment": TEXTS, "date": ["2024-03-14", "2024-03-15", "2024-03-16"]},
    "amazon_us.tsv": THREE | {"seller": ["B01", "B01", "B02"]},
    "appstore_rss.xml": THREE | {"seller": ["appstore_rss"] * 3, "comment": TITLED},
    "appstore_rss.json": THREE | {"seller": ["appstore_rss"] * 3, "comment": TITLED},
    "appstore_connect.json": THREE | {"seller": ["appstore_connect"] * 3, "comment": TITLED},
    "yotpo_export.csv": YOTPO,
    "yotpo_export_no_reply.csv": YOTPO,
    "judgeme.csv": YOTPO | {"status": ["used", "rejected", "used"]},
    "trustpilot_business_export.csv": THREE | {"seller": ["Leeds", "Leeds", "York"], "comment": TITLED},
    "booking_scraper.csv": {"rating": [5, 2, 4], "date": ["2024-03-14", "2024-03-15", "2024-03-16"]},
    "outscraper_api.json": THREE | {"seller": SHOPS, "comment": TEXTS},
    "google_apify_places.json": THREE | {"seller": SHOPS, "comment": TEXTS},
    "google_apify_hotels.json": THREE | {"seller": SHOPS, "comment": TEXTS},
    "google_takeout_maps.json": THREE | {"seller": SHOPS, "comment": TEXTS},
    "google_places_search.json": THREE | {"seller": SHOPS, "comment": TEXTS},
    "google_places_details.json": THREE | {"seller": SHOPS[:1] * 3, "comment": TEXTS},
    "scale_before_stars.csv": {"rating": [4, 1, 2, 4, 1, 2]},
    "german_months.csv": {"date": ["2017-09-15", "2018-03-03", "2018-10-09"]},
}


@pytest.mark.filterwarnings("ignore:Dates such as")
@pytest.mark.parametrize("name", RIGHT)
def test_a_sample_gives_its_right_result_and_no_buyers_name(name):
    comments = screen(read(SAMPLES / name), Parameters.of())
    comments["date"] = comments["date"].dt.strftime("%Y-%m-%d").fillna("")
    expected = {"status": ["used"] * len(comments)} | RIGHT[name]
    assert comments[list(expected)].to_dict("list") == expected
    assert not any(buyer in comments.to_csv() for buyer in ("buyer0", "guest1", "b***"))


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("months", "seller_column='Name'"),
        ("two_sheets.xlsx", "parameter sheet"),
        ("unclosed_quote.csv", "Line 2 .* quotation mark"),
        ("unquoted_comma.csv", "Line 2 .* runs into the next cell"),
        ("lfs_pointer.json", "Git LFS pointer"),
        ("drugs.tsv", "'benefitsReview' and 'sideEffectsReview' and 'commentsReview'.*comment_column"),
    ],
)
def test_a_sample_that_cannot_be_read_safely_says_why(name, cause):
    with pytest.raises(InputError, match=cause):
        read(SAMPLES / name)


@pytest.mark.parametrize(
    ("headers", "used"),
    [
        (
            "marketplace,customer_id,review_id,product_id,product_parent,star_rating,review_headline,review_body,review_date",
            "product_id review_body star_rating review_date customer_id",
        ),
        ("Id,ProductId,UserId,ProfileName,Score,Time,Summary,Text", "ProductId Text Score Time UserId"),
        ("review_id,user_id,business_id,stars,useful,text,date", "business_id text stars date user_id"),
        ("user_id,name,time,rating,text,resp.text,gmap_id", "gmap_id text rating time user_id"),
        ("title,name,text,publishAt,publishedAtDate,stars,totalScore", "title text stars publishedAtDate name"),
        (
            "name,brand,reviews.date,reviews.rating,reviews.text,reviews.username",
            "name reviews.text reviews.rating reviews.date reviews.username",
        ),
        ("store,userName,content,score,thumbsUpCount,at,replyContent", "store content score at userName"),
        ("seller,asin,reviewerID,overall,reviewText,reviewTime", "seller reviewText overall reviewTime reviewerID"),
        (
            "shop,reply.text,review.text,rating,dates.publishedDate,consumer.displayName",
            "shop review.text rating dates.publishedDate consumer.displayName",
        ),
    ],
)
def test_known_layouts(headers, used):
    expected = dict(zip(["seller", "comment", "rating", "date", "buyer"], used.split(), strict=True))
    cells = {expected["rating"]: "4", expected["date"]: "2024-06-12", expected["seller"]: ["Alder", "Birch"]}
    table = pd.DataFrame({header: cells.get(header, ["some", "words"]) for header in headers.split(",")})
    assert read(table).attrs["columns"].items() >= expected.items()


def test_a_product_stands_in_for_the_seller_unless_each_file_is_one(tmp_path):
    write(tmp_path, dict.fromkeys(["a.csv", "b.csv"], "brand,review\nP,Good\nQ,Bad\n"))
    assert read(tmp_path / "a.csv")["seller"].tolist() == ["P", "Q"]
    assert read(tmp_path / "a.csv", seller_column="file name")["seller"].tolist() == ["a", "a"]
    assert read(tmp_path)["seller"].tolist() == ["a", "a", "b", "b"]


def test_a_column_that_could_be_the_seller_is_named_and_one_that_could_not_is_passed_over(tmp_path):
    rows = "P,Good\nP,Fine\nQ,Bad\nQ,Slow\n"
    write(tmp_path, {"a.csv": f"Trading name of the account holder,review\n{rows}", "b.csv": f"Country,review\n{rows}"})
    with pytest.raises(InputError, match="seller_column='Trading name of the account holder'"):
        read(tmp_path / "a.csv")
    assert set(read(tmp_path / "b.csv")["seller"]) == {"b"}
    write(tmp_path, {"c.csv": "review,trip\nGood,solo\nFine,family\nBad,solo\nSlow,family\n"})
    assert set(read(tmp_path / "c.csv")["seller"]) == {"c"}


@pytest.mark.parametrize("header", ["Florist", "Plumber", "Anbieter"])
def test_sellers_that_take_turns_under_an_unknown_header_are_not_merged(tmp_path, header):
    """As in any export that is in order of date."""
    rows = "".join(f"2024-05-0{day},Review number {day},{name}\n" for day, name in enumerate(["Ash", "Birch"] * 3, 1))
    write(tmp_path, {"a.csv": f"date,review,{header}\n{rows}"})
    with pytest.raises(InputError, match=f"seller_column='{header}'"):
        read(tmp_path / "a.csv")
    assert set(read(tmp_path / "a.csv", seller_column=header)["seller"]) == {"Ash", "Birch"}


@pytest.mark.parametrize(
    ("names", "sellers"),
    [
        (["jan", "feb"], ["FOLDER"]),
        (["reviews 2024-01", "reviews 2024-02"], ["reviews"]),
        (["alder_jan", "alder_feb", "birch_jan"], ["alder", "birch"]),
        (["shop-1", "shop-2", "may"], ["may", "shop-1", "shop-2"]),
    ],
)
def test_months_are_not_sellers(tmp_path, names, sellers):
    write(tmp_path, {f"{name}.txt": "Good" for name in names})
    assert sorted(set(read(tmp_path)["seller"].replace(tmp_path.name, "FOLDER"))) == sellers


@pytest.mark.parametrize(
    ("document", "sellers"),
    [
        ({"a": ["Good", "Fine"], "b": ["Bad"]}, "aab"),
        ({"a": {"url": "x", "reviews": [{"text": "Good"}]}, "b": {"url": "y", "reviews": []}}, "ab"),
        ({"_meta": {"a": {"year": 2023}}, "a": ["Good"], "b": ["Bad"]}, "ab"),
        ({"r1": {"shop": "a", "text": "Good"}, "r2": {"shop": "b", "text": "Bad"}}, "ab"),
        ({"page1": [{"text": "Good"}], "page2": [{"text": "Bad"}]}, "ff"),
        ({"meta": {"n": 1}, "data": {"items": [{"text": "Good", "comments": [{"text": "Thanks"}]}]}}, "f"),
        ([{"name": name, "reviews": [{"name": "Secret", "text": "Good"}]} for name in "ab"], "ab"),
    ],
)
def test_json_of_many_shapes(tmp_path, document, sellers):
    assert "".join(read(write(tmp_path, {"f.json": document}))["seller"]) == sellers


def test_buyers_are_codes_and_shared_names_are_nobody():
    names = ["ann", "bo", "ann", "Amazon Customer", "", "Anonymous", "b***0", "Guest User", "Deleted user", "[deleted]"]
    buyers = read(pd.DataFrame({"seller": "A", "comment": "Good", "Reviewer": names}))["buyer"]
    assert buyers[0] == buyers[2] != buyers[1] and buyers[3:].isna().all()


def test_stars_are_on_one_scale():
    table = pd.DataFrame({"seller": "A", "comment": "Good", "rating": ["positive", "neutral", "negative"]})
    assert reading.stars(read(table)).tolist() == [5, 3, 1]
    one_star = read(table.assign(rating=[5, 1, 1]))[1:]
    assert reading.stars(one_star).tolist() == [1, 1]
