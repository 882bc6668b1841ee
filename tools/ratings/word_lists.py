"""Rebuild the plain word lists by which `method="paper"` rates: python tools/ratings/word_lists.py

English needs NLTK_DATA to name a folder with sentiwordnet and wordnet. If it comes from conda, install it with
--always-copy and then `chmod -R go-w`, since NLTK refuses hard links and files that others can write.
Neither list uses the neural model.
"""

import labelled
import pandas as pd
from nltk.corpus import sentiwordnet, wordnet

from commtrust import expressions, languages, parsing, preprocessing
from commtrust.parameters import Parameters

TAGS = {"a": "ADJ", "s": "ADJ", "r": "ADV", "n": "NOUN", "v": "VERB"}
CLEAR = 0.15  # A Hindi word is listed if its uses lean at least this far to one side.


def english() -> pd.DataFrame:
    """By `word|TAG`: positive minus negative score, as the mean over its senses and for its first sense."""
    scores = {sense.synset: sense.pos_score() - sense.neg_score() for sense in sentiwordnet.all_senti_synsets()}
    rows = {}
    for pos in "anrv":
        for word in wordnet.all_lemma_names(pos):
            senses = [scores[synset] for synset in dict.fromkeys(lemma.synset() for lemma in wordnet.lemmas(word, pos))]
            if "_" not in word and senses:
                rows[f"{word}|{TAGS[pos]}"] = sum(senses) / len(senses), senses[0]
    table = pd.DataFrame.from_dict(rows, "index", columns=["mean", "first"]).round(4)
    return table[table.any(axis=1)]


def hindi() -> pd.DataFrame:
    """Hindi has no SentiWordNet that we may ship. A word's score is the mean sign of its uses in our labels."""
    texts = [text for text in (*labelled.written(), *labelled.model_labelled()) if _has_devanagari(text.comment)]
    comments = pd.DataFrame({"row": range(len(texts)), "comment": [text.comment for text in texts], "status": "used"})
    p = Parameters.of(language="hi", polarity="sentiwordnet")
    found = expressions.extract(parsing.parse(preprocessing.split_sentences(comments, p), p), p)
    found = found[found["form"].map(_has_devanagari) & ~found["form"].str.contains(" ")]
    signs = [
        sum(opinion.sign for opinion in texts[row].opinions if opinion.start <= at < opinion.end)
        for row, at in found[["row", "modifier_at"]].to_numpy()
    ]
    stems = found["form"].map(languages.module("hi", "grammar").stem)
    uses = (signs * (1 - 2 * found["negated"])).groupby(stems)
    score = (uses.transform("sum") / (uses.transform("size") + 1)).groupby(found["form"]).first().round(4)
    listed = pd.concat(score[score.abs() >= CLEAR].add_suffix(f"|{tag}") for tag in ("ADJ", "ADV"))
    return pd.DataFrame({"mean": listed, "first": listed})


def _has_devanagari(text: str) -> bool:
    return any("\u0900" <= letter <= "\u097f" for letter in text)


if __name__ == "__main__":
    for language, table in {"en": english(), "hi": hindi()}.items():
        (table + 0.0).sort_index().rename_axis("feature").to_csv(
            languages.folder(language) / "prior_polarity.tsv.gz",
            sep="\t",
            quoting=3,
            float_format="%g",
            lineterminator="\n",
            compression={"method": "gzip", "mtime": 0},
        )
