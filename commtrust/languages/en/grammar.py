"""English inflection. The word classes and fixed phrases are in `grammar.yaml`."""

from commtrust import languages


def stem(word: str) -> str:
    """Singular and plural count as one word."""
    return languages.stemmer("(?<=..[^siu])(?<!^good)s$")(word)
