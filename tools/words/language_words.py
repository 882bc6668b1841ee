"""Rebuild the word lists that tell languages apart and read romanised Hindi: python -m tools.words.language_words

It needs the `learn` extra.
"""

import gzip
import re
import unicodedata
from collections import defaultdict
from itertools import product
from pathlib import Path

import pandas as pd
import wordfreq

from commtrust import languages, parsing, preprocessing
from commtrust.evaluation import datasets
from commtrust.languages.hi import romanised
from commtrust.languages.hi.tokens import normalise
from commtrust.parameters import Parameters

IN_LATIN_LETTERS = "ca cs da de es fi fil fr hu id it lt lv ms nb nl pl pt ro sh sk sl sv tr vi"
FOREIGN_WORDS, ENGLISH_WORDS = 8_000, 30_000
LEAST_TAGGED = 2

_SOUNDS = """
    क=k ख=kh ग=g घ=gh च=ch छ=ch ज=j झ=jh ट=t ठ=th ड=d|r ढ=dh|rh ण=n त=t थ=th द=d ध=dh न=n प=p फ=f ब=b भ=bh म=m
    य=y र=r ल=l व=v श=sh ष=sh स=s ह=h अ=a आ=a इ=i ई=i उ=u ऊ=u ऋ=ri ए=e ऐ=ai ओ=o औ=au
    ा=a ि=i ी=i ु=u ू=u ृ=ri े=e ै=ai ो=o ौ=au ं=n|m| ्=
"""
_LETTERS = dict(sound.split("=") for sound in _SOUNDS.split())


def write(path: Path, lines: list[str]) -> None:
    path.write_bytes(gzip.compress("".join(f"{line}\n" for line in lines).encode(), mtime=0))


def frequent_words(language: str) -> list[str]:
    """Commonest first, each also as it is typed without accents."""
    words = wordfreq.top_n_list(language, ENGLISH_WORDS if language == "en" else FOREIGN_WORDS)
    plain = [re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word)) for word in words]
    return list(dict.fromkeys(word for pair in zip(words, plain, strict=True) for word in pair if word.isalpha()))


def spellings(word: str) -> list[str]:
    """A Devanagari word letter by letter. The unwritten vowel is left out, as it is from a key."""
    if len(word) > 14 or not set(word) <= set(_LETTERS):
        return []
    return ["".join(letters) for letters in product(*(_LETTERS[letter].split("|") for letter in word))]


def dakshina(split: str) -> pd.DataFrame:
    file = datasets.fetch(f"dakshina/{split}.tsv")
    table = pd.read_csv(file, sep="\t", names=["spelling", "word", "writers"], keep_default_na=False)
    return table.assign(word=table["word"].map(normalise))


def dictionary() -> dict[str, str]:
    """The commonest word for each key, from the spellings that people gave and from our own."""
    frequency: defaultdict[str, float] = defaultdict(float)
    for word, share in wordfreq.get_frequency_dict("hi").items():
        frequency[normalise(word)] += share
    pairs = list(dakshina("train")[["spelling", "word"]].itertuples(index=False, name=None))
    pairs += [(spelling, word) for word in frequency for spelling in spellings(word) if spelling]
    pairs.sort(key=lambda pair: (frequency[pair[1]], pair[1]))
    return {romanised.key(spelling): word for spelling, word in pairs}


def word_tags() -> pd.Series:
    """The English parser's usual tag for each word of reviews that is not usually a noun."""
    texts = [datasets.ebay_comments(), datasets.phones().texts, datasets.dmaste().texts[::3], datasets.aste().texts]
    comments = pd.concat(texts, ignore_index=True)[["comment"]].assign(row=0, status="used")
    p = Parameters.of(language="en")
    parses = parsing.parse(preprocessing.split_sentences(comments, p), p)
    words = pd.DataFrame({name: parses[name].str.split(" ").explode().to_numpy() for name in ("words", "tags")})
    words = words.assign(words=words["words"].str.lower())[words["words"].str.fullmatch("[A-Za-z']+")]
    counts = words.value_counts().sort_index().sort_values(ascending=False, kind="stable")
    tags = counts[counts >= LEAST_TAGGED].reset_index().drop_duplicates("words").set_index("words")["tags"]
    tags[tags.index.str.endswith("ed") & (tags == "VERB")] = "ADJ"  # "damaged hai" is said of a thing.
    return tags[~tags.isin(["NOUN", "PROPN"])].sort_index()


def main() -> None:
    lists = [" ".join([name, *frequent_words(name)]) for name in ["en", *IN_LATIN_LETTERS.split()]]
    write(languages.FOLDER / "frequent_words.txt.gz", lists)
    write(romanised.FOLDER / "romanised.tsv.gz", [f"{key}\t{word}" for key, word in sorted(dictionary().items())])
    word_tags().to_csv(languages.folder("en") / "word_tags.tsv", sep="\t", header=False, lineterminator="\n")

    unseen = dakshina("dev")
    right = unseen["spelling"].map(romanised.form) == unseen["word"]
    print(f"{right.mean():.1%} of the {len(unseen):,} spellings in Dakshina's dev file are given their word.")


if __name__ == "__main__":
    main()
