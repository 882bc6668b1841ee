"""Everything that the lexicons learn from, in one shape. `labels/README.md` describes our own labels."""

import re
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from commtrust.evaluation import datasets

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
Opinion = tuple[int, int, int, list[str]]  # start, end, sign, dimensions


def training_texts(language: str) -> pd.DataFrame:
    """source, domain, comment, and either its `opinions` or only its overall `sign`."""
    tables = [written(domain, language) for domain in LETTERS]
    tables += [model_labelled(language), _by_sign("phones", datasets.phones(language))]
    if language == "en":
        tables += [
            _by_span("aste", "", datasets.aste()),
            _by_span("dmaste", "", datasets.dmaste()),
            _by_span("oats", "hotel", datasets.oats()),
            datasets.pros_cons().drop_duplicates().assign(source="pros_cons", domain=""),
        ]
    else:
        native = _by_sign("iitp", datasets.iitp())
        tables.append(native[native.index % 2 == 0])  # The odd rows are kept for evaluation.
    return pd.concat(tables, ignore_index=True)


def written(domain: str, language: str) -> pd.DataFrame:
    """Comments that we wrote, with labels inline: `slow{-d} delivery`."""
    rows = []
    for line in (LABELS / f"written.{domain}.{language}.txt").read_text(encoding="utf-8").splitlines():
        *pieces, tail = re.split(r"\{([+-][a-z]+)\}", line)
        comment, opinions = "", []
        for text, label in zip(pieces[::2], pieces[1::2], strict=True):
            comment += text
            opinions.append(_opinion(comment.rfind(" ") + 1, len(comment), label, domain))
        rows.append((comment + tail, opinions))
    return pd.DataFrame(rows, columns=["comment", "opinions"]).assign(source=f"written_{domain}", domain=domain)


def model_labelled(language: str) -> pd.DataFrame:
    """Our labels on public comments, which are stored by file and row, without their text."""
    labels = pd.read_csv(LABELS / f"public.{language}.csv", keep_default_na=False)
    files = {f"m-absa-phone/{language}/train.txt": datasets.phones(language)}
    if language == "en":
        files |= {f"dmaste/{name}/train.txt": datasets.dmaste([name]) for name in DMASTE}
    else:
        files["hindi-iitp/aspect-terms.xml"] = datasets.iitp()
    texts = [data.texts.assign(file=file, row=data.texts.index) for file, data in files.items()]
    table = labels.merge(pd.concat([datasets.ebay_comments(), *texts]), on=["file", "row"], validate="one_to_one")
    table = table.assign(source="ours_" + table["file"].str.split("/").str[0], domain="marketplace")
    table["opinions"] = [
        [_opinion(int(a), int(b), label, domain) for a, b, label in re.findall(r"(\d+):(\d+)(\S+)", held)]
        for held, domain in zip(table["labels"], table["domain"], strict=True)
    ]
    return table[["comment", "opinions", "source", "domain"]]


def phone_aspects(language: str) -> pd.DataFrame:
    """People's categories for the aspects in M-ABSA's reviews: comment, aspect_start, aspect_end and dimension."""
    texts, opinions = datasets.phones(language)
    return opinions.join(texts, on="row")[["comment", "aspect_start", "aspect_end", "dimension"]].dropna()


def _opinion(start: int, end: int, label: str, domain: str) -> Opinion:
    return start, end, 1 if label[0] == "+" else -1, [LETTERS[domain][letter] for letter in label[1:]]


def _by_span(source: str, domain: str, data: datasets.Labelled) -> pd.DataFrame:
    """Texts whose every signed opinion has a place."""
    signed = data.opinions[data.opinions["sign"] != 0]
    unplaced = signed.loc[signed["opinion_start"].isna(), "row"]
    opinions: dict[int, list[Opinion]] = {row: [] for row in data.texts.index.difference(unplaced)}
    spans = signed[signed["row"].isin(opinions)].groupby(["row", "opinion_start", "opinion_end", "sign"])
    for (row, start, end, sign), dimensions in spans["dimension"].agg(_distinct).items():
        opinions[row].append((start, end, sign, dimensions))
    return data.texts.loc[list(opinions)].assign(opinions=list(opinions.values()), source=source, domain=domain)


def _by_sign(source: str, data: datasets.Labelled) -> pd.DataFrame:
    """Texts whose opinions all have one sign."""
    sign = data.opinions[data.opinions["sign"] != 0].groupby("row")["sign"].mean()
    return data.texts.assign(sign=sign, source=source, domain="")[lambda table: table["sign"].abs() == 1]


def _distinct(dimensions: Iterable[object]) -> list[str]:
    return sorted({name for name in dimensions if isinstance(name, str)})
