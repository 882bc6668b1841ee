"""The corpora in nltk_data that the word lists are built from."""

import os
import re
from pathlib import Path

import pandas as pd

from commtrust.errors import InputError


def pros_cons() -> pd.DataFrame:
    """Ganapathibhotla and Liu's short pros and cons: comment and sign."""
    rows = [
        (phrase.strip(), sign)
        for side, sign in (("Pros", 1), ("Cons", -1))
        for phrase in re.findall(f"<{side}>(.*)</{side}>", _nltk_text(f"pros_cons/Integrated{side}.txt"))
    ]
    return pd.DataFrame(rows, columns=["comment", "sign"])


def opinion_lexicon() -> pd.DataFrame:
    """Hu and Liu's opinion words: word and sign."""
    rows = [
        (word, sign)
        for side, sign in (("positive", 1), ("negative", -1))
        for word in re.findall(r"^[^;\s]+", _nltk_text(f"opinion_lexicon/{side}-words.txt"), re.MULTILINE)
    ]
    return pd.DataFrame(rows, columns=["word", "sign"])


def nltk_corpus(name: str) -> Path:
    """A file or folder under `corpora` in the nltk_data folder that NLTK_DATA names."""
    for folder in os.environ.get("NLTK_DATA", "~/nltk_data").split(os.pathsep):
        if (path := Path(folder).expanduser() / "corpora" / name).exists():
            return path
    raise InputError(f"Set NLTK_DATA to an nltk_data folder that holds corpora/{name}.")


def _nltk_text(name: str) -> str:
    return nltk_corpus(name).read_text(encoding="latin-1")
