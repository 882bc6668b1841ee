import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pandas as pd
import pytest

from commtrust.errors import InputError
from commtrust.evaluation import datasets
from commtrust.parameters import Parameters
from commtrust.reading import read_comments
from tools.words import nltk_lists

EBAY = pd.DataFrame(
    {"007": ["9", "0", "1", *["4.8 / 5.0", "12"] * 4, "Lovely lamp", "N/A"], "idle": ["0"] * 3 + ["N/A"] * 10},
    index=[
        *(f"{sign} 12 Month" for sign in ("Positive", "Neutral", "Negative")),
        *(name for pair in datasets.LABELS["ebay"].values() for name in pair),
        "Description 1",
        "Description 2",
    ],
)
FILES = {
    "ebay-sellers/user-feedback.csv": EBAY.to_csv(),
    "ebay-mixers/listing-1.txt": "Mixes well\n\nToo loud\n",
    "tripadvisor/hotel_1_parsed.txt": (
        "<Author>a\r\n<Content>Quiet room \r\n<Date>May 1, 2008\r\n<Rating>4\t5\t-1\t0\t3\t3\t3\t3\t\r\n\r\n"
        "<Author>b\r\n<Content>showReview(1);\r\n<Date>May 2, 2008\r\n<Rating>1\t1\t1\t1\t1\t1\t1\t1\t\r\n"
    ),
    "aste/14lap/dev.txt": "The hinge cover is too stiff####[([1, 2], [4, 5], 'NEG')]\n",
    "dmaste/home/train.txt": "Works very well####[([-1], [0, 2], 'POS')]####Tools\n",
    "m-absa-phone/en/train.txt": "Postal post was slow####[['post', 'Logistics#Speed', 'negative']]\nHm####[]\n",
    "oats-hotels/train.txt": "A dusty room####[['room', 'rooms cleanliness', 'negative', 'dusty']]\n",
    "hindi-iitp/aspect-terms.xml": (
        '<sentences><sentence><text>यह फोन अच्छा है</text><aspectTerm from="3" polarity="pos" term="फोन"/>'
        "</sentence></sentences>"
    ),
}


@pytest.fixture
def served(tmp_path, monkeypatch):
    """The folder behind a server on loopback that stands in for GitHub."""
    folder = tmp_path / "site" / "owner" / "repository" / "commit"
    folder.mkdir(parents=True)
    rows = []
    for number, (file, text) in enumerate(FILES.items()):
        (folder / f"file {number}").write_bytes(text.encode())
        rows.append((file, "owner/repository", "commit", f"file {number}", hashlib.sha256(text.encode()).hexdigest()))
    table = pd.DataFrame(rows, columns=["file", "repository", "commit", "path", "sha256"])
    table.to_csv(tmp_path / "sources.tsv", sep="\t", index=False)
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(datasets, "HOST", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(datasets, "SOURCES", tmp_path / "sources.tsv")
        monkeypatch.setenv("COMMTRUST_DATA", str(tmp_path / "data"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield folder
        server.shutdown()


def test_every_source_is_pinned():
    sources = datasets.sources()
    assert sources.index.is_unique and sources["licence"].notna().all()
    assert sources["commit"].str.fullmatch("[0-9a-f]{40}").all()
    assert sources["sha256"].str.fullmatch("[0-9a-f]{64}").all()


def test_a_file_is_downloaded_once(served, tmp_path):
    assert datasets.fetch("ebay-mixers") == tmp_path / "data" / "ebay-mixers"
    (served / "file 1").unlink()
    assert datasets.fetch("ebay-mixers/listing-1.txt").read_text(encoding="utf-8").startswith("Mixes well")


def test_a_download_is_as_readable_as_any_file_and_an_edit_survives(served, tmp_path):
    path = datasets.fetch("ebay-mixers/listing-1.txt")
    assert path.stat().st_mode == (tmp_path / "sources.tsv").stat().st_mode
    path.write_bytes(b"my corrections")
    with pytest.raises(InputError, match="not the published file"):
        datasets.fetch("ebay-mixers")
    assert path.read_bytes() == b"my corrections"


def test_a_failed_download_is_named_and_leaves_nothing(served, tmp_path):
    (served / "file 1").write_bytes(b"changed")
    (served / "file 0").unlink()
    for name, cause in [("ebay-mixers", "checksum"), ("ebay-sellers", "COMMTRUST_DATA"), ("ebay", "No public file")]:
        with pytest.raises(InputError, match=cause):
            datasets.fetch(name)
    assert not [file for file in (tmp_path / "data").rglob("*") if file.is_file()]


def test_ebay(served):
    assert datasets.ebay_comments()[["seller", "comment", "row"]].values.tolist() == [
        ["007", "Lovely lamp", 0],
        ["listing-1", "Mixes well", 0],
        ["listing-1", "Too loud", 1],
    ]
    assert datasets.ebay_dsr().values.tolist() == [["007", name, 4.8, 12] for name in datasets.LABELS["ebay"]]
    assert datasets.ebay_feedback_counts().values.tolist() == [["007", 9, 0, 1], ["idle", 0, 0, 0]]


def test_hotels(served):
    reviews = datasets.hotel_reviews()
    assert reviews.loc[0, ["seller", "comment", "stars", "value"]].tolist() == ["hotel_1", "Quiet room", 4, 5]
    assert reviews.loc[0, ["rooms", "location"]].isna().all()
    assert reviews["stub"].tolist() == [False, True]


def test_labels_share_one_shape(served):
    def label(labelled):
        return labelled.opinions.iloc[0].dropna().tolist()

    assert label(datasets.aste("dev", ["14lap"])) == [0, "hinge cover", 4, 15, "too stiff", 19, 28, -1]
    assert label(datasets.dmaste(["home"])) == [0, "Works very well", 0, 15, 1]
    assert label(datasets.phones()) == [0, "post", 7, 11, -1, "Logistics#Speed", "delivery"]
    assert label(datasets.oats()) == [0, "room", 8, 12, "dusty", 2, 7, -1, "rooms cleanliness", "cleanliness"]
    assert label(datasets.iitp()) == [0, "फोन", 3, 6, 1]
    assert len(datasets.phones().texts) == 2


def test_an_export_is_ready_to_run_and_overwrites_nothing(served, tmp_path):
    comments, dsr = datasets.export("ebay", tmp_path / "ebay.csv")
    assert read_comments(comments, Parameters.of())["seller"].tolist() == ["007", "listing-1", "listing-1"]
    assert dsr.name == "ebay_dsr.csv" and len(pd.read_csv(dsr)) == 4
    (hotels,) = datasets.export("hotels", tmp_path / "hotels.csv")
    assert read_comments(hotels, Parameters.of())[["comment", "rating"]].values.tolist() == [["Quiet room", 4]]
    with pytest.raises(InputError, match="exists already"):
        datasets.export("hotels", hotels)


def test_nltk_corpora(tmp_path, monkeypatch):
    monkeypatch.setenv("NLTK_DATA", str(tmp_path))
    with pytest.raises(InputError, match="NLTK_DATA"):
        nltk_lists.pros_cons()
    for name, text in {
        "pros_cons/IntegratedPros.txt": "  <Pros>Light</Pros>\n",
        "pros_cons/IntegratedCons.txt": "  <Cons>Loud</Cons>\n",
        "opinion_lexicon/positive-words.txt": "; A note\n\nsnug\n",
        "opinion_lexicon/negative-words.txt": "naïve\n",
    }.items():
        (tmp_path / "corpora" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "corpora" / name).write_text(text, encoding="latin-1")
    assert nltk_lists.pros_cons().values.tolist() == [["Light", 1], ["Loud", -1]]
    assert nltk_lists.opinion_lexicon().values.tolist() == [["snug", 1], ["naïve", -1]]
