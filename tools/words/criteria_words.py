"""Rebuild each language's criteria words from M-ABSA's training reviews: python -m tools.words.criteria_words"""

import pandas as pd

from commtrust import criteria, languages, parsing, preprocessing
from commtrust.evaluation import datasets
from commtrust.parameters import Parameters

CRITERION = {"item": "item", "communication": "communication", "delivery": "shipping", "price": "cost"}
LEAST_REVIEWS = 8
LEAST_SHARE = 0.4
# The reviews are all of phones, so the general words of a marketplace are given.
SEEDS = {
    "en": {
        "item": "item product quality condition description described size color colour material fabric",
        "communication": "communication comms response reply replies replied responded answer answered message "
        "email contact service support",
        "shipping": "shipping shipment ship shipped shipper delivery delivered dispatch dispatched postage arrived "
        "arrival courier tracking parcel",
        "cost": "price priced pricing cost charges fee value deal bargain discount money",
    },
    "hi": {
        "item": "उत्पाद प्रोडक्ट सामान आइटम वस्तु चीज गुणवत्ता क्वालिटी स्थिति विवरण वर्णन रंग साइज कपडा माल सिलाई",
        "communication": "संचार संवाद संपर्क बातचीत जवाब उत्तर प्रतिक्रिया संदेश सेवा सर्विस व्यवहार सेलर दुकानदार रवैया",
        "shipping": "डिलीवरी शिपिंग वितरण शिपमेंट कूरियर पार्सल पहुंचा आया",
        "cost": "कीमत दाम मूल्य शुल्क लागत खर्च छूट सौदा पैसा रेट किराया",
    },
}
HEADER = """# Criteria words. Those with a count were learned from M-ABSA's phone reviews (training split): the count is
# the reviews whose labelled aspect holds the word. Rebuilt by python -m tools.words.criteria_words.
"""


def learn(language: str) -> pd.DataFrame:
    """Nouns and verbs that, in a large share of the reviews that hold them, are in an aspect of one criterion."""
    p = Parameters.of(language=language)
    texts, opinions = datasets.phones(language)
    sentences = preprocessing.split_sentences(texts.assign(row=texts.index, status="used"), p)
    words = criteria.tagged_words(parsing.parse(sentences, p)).assign(at=sentences["starts"].explode().to_numpy())
    by_stem = words.assign(content=words["tag"].isin(["NOUN", "PROPN", "VERB"])).groupby("stem")
    stems = by_stem.agg(
        word=("word", lambda forms: forms.mode()[0]), of=("row", "nunique"), content=("content", "mean")
    )

    aspects = opinions.assign(criterion=opinions["dimension"].map(CRITERION)).dropna(subset=["criterion", "aspect_end"])
    inside = words.merge(aspects, on="row").query("aspect_start <= at < aspect_end")
    counts = inside.groupby(["stem", "criterion"])["row"].nunique().rename("reviews").reset_index().join(stems, "stem")
    keep = counts["reviews"] >= (LEAST_SHARE * counts["of"]).clip(lower=LEAST_REVIEWS)
    return counts[keep & (counts["content"] > 0.8) & (counts["word"].str.len() > 2)].sort_values(
        ["reviews", "word"], ascending=[False, True]
    )


def main() -> None:
    for language, seeds in SEEDS.items():
        given = pd.DataFrame(
            [(name, word) for name in seeds for word in seeds[name].split()], columns=["criterion", "word"]
        )
        table = pd.concat([given, learn(language)], ignore_index=True).astype({"reviews": "Int64"})
        table = table[~table["word"].map(languages.module(language, "grammar").stem).duplicated()]
        table = table.sort_values("criterion", kind="stable")[["criterion", "word", "reviews"]]
        text = HEADER + table.to_csv(sep="\t", index=False, lineterminator="\n")
        (languages.folder(language) / "criteria.tsv").write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
