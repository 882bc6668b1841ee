"""The small neural model, which says of each word whether it praises or complains. `MODEL_CARD.md` has more."""

from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from commtrust import paths
from commtrust.computing import batches, networks
from commtrust.computing import cache as cached
from commtrust.errors import InputError
from commtrust.parameters import Parameters
from commtrust.ratings.lexis import Lexis

FOLDER = Path(__file__).with_name("weights")
SCORES = ["praise", "complaint", "praise_strength", "complaint_strength", "verdict", "name"]
# `aspects` is each word's percentage chance of being a thing judged, and `hints` whether it may hold an opinion.
COLUMNS = ["scores", "vectors", "themes", "aspects", "hints"]
VECTOR_SIZE = 128
FAINTEST = 0.03  # A word less likely than this to hold an opinion keeps no vector, which saves most of the memory.
LIKELY = 0.25  # From this up a word keeps its theme too, as a sentence's likeliest word always does.
BATCH_PIECES = 400
CHUNK_WORDS, WORDS_PER_SECOND = 12_000, 7_000


class Words(NamedTuple):
    """What the model said of every word of some sentences, in order."""

    scores: pd.DataFrame  # SCORES, each from 0 to 1, and the position at which its `sentence` starts.
    vectors: np.ndarray  # What each word's opinion is about, as bytes. Empty where it has none.


def read(sentences: pd.Series, p: Parameters) -> pd.DataFrame:
    """The model's reading of each sentence, packed as bytes. Each distinct sentence is read once, and cached."""
    return batches.each_once(
        _Reader(checksum()),
        sentences.str.lower(),
        p,
        columns=COLUMNS,
        cache_folder=cached.folder() / "ratings" / checksum()[:16],
        description="Reading",
        chunk_words=CHUNK_WORDS,
        words_per_second=WORDS_PER_SECOND,
    )


def unpack(readings: pd.DataFrame) -> Words:
    scores, sizes = _scores(readings)
    vectors = np.full(len(scores), b"", dtype=object)
    kept = np.frombuffer(b"".join(readings["vectors"].tolist()), f"V{VECTOR_SIZE}")
    vectors[_chance(scores) >= FAINTEST] = kept.tolist()
    table = pd.DataFrame(scores.astype(float), columns=SCORES)
    return Words(table.assign(sentence=np.repeat(sizes.cumsum() - sizes, sizes)), vectors)


def unpack_themes(readings: pd.DataFrame) -> tuple[pd.DataFrame, np.ndarray]:
    """The words that have a theme: their SCORES, `sentence` and place among all the `word`s, and their vectors."""
    scores, sizes = _scores(readings)
    chance, sentence = _chance(scores), np.repeat(np.arange(len(sizes)), sizes)
    likeliest = np.maximum.reduceat(chance, sizes.cumsum() - sizes)
    word = np.flatnonzero(chance >= np.minimum(likeliest, LIKELY)[sentence])
    table = pd.DataFrame(scores[word].astype(float), columns=SCORES).assign(sentence=sentence[word], word=word)
    return table, np.frombuffer(b"".join(readings["themes"].tolist()), np.int8).reshape(-1, VECTOR_SIZE)


def run(sentences: list[str]) -> pd.DataFrame:
    """Read sentences of lower-case words joined by spaces. Those of one length make a batch, so nothing is padded."""
    spelt = [lexis().spell(sentence.split(" ")) for sentence in sentences]
    lengths = pd.Series([len(pieces) for pieces, _ in spelt], dtype=int)
    batch_numbers = lengths.groupby(lengths).cumcount() * lengths // BATCH_PIECES
    rows = {}
    for batch in lengths.groupby([lengths, batch_numbers]).indices.values():
        pieces = np.array([spelt[number][0] for number in batch])
        embedded = _arrays()["embeddings"][pieces] * _arrays()["scales"][pieces]
        said, vectors = networks.load(FOLDER / "network.onnx").run(None, {"embedded": embedded})
        scores, aspects = said[..., :-1].astype(np.float16), (said[..., -1] * 100).astype(np.uint8)
        vectors, themes = np.split((vectors * 127).round().astype(np.int8), 2, axis=2)
        chances = _chance(scores)
        for at, number in enumerate(batch):
            firsts = np.array(spelt[number][1])
            chance = chances[at, firsts]
            hints, has_theme = chance >= FAINTEST, firsts[chance >= min(chance.max(), LIKELY)]
            parts = scores[at, firsts], vectors[at, firsts[hints]], themes[at, has_theme], aspects[at, firsts], hints
            rows[number] = [part.tobytes() for part in parts]
    return pd.DataFrame([rows[number] for number in range(len(sentences))], columns=COLUMNS, dtype=object)


@cache
def lexis() -> Lexis:
    arrays = _arrays()
    return Lexis(arrays["words"].tobytes().decode().split("\n"), len(arrays["scales"]), arrays["meanings"])


@cache
def checksum() -> str:
    """Of the weights and of the code that runs them, so that no cached reading outlives either."""
    parts = [paths.checksum(path) for path in (FOLDER, __file__, FOLDER.with_name("lexis.py"))]
    return sha256(str(parts).encode()).hexdigest()


@dataclass(frozen=True)
class _Reader:
    """`run`, as it is sent to a worker."""

    expected: str

    def __call__(self, sentences: list[str]) -> pd.DataFrame:
        if checksum() != self.expected:
            raise InputError("A worker has a different rating model. Install the same commtrust everywhere.")
        return run(sentences)


def _scores(readings: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """A row of SCORES for each word, and the number of words in each sentence."""
    scores = np.frombuffer(b"".join(readings["scores"].tolist()), np.float16).reshape(-1, len(SCORES))
    return scores, np.array([len(packed) for packed in readings["aspects"].tolist()], int)


def _chance(scores: np.ndarray) -> np.ndarray:
    """The probability of each word's likelier sign."""
    return np.maximum(scores[..., 0], scores[..., 1])


@cache
def _arrays() -> dict[str, np.ndarray]:
    with np.load(FOLDER / "words.npz", allow_pickle=False) as arrays:
        return dict(arrays)
