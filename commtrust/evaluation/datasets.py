"""The public data sets as tidy tables. `sources.tsv` pins each file by commit and checksum, and gives its licence."""

import ast
import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import quote
from xml.etree import ElementTree

import pandas as pd
import pooch
import yaml

from commtrust.computing import cache
from commtrust.errors import InputError
from commtrust.paths import checksum, replacing

SOURCES = Path(__file__).with_name("sources.tsv")
LABELS = yaml.safe_load(Path(__file__).with_name("labels.yaml").read_text(encoding="utf-8"))
HOST = "https://raw.githubusercontent.com"

Span = tuple[str | None, int | None, int | None]  # Some words, and the characters where they start and end.
Opinion = tuple[Span, Span, str, str | None, str | None]  # Aspect, opinion, polarity, category and dimension.

SIGNS = {"pos": 1, "neu": 0, "con": 0, "neg": -1}  # "con" is conflict: praise and blame together.
HOTEL_STARS = ["stars", "value", "rooms", "location", "cleanliness", "check_in", "service", "business_service"]


class Labelled(NamedTuple):
    """`texts` has a comment a row. `opinions` has a label a row, and its `row` is a position in `texts`."""

    texts: pd.DataFrame
    opinions: pd.DataFrame


def sources() -> pd.DataFrame:
    return pd.read_csv(SOURCES, sep="\t", encoding="utf-8", index_col="file")


def fetch(name: str) -> Path:
    """A file (`aste/14lap/dev.txt`) or a folder (`aste`), downloaded unless it is here, edited or not."""
    folder = Path(os.environ.get("COMMTRUST_DATA") or cache.folder() / "data").expanduser()
    for file, source in sources_under(name).iterrows():
        url = f"{HOST}/{source['repository']}/{source['commit']}/{quote(source['path'])}"
        target = folder / str(file)
        if target.exists():
            if checksum(target) != source["sha256"]:
                raise InputError(f"{target} is not the published file: move it away, and it is downloaded again.")
            continue
        try:
            with TemporaryDirectory() as scratch, replacing(target) as partial:
                # Copied, because pooch saves a file that only its owner can read.
                shutil.copyfile(pooch.retrieve(url, source["sha256"], fname=target.name, path=scratch), partial)
        except (OSError, ValueError) as error:
            reason = "its checksum is wrong" if isinstance(error, ValueError) else type(error).__name__
            raise InputError(
                f"Could not fetch {file} from {url} ({reason}). "
                "Set COMMTRUST_DATA to a folder that holds it, or that you can write to."
            ) from error
    return folder / name


def ebay_comments() -> pd.DataFrame:
    """seller, comment, file, row. `file` and `row` identify a comment without quoting it."""
    cells = _ebay_sellers().filter(like="Description").stack().dropna()
    tables = {"ebay-sellers/user-feedback.csv": pd.DataFrame({"comment": cells}).droplevel(1).reset_index()}
    for file in sources_under("ebay-mixers").index:
        tables[file] = pd.DataFrame({"seller": Path(file).stem, "comment": _lines(file)})
    return pd.concat([table.assign(file=file, row=table.index) for file, table in tables.items()], ignore_index=True)


def ebay_dsr() -> pd.DataFrame:
    """Detailed Seller Ratings: seller, criterion, stars (their mean) and count."""
    sellers = _ebay_sellers()
    tables = [
        pd.DataFrame({"criterion": name, "stars": sellers[stars].str.removesuffix(" / 5.0"), "count": sellers[count]})
        for name, (stars, count) in LABELS["ebay"].items()
    ]
    ratings = pd.concat(tables).dropna().astype({"stars": float, "count": int})
    return ratings.sort_index(kind="stable").reset_index()


def ebay_feedback_counts() -> pd.DataFrame:
    """Each seller's positive, neutral and negative ratings over twelve months."""
    counts = _ebay_sellers().filter(like="12 Month").astype(int)
    return counts.rename(columns=lambda name: name.split()[0].lower()).reset_index()


def hotel_reviews() -> pd.DataFrame:
    """seller, comment, date, overall and aspect stars (NaN if not given), and `stub`: the text was cut short."""
    review = re.compile(r"<Content>(.*)\n<Date>(.*)\n<Rating>(.*)")
    rows = [
        (Path(file).stem.removesuffix("_parsed"), comment.strip(), date, *map(float, stars.split()))
        for file in sorted(sources_under("tripadvisor").index)
        for comment, date, stars in review.findall(fetch(file).read_text(encoding="utf-8"))
    ]
    reviews = pd.DataFrame(rows, columns=["seller", "comment", "date", *HOTEL_STARS])
    reviews[HOTEL_STARS] = reviews[HOTEL_STARS].where(reviews[HOTEL_STARS] > 0)
    return reviews.assign(stub=reviews["comment"].str.contains("showReview(", regex=False))


def phones(language: str = "en", split: str = "train") -> Labelled:
    """M-ABSA's phone-shop reviews, which label aspects and categories but no opinion words."""
    return _labelled(
        (text, [(_find(text, a), _find(text, None), sign, c, dimension_of(c, "phones")) for a, c, sign in labels])
        for text, labels in labelled_lines(f"m-absa-phone/{language}/{split}.txt")
    )


def oats(split: str = "train") -> Labelled:
    """OATS's hotel sentences."""
    return _labelled(
        (text, [(_find(text, a), _find(text, o), sign, c, dimension_of(c, "oats")) for a, c, sign, o in labels])
        for text, labels in labelled_lines(f"oats-hotels/{split}.txt")
    )


def aste(split: str = "train", domains: Iterable[str] = ("14lap", "14res")) -> Labelled:
    """ASTE-Data-V2's laptop and restaurant sentences."""
    return _triplets(f"aste/{domain}/{split}.txt" for domain in domains)


def dmaste(domains: Iterable[str] = ("beauty", "electronics", "fashion", "home")) -> Labelled:
    """DMASTE's Amazon reviews, from its training files. Many of its aspects are implied."""
    return _triplets(f"dmaste/{domain}/train.txt" for domain in domains)


def iitp() -> Labelled:
    """IIT Patna's Hindi review sentences, which label aspects and their signs."""
    records = []
    for sentence in ElementTree.parse(fetch("hindi-iitp/aspect-terms.xml")).iter("sentence"):
        text = sentence.findtext("text", "")
        terms = [term.attrib for term in sentence.iter("aspectTerm")]
        opinions: list[Opinion] = [
            (_find(text, term["term"], int(term["from"])), _find(text, None), term["polarity"], None, None)
            for term in terms
        ]
        records.append((text, opinions))
    return _labelled(records)


def export(name: str, path: str | Path) -> list[Path]:
    """Write `ebay` (and its ratings, as NAME_dsr.csv beside it) or `hotels` as CSV that `commtrust run` takes."""
    path = Path(path)
    if name == "ebay":
        tables = {path: ebay_comments()[["seller", "comment"]], path.with_name(f"{path.stem}_dsr.csv"): ebay_dsr()}
    elif name == "hotels":
        reviews = hotel_reviews().query("not stub").rename(columns={"stars": "rating"})
        tables = {path: reviews[["seller", "comment", "rating", "date"]]}
    else:
        raise InputError(f"No data set is called {name!r}: choose ebay or hotels.")
    if taken := [str(target) for target in tables if target.exists() or target.is_symlink()]:
        raise InputError(f"{taken[0]} exists already: remove it or choose another name.")
    path.parent.mkdir(parents=True, exist_ok=True)
    for target, table in tables.items():
        table.to_csv(target, mode="x", index=False, encoding="utf-8")
    return list(tables)


def sources_under(name: str) -> pd.DataFrame:
    table = sources()
    chosen = table[(table.index == name) | table.index.str.startswith(f"{name}/")]
    if chosen.empty:
        folders = sorted({file.split("/")[0] for file in table.index})
        raise InputError(f"No public file is called {name!r}. The folders are {', '.join(folders)}.")
    return chosen


def _ebay_sellers() -> pd.DataFrame:
    """The file has a column a seller; this has a row a seller."""
    path = fetch("ebay-sellers/user-feedback.csv")
    table = pd.read_csv(path, dtype=str, index_col=0, keep_default_na=False, na_values=["", "N/A"], encoding="utf-8")
    return table.T.rename_axis("seller")


def _lines(file: str) -> list[str]:
    return [line for line in fetch(file).read_text(encoding="utf-8").split("\n") if line.strip()]


def fields(file: str) -> list[list[str]]:
    """Each line is a text, ####, its labels as a Python list and, in DMASTE, #### and a product category."""
    return [re.split(r"####(?!#)", line) for line in _lines(file)]


def labelled_lines(file: str) -> list[tuple[str, list]]:
    return [(text, ast.literal_eval(labels)) for text, labels, *_ in fields(file)]


def _triplets(files: Iterable[str]) -> Labelled:
    return _labelled(
        (text, [(_words(text, aspect), _words(text, opinion), sign, None, None) for aspect, opinion, sign in labels])
        for file in files
        for text, labels in labelled_lines(file)
    )


def _words(text: str, positions: list[int]) -> Span:
    """From the first to the last of these space-separated words; -1 stands for none."""
    if positions[0] < 0:
        return None, None, None
    words = list(re.finditer(r"[^ ]+", text))
    start, end = words[positions[0]].start(), words[positions[-1]].end()
    return text[start:end], start, end


def _find(text: str, words: str | None, near: int = 0) -> Span:
    """Where a label's words stand, as whole words if they can. Some labels paraphrase, and so have no place."""
    if words in (None, "", "NULL"):
        return None, None, None
    pattern = re.escape(str(words))
    places = [*re.finditer(rf"(?<!\w){pattern}(?!\w)", text, re.I)] or [*re.finditer(pattern, text, re.I)]
    found = min(places, key=lambda place: abs(place.start() - near), default=None)
    return (words, *found.span()) if found else (words, None, None)


def dimension_of(category: str, data_set: str) -> str | None:
    return next((dimension for part, dimension in LABELS[data_set].items() if part in category), None)


def _labelled(records: Iterable[tuple[str, list[Opinion]]]) -> Labelled:
    texts, rows = [], []
    for row, (text, opinions) in enumerate(records):
        texts.append(text)
        for aspect, opinion, polarity, category, dimension in opinions:
            rows.append((row, *aspect, *opinion, SIGNS[polarity[:3].lower()], category, dimension))
    spans = [f"{part}{edge}" for part in ("aspect", "opinion") for edge in ("", "_start", "_end")]
    table = pd.DataFrame(rows, columns=["row", *spans, "sign", "category", "dimension"])
    types = {column: "Int64" if "_" in column else "str" for column in [*spans, "category", "dimension"]}
    return Labelled(pd.DataFrame({"comment": texts}), table.astype(types))
