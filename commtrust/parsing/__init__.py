"""Sentences to universal tags and dependency trees, each by the parser of its own language."""

from functools import partial

import numpy as np
import pandas as pd

from commtrust.computing import batches, cache
from commtrust.errors import InputError
from commtrust.languages.hi import loans, romanised
from commtrust.parameters import Parameters
from commtrust.parsing import emoji, models
from commtrust.parsing.models import model_checksum, model_folder

__all__ = ["model_checksum", "model_folder", "parse"]

COLUMNS = ["tags", "heads", "relations"]
# For exported models and for those that Stanza runs: rough speeds, and chunks of a second or two.
WORDS_PER_SECOND = {True: 60_000, False: 1_000}
CHUNK_WORDS = {True: 50_000, False: 2_500}


def parse(sentences: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """The sentences with their forms, tags, heads and relations, each joined by spaces like the words.

    The forms are the words as the grammar reads them, with romanised Hindi in Devanagari.
    """
    models.check_device(p)
    forms = sentences["words"].astype("str").reset_index(drop=True)
    hindi = np.broadcast_to(sentences.get("language", p.language) == "hi", len(sentences))
    forms[hindi] = [" ".join(romanised.forms(words.split(" "))) for words in forms[hindi].tolist()]

    readable = emoji.without(forms)
    readable[hindi] = [loans.with_stand_ins(text) for text in readable[hindi].tolist()]
    has_words = readable != ""
    trees = pd.concat([_trees(readable[has_words & ~hindi], "en", p), _trees(readable[has_words & hindi], "hi", p)])
    trees = emoji.attach(forms, trees.reindex(forms.index, fill_value=""))
    return sentences.assign(forms=forms.array, **{column: trees[column].array for column in COLUMNS})


def _trees(sentences: pd.Series, language: str, p: Parameters) -> pd.DataFrame:
    if sentences.empty:  # so that no model is fetched for a language that is absent
        return pd.DataFrame(columns=COLUMNS, dtype="str")
    folder = model_folder(p, language)
    exported, checksum = models.is_exported(folder), models.checksum(folder, language)
    return batches.each_once(
        partial(_parse_chunk, language=language, p=p, checksum=checksum),
        sentences.str.lower() if models.is_small(folder) else sentences,
        p,
        columns=COLUMNS,
        cache_folder=cache.folder() / "parses" / checksum[:16],
        description="Parsing",
        chunk_words=CHUNK_WORDS[exported],
        words_per_second=WORDS_PER_SECOND[exported],
    )


def _parse_chunk(sentences: list[str], language: str, p: Parameters, checksum: str) -> pd.DataFrame:
    folder = model_folder(p, language)
    if models.checksum(folder, language) != checksum:
        raise InputError(f"A worker has a different model for parser={p.parser!r}. Install the same one everywhere.")
    parser = models.load(folder, language, checksum, p.device)
    parses = parser([sentence.split(" ") for sentence in sentences])
    rows = [(" ".join(tags), " ".join(map(str, heads)), " ".join(relations)) for tags, heads, relations in parses]
    return pd.DataFrame(rows, columns=COLUMNS, dtype="str")
