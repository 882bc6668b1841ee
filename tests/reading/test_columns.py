"""A column's role comes from its header and its cells together."""

import json
from pathlib import Path

import pandas as pd
import pytest

from commtrust.errors import InputError
from commtrust.parameters import Parameters
from commtrust.reading import clues, read_comments
from commtrust.reading.platforms import KNOWN

SAMPLES = Path(__file__).parent / "samples"
TEXTS = [f"The parcel came on day {day}, and the lid was cracked." for day in range(6)]


def read(source, **parameters):
    return read_comments(source, Parameters.of(**parameters))


def used(tmp_path, **columns):
    pd.DataFrame(columns).to_csv(tmp_path / "a.csv", index=False)
    return read(tmp_path / "a.csv").attrs["columns"]


@pytest.mark.parametrize(
    ("name", "sellers", "columns"),
    [
        ("airline_place_is_country.csv", 1, {"comment": "content", "buyer": "author"}),
        ("index_and_one_column.csv", 1, {"comment": "reviews"}),
        ("header_is_the_name_one_tab.csv", 1, {"comment": "The Copper Kettle"}),
        (
            "employer_empty_text_pro_con.csv",
            1,
            {"comment": "review_text_pro, review_text_con"},
        ),
        ("professors.json", 3, {"seller": "professor", "rating": "Quality"}),
        ("maps_caption_url_source.csv", 3, {"seller": "url_source", "comment": "caption"}),
        ("app_reviewer_initials.csv", 1, {"rating": "star_rating", "date": "review_date"}),
        ("airport_one_name.xlsx", 1, {"rating": "ratingValue", "date": "date"}),
        ("overall_for_product.csv", 1, {"rating": "Overall for product", "date": "Feedback Date"}),
        ("hotel_stay_duration.csv", 1, {"rating": "rating", "date": "review_post_date"}),
        ("play_sort_order.xlsx", 1, {"rating": "score", "date": "at"}),
        ("numbered_wrappers.json", 1, {"rating": "Ratings.Overall", "date": "Date"}),
        ("maps_place_name_and_id.json", 2, {"seller": "place_name"}),
    ],
)
def test_scraped_tables(name, sellers, columns):
    comments = read(SAMPLES / name)
    assert (len(comments), comments["seller"].nunique()) == (24, sellers)
    assert comments.attrs["columns"].items() >= columns.items()


@pytest.mark.parametrize(
    ("name", "buyers"),
    [
        ("amazon_seller_feedback.txt", 3),
        ("trustpilot_business_export.csv", 3),
        ("google_places_details.json", 3),
        ("ebay_rest_feedback.json", 3),
        ("google_takeout_maps.json", 0),
        ("app_reviewer_initials.csv", 0),
    ],
)
def test_buyers(name, buyers):
    assert read(SAMPLES / name)["buyer"].nunique() == buyers


def test_the_texts_that_were_asked_about_can_be_joined():
    comments = read(SAMPLES / "drugs.tsv", comment_column=["benefitsReview", "sideEffectsReview"])
    assert comments["seller"].nunique() == 16


def test_badges_and_replies_are_not_the_buyers_words():
    assert read(SAMPLES / "airline_badges.csv")["comment"].str.startswith("We flew").all()
    assert not read(SAMPLES / "index_and_one_column.csv")["comment"].str.contains("pass this on").any()


def test_one_header_gets_its_role_from_its_cells(tmp_path):
    assert used(tmp_path, text=TEXTS, place=["Blue Door", "Old Mill"] * 3)["seller"] == "place"
    assert used(tmp_path, text=TEXTS, place=["Canada", "New Zealand"] * 3)["seller"] == "(the file's name)"
    assert used(tmp_path, review=[4, 5, 1] * 2, words=TEXTS[::-1], caption=TEXTS)["comment"] == "caption"
    assert used(tmp_path, text=TEXTS, date="2 days ago", when_iso="2024-06-12")["date"] == "when_iso"


def test_a_shops_mean_rating_is_not_its_reviews(tmp_path):
    shops = {"shop": ["A", "B"] * 3, "rating": [4.4, 3.9] * 3}
    assert used(tmp_path, text=TEXTS, **shops, review_rating=[1, 2, 3] * 2)["rating"] == "review_rating"


def test_an_id_tells_apart_two_shops_of_one_name(tmp_path):
    assert used(tmp_path, text=TEXTS, shop_name=["Alder", "Birch"] * 3, shop_id=[17, 18] * 3)["seller"] == "shop_name"
    assert used(tmp_path, text=TEXTS, shop_name="Alder", shop_id=[17, 18] * 3)["seller"] == "shop_id"
    with pytest.raises(InputError, match="'shop' and 'vendor'.*seller_column"):
        used(tmp_path, text=TEXTS, shop=["A", "B"] * 3, vendor=["P", "Q", "R"] * 2)


def test_a_page_scraped_twice_does_not_make_its_buyers_sellers(tmp_path):
    assert used(tmp_path, name=[f"Ann {letter}" for letter in "ABCDEF"] * 2, text=TEXTS * 2)["buyer"] == "name"


def test_a_file_with_no_header_loses_no_row(tmp_path):
    pd.DataFrame({"a": "2024-06-12", "b": [1, 5] * 3, "c": TEXTS}).to_csv(tmp_path / "a.csv", index=False, header=False)
    assert read(tmp_path / "a.csv")[["comment", "rating"]].to_dict("list") == {"comment": TEXTS, "rating": [1, 5] * 3}


def test_only_a_reviews_own_status_rejects_it():
    for header, status in [("status", "rejected"), ("claim_status", "used")]:
        assert set(read(pd.DataFrame({"seller": "A", "text": TEXTS, header: "Rejected"}))["status"]) == {status}


def test_the_cells_find_the_text_under_an_unknown_key(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps({"ok": True, "stuff": [{"zin": text} for text in TEXTS]}))
    assert read(tmp_path / "a.json")["comment"].tolist() == TEXTS


def test_words_run_together_are_told_apart():
    assert clues.of_header("motelname") == {"firm": 1, "name": 1}
    assert clues.of_header("评论时间") == {"review": 1, "date": 1}


@pytest.mark.parametrize(
    ("columns", "advice"),
    [
        ({"description": TEXTS}, "comment_column='description'"),
        ({"Comment": ["A good kettle for tea", "The lid was not sound"] * 3, "body": TEXTS}, "'Comment' and 'body'"),
        ({"text": TEXTS, "Name": list("abcdef"), "Latitude": 51.5}, "seller_column='Name'"),
        ({"text": TEXTS, "betyg": [5, 4, 1] * 2}, "rating_column='betyg'"),
        ({"text": TEXTS, "stars": [5, 4, 1] * 2, "Star Rating": [1, 2, 2] * 2}, "'stars' and 'Star Rating'"),
        ({"text": TEXTS, "employee_status": [f"2024-06-1{day}" for day in range(6)]}, "date_column='employee_status'"),
    ],
)
def test_weak_or_close_evidence_draws_a_question(tmp_path, columns, advice):
    with pytest.raises(InputError, match=advice):
        used(tmp_path, **columns)


def test_two_dates_draw_a_question_only_if_they_differ_and_none_is_an_answer(tmp_path):
    days = ["2024-06-01", "2024-06-02"] * 3
    assert "date" in used(tmp_path, text=TEXTS, opened=days, closed=["June 1, 2024", "June 2, 2024"] * 3)
    with pytest.raises(InputError, match="'opened' and 'closed'.*date_column='none'"):
        used(tmp_path, text=TEXTS, stars=5, opened=days, closed=["July 1, 2024", "July 2, 2024"] * 3)
    assert read(tmp_path / "a.csv", date_column="none", rating_column="none")[["date", "rating"]].isna().all(axis=None)


def test_a_description_beside_its_author_is_a_review(tmp_path):
    assert used(tmp_path, author=list("abcdef"), description=TEXTS)["comment"] == "description"


def test_the_points_are_for_clues_that_exist_and_each_word_has_one_kind():
    of_cells = {*KNOWN["cells"], "dates", "stamps", "empty", *clues.of_cells(["a"])}
    named = {clue for role in KNOWN["roles"].values() for together in role["points"] for clue in together.split()}
    assert named <= {*KNOWN["words"], *of_cells, "unknown", "exact", "steady", *(f"+{kind}" for kind in KNOWN["words"])}
    assert len(clues.KINDS) == sum(len(words.split()) for words in KNOWN["words"].values())


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("url", [f"https://jobs.example/Reviews-E9079_P{page}.htm" for page in "111222"]),
        ("UI_TEXT", ["Helpful"] * 5 + ["Helpful (1)"]),
        ("In-flight Entertainment", ["5.0", "4.0", "N/A", "N/A", "N/A", "1.0"]),
    ],
)
def test_what_a_scraper_repeats_is_no_seller(tmp_path, header, cells):
    assert header not in used(tmp_path, review=TEXTS, **{header: cells}).values()


def test_points_are_a_rating(tmp_path):
    assert used(tmp_path, Review=TEXTS, Points=[4, 5, 1, 1, 2, 5], Sentiment=[1, 1, 0, 0, 0, 1])["rating"] == "Points"


def test_cells_of_json_are_no_comments(tmp_path):
    with pytest.raises(InputError, match="no comment column"):
        used(tmp_path, seller=list("aabbcc"), Reviews=[json.dumps([{"Content": text}]) for text in TEXTS])


def test_an_employers_reviews_keep_their_stars_and_job_titles_are_nobody():
    sides = {"Positive_Review": TEXTS[:2], "Negative_Review": TEXTS[2:4]}
    comments = read(pd.DataFrame({"firm": "A", "Rating": [5, 4], "author": "Former Employee - Clerk"} | sides))
    assert comments["rating"].tolist() == [5, 4] and comments["buyer"].isna().all()


def test_a_handle_that_ends_like_a_shared_name_is_somebody():
    names = ["one buyer", "happy_shopper", "guest_user", "A Google user"]
    buyers = read(pd.DataFrame({"seller": "A", "comment": "Good", "buyer": names}))["buyer"]
    assert buyers.notna().tolist() == [True, True, False, False]


def test_a_finer_column_does_not_replace_the_seller_unless_it_is_an_id(tmp_path):
    columns = used(tmp_path, text=TEXTS, shops_name=["A", "B"] * 3, shops_users_name=list("abcdef"))
    assert (columns["seller"], columns["buyer"]) == ("shops_name", "shops_users_name")
    with pytest.raises(InputError, match="'bank' and 'branch'"):
        used(tmp_path, text=TEXTS, bank=list("AAAABB"), branch=list("ppqqrr"))


def test_rows_with_no_header_are_all_kept(tmp_path):
    (tmp_path / "a.csv").write_text("Loved this place.\n" + "\n".join(TEXTS))
    assert read(tmp_path / "a.csv")["comment"].tolist() == ["Loved this place.", *TEXTS]
    (tmp_path / "a.json").write_text(json.dumps(list(zip(TEXTS, [4.0, 1.0] * 3, strict=True))))
    assert read(tmp_path / "a.json")[["comment", "rating"]].to_dict("list") == {"comment": TEXTS, "rating": [4, 1] * 3}


def test_texts_under_headers_that_say_nothing_draw_a_question(tmp_path):
    with pytest.raises(InputError, match="'risks' and 'systems'.*comment_column"):
        used(tmp_path, risks=[text * 6 for text in TEXTS], systems=TEXTS[::-1])
