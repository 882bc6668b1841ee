"""Rebuild the English spelling lists from public data: python -m tools.words.spelling_words (with NLTK_DATA set)."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from commtrust.evaluation import datasets
from commtrust.languages.en import spelling
from tools.words import nltk_lists

LEAST_COUNT = 12
EBAY_WEIGHT = 4  # eBay's comments are few and short, but they are the ones the method is for.
# Everyday words of feedback that the dictionary lacks.
JARGON = "ebayer ebayers ebay paypal refurb ok app apps wifi online canceled comms compostable merch refurbed"


def count_words(texts: Iterable[str]) -> Counter[str]:
    return Counter(word for text in texts for word in re.findall(r"(?<![\w'’])[A-Za-z]+(?![\w'’])", text))


def inflections(lemma: str, part: str) -> Iterator[str]:
    """Regular forms, avoiding those that would need a doubled consonant: `shiping` must stay an error."""
    yield lemma
    if part in ("noun", "verb") and not re.search("[^aeiou]y$", lemma):
        yield lemma + ("es" if re.search("([sxz]|[cs]h)$", lemma) else "s")
    if part == "verb" and not re.search("(^|[^aeiou])[aeiou][^aeiouwx]$|[^aeiou]y$", lemma):
        yield from (lemma.removesuffix("e") + ending for ending in ("ed", "ing"))


def real_words() -> set[str]:
    """WordNet's words with their forms, and people's names."""
    words: set[str] = set()
    for part in ("noun", "verb", "adj", "adv"):
        index = nltk_lists.nltk_corpus(f"wordnet/index.{part}").read_text(encoding="utf-8")
        for lemma in re.findall(r"^[a-z]+(?= )", index, re.MULTILINE):
            words.update(inflections(lemma, part))
        words.update(nltk_lists.nltk_corpus(f"wordnet/{part}.exc").read_text(encoding="utf-8").split())
    for names in ("names/male.txt", "names/female.txt"):
        words.update(nltk_lists.nltk_corpus(names).read_text(encoding="utf-8").lower().split())
    return words


def main() -> None:
    written = count_words(datasets.ebay_comments()["comment"].tolist() * EBAY_WEIGHT)
    for labelled in (datasets.phones(), datasets.dmaste(), datasets.aste(), datasets.oats()):
        written += count_words(labelled.texts["comment"])
    written += count_words(nltk_lists.pros_cons()["comment"].iloc[::4])
    counts: Counter[str] = Counter()
    for word, count in written.items():
        counts[word.lower()] += count

    real = real_words() | spelling.dictionary() | set(JARGON.split())
    # Opinion words matter most to the scores, so a few uses are enough for them.
    opinions = set(nltk_lists.opinion_lexicon()["word"])
    common = {
        word: count
        for word, count in sorted(counts.items())
        if word in real and len(word) > 1 and count >= (3 if word in opinions else LEAST_COUNT)
    }
    lines = "".join(f"{word}\t{count}\n" for word, count in common.items())
    (spelling.FOLDER / "feedback_words.tsv").write_text(lines, encoding="utf-8", newline="\n")

    unlisted = sorted(
        word for word in real - spelling.dictionary() if len(word) >= spelling.SHORTEST and word.isalpha()
    )
    lines = "".join(f"{word}\n" for word in unlisted if spelling.nearest(word) != word)
    (spelling.FOLDER / "rare_words.txt").write_text(lines, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
