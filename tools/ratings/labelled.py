"""Everything that the model learns from, as labelled sentences. `labels/README.md` describes our own labels."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from commtrust import preprocessing
from commtrust.evaluation import datasets, markets
from commtrust.parameters import Parameters
from tools import corpora

LABELS = Path(__file__).with_name("labels")
LETTERS = {
    "marketplace": {
        "i": "item", "d": "delivery", "c": "communication", "p": "price", "k": "packaging", "s": "seller",
    },
    "hotel": {
        "h": "hotel", "r": "rooms", "n": "cleanliness", "l": "location", "s": "service", "v": "value", "f": "food",
    },
}  # fmt: skip
DMASTE = ("beauty", "electronics", "fashion", "home")
# -2d delivery delivery-late: the sign, a grade, the dimensions' letters, a topic and a theme.
LABEL = r"([+-])(\d?)([a-z]+) ?([a-z-]*) ?([a-z-]*)"
# In a five-star review, a sentence with one of these tells of another firm's faults.
RIVALS = r"(?i)\b(?:previous|old|other|another|last|former|prior) (?:pet )?(?:insur|compan|provider|carrier)|\bunlike\b"


class Opinion(NamedTuple):
    """One word from `start` to `end` carries it. They count characters in a text, and words in a sentence."""

    start: int
    end: int
    sign: int
    grade: int = 0  # From 1 to 3, or 0 if it has none.
    domain: str = ""
    dimensions: tuple[str, ...] = ()
    topic: str = ""
    theme: str = ""
    strength: float | None = None  # In place of the grade, once strengths have been fitted to stars.
    gist: np.ndarray | None = None  # What a sentence encoder makes of the words around it.


class Text(NamedTuple):
    source: str
    comment: str
    opinions: list[Opinion]
    aspects: list[tuple[int, int]] | None = None  # The things judged, where people marked them.
    verdict: tuple[int, int] | None = None  # In place of opinions: a sign that it holds, and one that it lacks.
    stars: float = np.nan


class Sentence(NamedTuple):
    source: str
    words: list[str]
    opinions: list[Opinion]
    aspects: list[int] | None = None
    verdict: tuple[int, int] | None = None
    stars: float = np.nan
    language: str = "en"
    taught: np.ndarray | None = None  # In place of labels: a row for each word, of all that the teacher said of it.
    is_name: bool | None = None  # Whether it would do as a theme's name.


def sentences() -> list[Sentence]:
    ours = [*written(), *model_labelled()]
    ours_already = {text.comment.strip() for text in ours}
    others = [text for text in verdicts() if text.comment.strip() not in ours_already]
    return split([*ours, *by_people(), *phones(), *others]) + rivals()


def split(texts: list[Text]) -> list[Sentence]:
    """The texts as the pipeline splits them. A text that is also scored on is left out."""
    scored = [datasets.aste("dev"), datasets.aste("test"), datasets.oats("dev")]
    scored += [datasets.phones(language, "dev") for language in ("en", "hi")]
    held_out = {_letters(text) for data in scored for text in data.texts["comment"] if len(text) > 25}
    texts = [text for text in texts if _letters(text.comment) not in held_out]

    comments = pd.DataFrame({"row": range(len(texts)), "comment": [text.comment for text in texts], "status": "used"})
    table = preprocessing.split_sentences(comments, Parameters.of(workers=1))
    table["alone"] = ~table.duplicated("row", keep=False)
    found = []
    columns = ["row", "words", "starts", "ends", "alone", "language"]
    for row, words, starts, ends, alone, language in table[columns].to_numpy():
        text, places = texts[row], list(zip(starts, ends, strict=True))
        opinions = [
            opinion._replace(start=inside[0], end=inside[-1] + 1)
            for opinion in text.opinions
            if (inside := _overlapping(places, opinion.start, opinion.end))
        ]
        aspects = None if text.aspects is None else [at for span in text.aspects for at in _overlapping(places, *span)]
        if alone or not text.verdict:  # A verdict on several sentences does not say which of them earned it.
            lower = words.lower().split(" ")
            found.append(Sentence(text.source, lower, opinions, aspects, text.verdict, text.stars, language))
    return found


def written() -> Iterator[Text]:
    """Comments that a model wrote, with labels inline: `slow{-2d delivery} postage`."""
    for path in sorted(LABELS.glob("written.*.txt")):
        domain = "hotel" if ".hotel." in path.name else "marketplace"
        for line in path.read_text(encoding="utf-8").splitlines():
            *pieces, tail = re.split(r"\{([^}]+)\}", line)
            comment, opinions = "", []
            for text, label in zip(pieces[::2], pieces[1::2], strict=True):
                comment += text
                opinions.append(_opinion(comment.rfind(" ") + 1, len(comment), label, domain))
            yield Text(path.stem, comment + tail, opinions)


def model_labelled() -> Iterator[Text]:
    """A model's labels on public comments and sentences, which are stored by file and row, without their text."""
    files = ["public.en.csv", "public.hi.csv", "sentences.csv", "sentences.hi.csv", "doubtful.csv"]
    labels = pd.concat(pd.read_csv(LABELS / file, keep_default_na=False).assign(part=file) for file in files)
    for found in labels.merge(_public_comments(), on=["file", "row"], validate="many_to_one").itertuples():
        whole = pd.isna(found.start)
        comment = found.comment if whole else found.comment[int(found.start) : int(found.end)]
        held = (
            re.split(r":|(?=[+-])", label, maxsplit=2) for label in found.labels.split(" " if whole else ";") if label
        )
        opinions = [_opinion(int(start), int(end), label, "marketplace") for start, end, label in held]
        if found.file.startswith(("oats", "m-absa-restaurant")):  # A marketplace's dimensions fit these badly.
            opinions = [opinion._replace(dimensions=()) for opinion in opinions]
        source = "doubtful" if found.part == "doubtful.csv" else found.file.split("/")[0]
        yield Text(f"ours.{source}", comment, opinions)


def by_people() -> Iterator[Text]:
    """The texts of ASTE, DMASTE and OATS whose every signed opinion has a place."""
    for source, data in {"aste": datasets.aste(), "dmaste": datasets.dmaste(), "oats": datasets.oats()}.items():
        labels: dict[int, list] = {}
        for label in data.opinions.itertuples():
            labels.setdefault(label.row, []).append(label)
        for row, own in labels.items():
            signed = [label for label in own if label.sign]
            if any(pd.isna(label.opinion_start) for label in signed):
                continue
            opinions = {}
            for label in signed:
                dimensions = () if pd.isna(label.dimension) else (label.dimension,)
                topic = "" if pd.isna(label.aspect) or dimensions else label.aspect.lower().split(" ")[-1]
                span = label.opinion_start, label.opinion_end
                opinions[span] = Opinion(*span, label.sign, 0, "hotel", dimensions, topic)
            aspects = [(label.aspect_start, label.aspect_end) for label in own if pd.notna(label.aspect_start)]
            yield Text(source, data.texts["comment"][row], list(opinions.values()), aspects)


def phones() -> Iterator[Text]:
    """M-ABSA marks aspects and no opinion words, so an opinion is placed somewhere in its aspect's clause."""
    for language in ("en", "hi"):
        texts, labels = datasets.phones(language)
        for row, own in labels[labels["sign"] != 0].groupby("row"):
            if own["aspect_start"].isna().any():
                continue
            comment, opinions = texts["comment"][row], []
            clauses = [clause.span() for clause in re.finditer(r"[^.,!?।]+", comment)]
            for label in own.itertuples():
                # It files "good seller" under customer service, where we have a dimension for the seller.
                unclear = pd.isna(label.dimension) or re.search("(?i)seller|विक्रेता", label.aspect)
                dimensions = () if unclear else (label.dimension,)
                held = [span for span in clauses if span[0] <= label.aspect_start < span[1]]
                opinions += [Opinion(*span, label.sign, 0, "marketplace", dimensions) for span in held]
            yield Text("phones", comment, opinions)


def verdicts() -> Iterator[Text]:
    """Reviews that their collectors marked as a whole."""
    for comment, complaint in markets.hindi_complaints()[["comment", "complaint"]].to_numpy():
        yield Text("hindi-complaints", comment, [], verdict=(-1, 0) if complaint else (0, -1))
    for comment, sign in markets.daraz().query("sign != 0")[["comment", "sign"]].to_numpy():
        yield Text("daraz", comment, [], verdict=(sign, 0))


def names() -> list[Sentence]:
    """Phrases cut from our simulated comments, each marked as fit to name a theme or not."""
    table = pd.read_csv(LABELS / "names.csv")
    spelt = [[word for word, _, _ in preprocessing.tokenise(phrase)] for phrase in table["phrase"]]
    return [Sentence("names", words, [], is_name=bool(fit)) for words, fit in zip(spelt, table["is_name"], strict=True)]


def rivals() -> list[Sentence]:
    """Sentences that name a rival in the even rows of five-star reviews. The stars say that they hold no complaint."""
    reviews = corpora.pet_insurers().query("stars == 5 and row % 2 == 0")["comment"]
    found = split([Text("rivals", comment, []) for comment in reviews[reviews.str.contains(RIVALS)]])
    return [each._replace(verdict=(0, -1)) for each in found if re.search(RIVALS, " ".join(each.words))]


def _public_comments() -> pd.DataFrame:
    lines = [f"dmaste/{name}/train.txt" for name in DMASTE] + ["oats-hotels/train.txt"]
    lines += [f"m-absa-{name}/{code}/train.txt" for name in ("phone", "food", "restaurant") for code in ("en", "hi")]
    texts = {file: corpora.texts_of(file) for file in lines}
    texts["hindi-iitp/aspect-terms.xml"] = datasets.iitp().texts["comment"]
    tables = [
        pd.DataFrame({"comment": comments, "file": file, "row": comments.index}) for file, comments in texts.items()
    ]
    tables += [datasets.ebay_comments(), corpora.pet_insurers(), corpora.amazon(), corpora.india_shops()]
    return pd.concat([*tables, markets.daraz(), markets.hindi_complaints()])[["file", "row", "comment"]]


def _opinion(start: int, end: int, label: str, domain: str) -> Opinion:
    sign, grade, letters, topic, theme = re.findall(LABEL, label)[0]
    dimensions = tuple(LETTERS[domain][letter] for letter in letters if letter != "x")
    return Opinion(start, end, 1 if sign == "+" else -1, int(grade or 0), domain, dimensions, topic, theme)


def _overlapping(places: list[tuple[int, int]], start: int, end: int) -> list[int]:
    return [at for at, (first, last) in enumerate(places) if first < end and start < last]


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text.lower())
