"""What each opinion says, as the rating model read it: a vector, and the clause that it stands in."""

from collections.abc import Iterable
from itertools import chain

import numpy as np
import pandas as pd

from commtrust import display, preprocessing, ratings
from commtrust.dimensions.meanings import unit
from commtrust.opinions import sentences_of
from commtrust.parameters import Parameters
from commtrust.preprocessing.sentences import MAX_TOKENS
from commtrust.ratings import model

# A clause ends at a stop or a pause, and before a word that joins it to the next.
PAUSES = {*".,;:!?()[]-–—।&/", "..."}
JOINTS = {"and", "but", "so", "because", "although", "though", "however", "which", "when", "then", "yet", "plus"}
JOINTS |= {"और", "लेकिन", "मगर", "परंतु", "क्योंकि", "इसलिए", "जबकि", "कि", "aur", "lekin", "magar"}
BARE = 0.6  # The probability from which an opinion is a bare verdict.
ROOM = 2**24  # More than a comment's characters, so that row * ROOM + offset orders every word.


def of(opinions: pd.DataFrame, comments: pd.DataFrame, p: Parameters) -> tuple[pd.DataFrame, np.ndarray]:
    """Each opinion's `clause`, its `span` from head to modifier, its `sentence` and chance of being a bare `verdict`.

    The vectors come second. Another extractor's paraphrase has no place in a comment, and is read alone.
    """
    is_placed = opinions["modifier_at"].notna().to_numpy()
    vectors = np.zeros((len(opinions), model.VECTOR_SIZE), np.float32)
    phrases = opinions.loc[~is_placed, "phrase"]
    said, vectors[~is_placed] = alone(phrases, p)
    said = said[["verdict"]].set_axis(phrases.index).assign(clause=phrases, span=phrases, sentence=-1 - said.index)
    if is_placed.any():
        placed, vectors[is_placed] = _in_place(opinions[is_placed], comments, p)
        said = pd.concat([said, placed])
    return said.reindex(opinions.index), vectors


def alone(phrases: Iterable[str], p: Parameters) -> tuple[pd.DataFrame, np.ndarray]:
    """Each phrase read with no context: the model's scores for its likeliest opinion, and that opinion's vector."""
    words = [[word for word, _, _ in preprocessing.tokenise(phrase) if word.strip()] or ["?"] for phrase in phrases]
    if not words:
        return pd.DataFrame(columns=model.SCORES, dtype=float), np.zeros((0, model.VECTOR_SIZE), np.float32)
    said, vectors = model.unpack_themes(model.read(pd.Series([" ".join(each[:MAX_TOKENS]) for each in words]), p))
    likeliest = said[["praise", "complaint"]].max(axis=1).groupby(said["sentence"]).idxmax()
    return said.loc[likeliest, model.SCORES].reset_index(drop=True), unit(vectors[likeliest].astype(np.float32))


def _in_place(opinions: pd.DataFrame, comments: pd.DataFrame, p: Parameters) -> tuple[pd.DataFrame, np.ndarray]:
    sentences = sentences_of(comments, p).sort_values("row", kind="stable")
    places = opinions["row"].to_numpy(int) * ROOM + opinions["modifier_at"].to_numpy(int)
    openings = sentences["row"] * ROOM + [starts[0] for starts in sentences["starts"]]
    sentences = sentences.iloc[np.unique(_last_before(openings, places))]
    words = _words(sentences)
    word = _last_before(words["place"], places)

    # An opinion takes the vector of its own word, or of the nearest in its sentence that has one.
    themed, vectors = model.unpack_themes(ratings.read(sentences, p, comments))
    wanted = pd.DataFrame({"word": word, "sentence": words["sentence"].to_numpy()[word]}).sort_values("word")
    found = pd.merge_asof(wanted, themed.reset_index(), on="word", by="sentence", direction="nearest")
    found = found.set_axis(wanted.index).sort_index().set_axis(opinions.index)

    edges = words[~words["breaks"]].groupby("clause").agg(start=("start", "min"), end=("end", "max"))
    edges = edges.reindex(words["clause"].to_numpy()[word]).set_axis(opinions.index)
    start = opinions.filter(display.EDGES[::2]).astype(float).min(axis=1)
    end = opinions.filter(display.EDGES[1::2]).astype(float).max(axis=1)
    texts = comments.set_index("row")["comment"].reindex(opinions["row"]).tolist()

    def cut(starts: pd.Series, ends: pd.Series) -> list[str]:
        pieces = zip(texts, starts.astype(int).tolist(), ends.astype(int).tolist(), strict=True)
        return [" ".join(display.readable(text[start:end]).split()) for text, start, end in pieces]

    clause = cut(edges["start"].fillna(start), edges["end"].fillna(end))
    said = found[["verdict", "sentence"]].assign(clause=clause, span=cut(start, end))
    return said, unit(vectors[found["index"]].astype(np.float32))


def _words(sentences: pd.DataFrame) -> pd.DataFrame:
    """A row for each word: its `start`, `end` and `place`, its `sentence` and `clause`, and whether it `breaks` one."""
    start, end = (np.fromiter(chain.from_iterable(sentences[edge]), np.int32) for edge in ("starts", "ends"))
    sentence = np.repeat(np.arange(len(sentences)), sentences["starts"].map(len))
    dividers = PAUSES | JOINTS
    breaks = np.fromiter((word in dividers for text in sentences["words"] for word in text.lower().split(" ")), bool)
    place = sentences["row"].to_numpy()[sentence] * ROOM + start
    columns = {"start": start, "end": end, "place": place, "sentence": sentence, "breaks": breaks}
    return pd.DataFrame(columns).assign(clause=sentence + breaks.cumsum())


def _last_before(ordered: pd.Series, places: np.ndarray) -> np.ndarray:
    return (np.searchsorted(ordered, places, side="right") - 1).clip(0)
