import csv
import json
import random
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

from commtrust import reading
from commtrust.errors import InputError
from commtrust.parameters import Parameters
from commtrust.reading import MAX_CHARACTERS, formats, platform_ratings, read_comments, read_table

SAMPLES = Path(__file__).parent / "samples"
CLEAN = pd.DataFrame(
    {
        "seller": ["00123", "NA", "Café <b>", "00123"],
        "comment": ['Didn’t fit; "large", they said', "None", " Two\nlines &amp; more", "£5 well spent"],
        "rating": [2, 3, 4, 5],
    }
)


def read(source, **parameters):
    return read_comments(source, Parameters.of(**parameters))


@pytest.fixture
def file(tmp_path):
    def write(text, name="my shop.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


WRITERS = {
    "index.csv": lambda path: CLEAN.to_csv(path),
    "bom.csv": lambda path: CLEAN.to_csv(path, index=False, encoding="utf-8-sig", lineterminator="\r\n"),
    "excel.csv": lambda path: CLEAN.to_csv(path, index=False, sep=";", encoding="cp1252"),
    "unicode.txt": lambda path: CLEAN.to_csv(path, index=False, sep="\t", encoding="utf-16"),
    "tabs.TSV": lambda path: CLEAN.to_csv(path, index=False, sep="\t", quoting=csv.QUOTE_ALL),
    "book.xlsx": lambda path: CLEAN.to_excel(path, startrow=2, startcol=1),
    "packed.csv.gz": lambda path: CLEAN.to_csv(path),
    "packed.zip": lambda path: CLEAN.to_csv(path),
    "packed.jsonl.xz": lambda path: CLEAN.to_json(path, orient="records", lines=True),
    "pipes.csv": lambda path: CLEAN.to_csv(path, sep="|"),
    "rows.xml": lambda path: CLEAN.to_xml(path, parser="etree"),
    "records.json": lambda path: CLEAN.to_json(path, orient="records", indent=2),
    "columns.json": lambda path: CLEAN.to_json(path),
    "split.json": lambda path: CLEAN.to_json(path, orient="split"),
    "table.json": lambda path: CLEAN.to_json(path, orient="table"),
    "lines.jsonl": lambda path: CLEAN.to_json(path, orient="records", lines=True),
    "indexed.parquet": lambda path: CLEAN.set_index("seller").to_parquet(path),
}


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_same_comments(tmp_path, name):
    WRITERS[name](tmp_path / name)
    comments = read(tmp_path / name)
    assert comments[list(CLEAN)].to_dict("list") == CLEAN.to_dict("list")
    assert comments["row"].tolist() == [0, 1, 2, 3] and set(comments["status"]) == {"used"}


def test_titles_and_blank_rows_are_not_rows(file):
    comments = read(file("Reviews, by seller\nComments\n\nShop;Review\n\nA;Good, cheap\n;\nB;\n;Fine\nShop;Review\n"))
    assert comments["row"].tolist() == [0, 1, 2, 3]
    assert comments["status"].tolist() == ["used", "empty", "no seller", "repeated header"]


def test_a_row_of_totals_is_no_seller(file):
    assert read(file("seller,comment\nTotal,Good fuel\nA,Good\nTotal,\n"))["seller"].tolist() == ["Total", "A", ""]


def test_what_finder_and_jupyterlab_leave_behind_is_not_read(tmp_path):
    assert read(SAMPLES / "finder.csv.zip")["seller"].nunique() == 2
    (tmp_path / ".ipynb_checkpoints").mkdir()
    for name in ("a.csv", "._a.csv", ".DS_Store", ".ipynb_checkpoints/a-checkpoint.csv"):
        (tmp_path / name).write_text("comment\nGood\n")
    assert read(tmp_path)["seller"].tolist() == ["a"]


def test_what_would_fill_the_memory_is_refused_before_it_does(file, tmp_path, monkeypatch):
    with pytest.raises(InputError, match="row 90,003 and column 1,00"):
        read(SAMPLES / "stray_cell.ods")
    with pytest.raises(InputError, match="give every record the same keys"):
        read(file(json.dumps([{"comment": "Good", f"key{n}": 1} for n in range(4000)]), "a.json"))
    monkeypatch.setattr(formats, "MAX_BYTES", 100)
    for name in ("a.csv", "a.csv.gz", "a.csv.xz", "a.csv.bz2", "a.zip"):
        CLEAN.to_csv(tmp_path / name)
        with pytest.raises(InputError, match="holds more than"):
            read(tmp_path / name)


def test_a_lone_column_keeps_its_commas_and_takes_the_files_name(file):
    comments = read(file('Comments\nGood, cheap\n"Late; torn"\n'))
    assert comments[["seller", "comment"]].values.tolist() == [["my shop", "Good, cheap"], ["my shop", "Late; torn"]]


def test_tabs_without_quoting(file):
    comments = read(file('seller\tcomment\nA\t"New" it was not\nB\t"Huge\n', "a.tsv"))
    assert comments["comment"].tolist() == ['"New" it was not', '"Huge']


def test_a_folder_has_a_file_per_seller(file, tmp_path):
    file("Great seller, great feedback\r\n\r\nSlow\r\n", "b.txt")
    file("When,Comments\nPast month,Fine\n", "a.csv")
    file(json.dumps({"shop": "Z", "reviews": [{"review": {"text": "Half \ud83d"}}]}), "c.json")
    for other in ("empty.csv", ".hidden.csv", "~$open.xlsx", "photo.png"):
        file("", other)
    assert read(tmp_path)[["row", "seller", "comment"]].values.tolist() == [
        [0, "a", "Fine"],
        [1, "b", "Great seller, great feedback"],
        [2, "b", "Slow"],
        [3, "Z", "Half ?"],
        [4, "empty", ""],
    ]


@pytest.mark.parametrize(
    "headers",
    [
        ("Shop_name", "Review Content", "Star Rating", "When"),
        ("STORE  NAME", "review_text", "rating_type", "Review Date"),
        ("company", "Comments", "Rating (1-5)", "createdAt"),
    ],
)
def test_headers_are_recognised_among_decoys(headers):
    decoys = ["Reply Text", "Town", "Review Count", "item_description", "Unnamed: 0"]
    comments = read(pd.DataFrame([["secret"] * 5 + ["A", "Good", "5", "2024-06-12"]], columns=[*decoys, *headers]))
    assert comments.attrs["columns"] == dict(zip(["seller", "comment", "rating", "date"], headers, strict=True))
    assert "secret" not in comments.to_csv()


def test_columns_that_fit_equally_are_named_with_the_parameter():
    table = pd.DataFrame({"shop": ["A"], "review_text": ["Good"], "Review Content": ["Bad"]})
    with pytest.raises(InputError, match="'review_text' and 'Review Content'.*comment_column"):
        read(table)
    assert read(table, comment_column="review content")["comment"].tolist() == ["Bad"]


def test_a_column_of_numbers_is_not_the_comment():
    comments = read(pd.DataFrame({"shop": "A", "review": [5, 4, 1] * 2, "text": ["Good", "Bad"] * 3}))
    assert comments[["comment", "rating"]].values.tolist()[0] == ["Good", 5]


def test_cells_that_cannot_be_used_never_block(file):
    comments = read(file(f"seller,comment,stars,date,page\nA,Good,?,??,{'x' * 200_000}\n"))
    assert comments["status"].tolist() == ["used"] and comments["rating"].isna().all()


@pytest.mark.parametrize(
    ("written", "ratings", "scale"),
    [
        (["Positive feedback rating", "neutral", "NEGATIVE", ""], [1, 0, -1, np.nan], "feedback"),
        (["+1", "-1", "0"], [1, -1, 0], "feedback"),
        (["5 out of 5 stars", "Rated 4 out of 5 stars", "4,0", "8/10", "★★☆☆☆"], [5, 4, 4, 4, 2], "stars"),
        (["1", "5", "0", "n/a", "3"], [1, 5, np.nan, np.nan, 3], "stars"),
        (["9", "4", "10", "0"], [4.5, 2, 5, 1], "stars"),
        (["5.00E+00", "4.5e0", "1.0E+00"], [5, 4.5, 1], "stars"),
        (["1.00E+00", "-1.00E+00", "0.00E+00"], [1, -1, 0], "feedback"),
        (["bubble_50", "bubble_20"], [5, 2], "stars"),
        (["FIVE", "Two stars"], [5, 2], "stars"),
        (["130", "7", "86"], [np.nan] * 3, None),
    ],
)
def test_ratings(written, ratings, scale):
    comments = read(pd.DataFrame({"seller": "A", "comment": "Fine", "rating": written}))
    np.testing.assert_array_equal(comments["rating"], ratings)
    assert reading.scale(comments) == scale
    assert ("rating" in comments.attrs["columns"]) == bool(scale)


def test_platform_ratings():
    assert platform_ratings(read(CLEAN))["00123"] == 3.5
    feedback = pd.DataFrame({"seller": "A", "comment": "Fine", "rating": [1, 1, 1, 0, -1]})
    assert platform_ratings(read(feedback)).to_dict() == {"A": 0.75}
    assert platform_ratings(read(CLEAN[["seller", "comment"]])).empty


def test_identical_comments_count_but_repeated_ids_do_not():
    ids = ["7", "8", "7", "", "", "1.2E+11", "1.2E+11"]
    comments = read(pd.DataFrame({"seller": "A", "comment": "A+", "Feedback ID": ids}))
    assert comments.index[comments["status"] != "used"].tolist() == [2]
    one_item = read(pd.DataFrame({"seller": "A", "comment": ["A+", "Slow", "A+"], "id": 7}))
    assert set(one_item["status"]) == {"used"}


def test_a_dataframe_may_have_any_index_and_types():
    table = pd.DataFrame({"seller": [7, 8, None], "comment": pd.Categorical(["Good", None, "Bad"])}, index=[5, 5, "x"])
    assert read(table)[["row", "seller", "status"]].values.tolist() == [
        [0, "7", "used"],
        [1, "8", "empty"],
        [2, "", "no seller"],
    ]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", "seller,title\nA,Good\n", "no comment column.*'seller', 'title'.*comment_column"),
        ("a.csv", "seller,comment\n", "no comments"),
        ("a.csv", "", "no comments"),
        ("a.csv", "seller,comment\nA,Good\nB,Good, cheap\n", "Line 3 .* more cells"),
        ("a.csv", 'seller,comment\nA,"Good\nB,Bad\n', "Line 2 .* quotation mark"),
        ("a.csv", f"comment\nGood\n{'a' * (MAX_CHARACTERS + 1)}\n", "row 1 .* limit is 100,000"),
        ("a.csv", "seller,comment,rating,date\nA,good, but slow\n", "Line 2 .* runs into the next cell"),
        ("a.csv", "account,Words\nA,slow\nB,review\nC,good\n", "no comment column.*'account', 'Words'"),
        ("a.json", '[{"seller": ["a", "b"], "comment": "Good"}]', "'seller' holds lists"),
        ("a.json", '[{"comment": ', "Could not read .*line 1"),
        ("a.xlsx", "not a workbook", "Could not read"),
        ("a.parquet", "not Parquet", "Could not read"),
        ("a.zip", "PK\3\4\0\0", "not a zip file"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_one_line_that_names_the_cause(file, name, text, cause):
    with pytest.raises(InputError, match=cause) as error:
        read(file(text, name))
    assert "\n" not in str(error.value)


def test_what_is_missing_is_named(tmp_path):
    for source, parameters, cause in [
        (tmp_path / "absent.csv", {}, "absent.csv"),
        (tmp_path, {}, "holds no"),
        (CLEAN[["comment"]], {}, "no seller column"),
        (CLEAN, {"seller_column": "firm"}, "seller_column='firm'"),
        (["Good"], {}, "not a list"),
    ]:
        with pytest.raises(InputError, match=cause):
            read(source, **parameters)


def test_a_workbook_is_read_from_the_one_sheet_that_fits(tmp_path):
    def save(**sheets):
        with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
            for name, sheet in sheets.items():
                sheet.to_excel(book, sheet_name=name)
        return tmp_path / "book.xlsx"

    assert len(read(save(notes=pd.DataFrame({"note": ["Hello"]}), blank=pd.DataFrame(), data=CLEAN))) == 4
    with pytest.raises(InputError, match="'May' and 'June'.*parameter sheet"):
        read(save(May=CLEAN, June=CLEAN.head(1)))
    assert len(read(tmp_path / "book.xlsx", sheet="June")) == 1
    for source in (tmp_path / "book.xlsx", CLEAN):
        with pytest.raises(InputError, match="sheet='July'"):
            read(source, sheet="July")


def test_hidden_sheets_merged_cells_and_stray_cells(tmp_path):
    book = openpyxl.Workbook()
    for at, row in enumerate([["seller", "comment"], ["A", "Good"], [None, "Bad"], ["B", "Fine"]], 3):
        book.active.cell(at, 2, row[0]), book.active.cell(at, 3, row[1])
    book.active.merge_cells("B4:B5")
    book.copy_worksheet(book.active).sheet_state = "hidden"
    book.save(tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx")["seller"].tolist() == ["A", "A", "B"]
    book.active["XFD1048576"] = "x"
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(InputError, match="row 1,048,576 and column 16,384"):
        read(tmp_path / "a.xlsx")


def test_other_tables_use_the_same_reader(file):
    table = read_table(file("My words\nModifier;Rating\nsnug;+1\n"), ["modifier", "rating"], ["head"])
    assert table.to_dict("records") == [{"modifier": "snug", "rating": "+1", "head": ""}]


@pytest.mark.parametrize("header", ["Head", "noun", "Aspect", "targets"])
def test_a_lexicons_head_has_several_names(file, header):
    table = read_table(file(f"modifier,rating,{header}\nlow,1,price\n"), ["modifier", "rating"], ["head"])
    assert table["head"].tolist() == ["price"]


def test_nested_reviews_get_a_row_each_and_share_only_their_seller(file):
    reviews = [{"text": "Good", "name": "Secret", "photos": [{"url": "x"}]}] * 2
    shops = [
        {"seller": {"name": "a"}, "id": 1, "rating": 4, "reviews": reviews},
        {"seller": {"name": "b"}, "reviews": []},
    ]
    for value in (shops, {"message": "ok", "data": shops}):
        comments = read(file(json.dumps(value), "n.json"))
        assert comments[["seller", "comment", "status"]].values.tolist() == [["a", "Good", "used"]] * 2 + [
            ["b", "", "empty"]
        ]
        assert comments["rating"].isna().all()
    named = file(json.dumps({"name": "a", "reviews": reviews}), "n.json")
    assert read(named, seller_column="name")["seller"].tolist() == ["a", "a"]


def test_a_list_or_record_in_a_cell_never_becomes_text(tmp_path):
    table = pd.DataFrame({"seller": ["a"], "reviews": [[{"text": "Good", "author": "Secret"}]]})
    table.to_parquet(tmp_path / "a.parquet")
    for source in (table, tmp_path / "a.parquet"):
        with pytest.raises(InputError, match="'reviews' holds lists"):
            read(source)
    assert read(table.assign(reviews="Good", date=[{"by": "Secret"}]))["date"].isna().all()


def test_prose_is_not_a_header_and_a_title_is_not_data(file):
    lines = ["Slow delivery", "Bad item", "seller, feedback", "fast shipping, good"]
    assert read(file("\n".join(lines), "a.txt"))["comment"].tolist() == lines
    for name in ("a.csv", "a.txt"):
        assert read(file("Exported, June\nseller,comment\nA,Good\n", name))["comment"].tolist() == ["Good"]


def test_sellers_that_look_the_same_are_one(file):
    names = ["Caf\xe9 Noir", "Cafe\u0301\xa0Noir", " Caf\xe9  Noir"]
    assert set(read(pd.DataFrame({"seller": names, "comment": "Good"}))["seller"]) == {names[0]}
    assert read(file("Good", f"{names[1]}.txt"))["seller"].tolist() == names[:1]


def test_a_folder_keeps_silent_sellers_and_never_mixes_scales(file, tmp_path):
    file("comment,rating\nGood,positive\nGood,1\nBad,-1\n", "a.csv")
    file("comment,rating\nGood,5\nBad,1\n", "b.csv")
    file("comment,rating\n", "c.csv")
    comments = read(tmp_path)
    np.testing.assert_array_equal(comments["rating"], [1, 1, -1, np.nan, np.nan, np.nan])
    assert comments[["seller", "status"]].values.tolist()[-1] == ["c", "empty"]


def test_random_tables_survive_any_dialect(tmp_path):
    rng = random.Random(0)
    # The spaces round ’ matter: in Windows-1252, "é’’" is also valid UTF-8, and is read as that.
    pieces = ["good", "NA", "007", "=1+1", "é", " ’ ", " ", ",", ";", "\t", '"', "'", "\n", "\r\n", "\\", "seller"]
    for _ in range(100):
        encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
        letters = pieces if encoding == "cp1252" else [*pieces, "£", "👍", "अच्छा", "\u2028", "░▒▓"]
        rows = [
            [f"s{''.join(rng.choices(letters, k=rng.randrange(8)))}." for _ in "ab"] for _ in range(rng.randint(1, 6))
        ]
        with (tmp_path / "a.csv").open("w", encoding=encoding, newline="") as stream:
            csv.writer(stream, delimiter=rng.choice(",;\t")).writerows([["Shop", "Review"], *rows])
        expected = [[" ".join(seller.split()), comment] for seller, comment in rows]
        assert read(tmp_path / "a.csv")[["seller", "comment"]].values.tolist() == expected


def test_a_seller_column_with_no_seller_in_it_is_named():
    with pytest.raises(InputError, match="sellers' column"):
        read_comments(pd.DataFrame({"seller": ["", " "], "comment": "good"}), Parameters.of())
