"""From the model's probabilities for words to ratings for expressions."""

import re

import numpy as np
import pandas as pd

from commtrust.parameters import Parameters
from commtrust.ratings import model

SIGNS = ["praise", "complaint"]
THRESHOLD = 0.4  # The probability from which a candidate is rated.
REACH = 3  # Words. "too" in "too small" is no candidate, and passes its probability to the nearest that is.
STAND_IN = "amazon"  # The model knows it for a shop's name, and for no opinion.
NAMING = {"nsubj", "obj", "obl", "nmod", "vocative"}


def read(parses: pd.DataFrame, p: Parameters, comments: pd.DataFrame | None = None) -> pd.DataFrame:
    """The model's reading of each sentence. Given the `comments`, a shop called Imperfect is not blamed for it."""
    if comments is None or "seller" not in comments:
        return model.read(parses["words"], p)
    sellers = comments.set_index("row")["seller"].reindex(parses["row"]).tolist()
    names = {seller: re.findall(r"[^\W\d_]{2,}", seller.lower()) for seller in set(sellers)}
    sentences = zip(parses["words"].tolist(), parses["relations"].tolist(), sellers, strict=True)
    words = [without_name(words, relations, names[seller]) for words, relations, seller in sentences]
    return model.read(pd.Series(words, parses.index, dtype="str"), p)


def without_name(sentence: str, relations: str, name: list[str]) -> str:
    """The sentence with a stand-in for the seller's whole name, and for its first word where that is used as a name."""
    if not name or name[0] not in sentence.lower().replace(" ", ""):
        return sentence
    words, lower = sentence.split(" "), sentence.lower().split(" ")
    for at, relation in enumerate(relations.split(" ")):
        if len(name) > 1 and lower[at : at + len(name)] == name:
            words[at : at + len(name)] = [STAND_IN] * len(name)
        elif at and len(name) == 1 and lower[at - 1] + lower[at] == name[0]:  # "ugly fruit", for Uglyfruit
            words[at - 1 : at + 1] = [STAND_IN] * 2
        elif lower[at] == name[0] and lower[at - 1] not in ("a", "an") and len(name[0]) > 3:
            capital = at > 0 and words[at].istitle() and not sentence.istitle()
            if capital or (len(name) > 1 and relation.partition(":")[0] in NAMING):
                words[at] = STAND_IN
    return " ".join(words)


def probabilities(candidates: pd.DataFrame, words: model.Words) -> pd.DataFrame:
    """Each candidate's probability of `praise` and of `complaint`, and the `word` that has most of it."""
    modifiers = candidates[["first", "last", "sentence"]].drop_duplicates("first").sort_values("first")
    likely = words.scores[SIGNS][lambda table: table.max(axis=1) >= model.FAINTEST]
    word = likely.index.to_numpy()

    # The modifier that holds each likely word, or else the nearest in its sentence, and by preference the next.
    first, last, start = (np.append(modifiers[column], -10 * REACH) for column in ("first", "last", "sentence"))
    after = np.searchsorted(first[:-1], word, side="right")
    ahead = np.where((start[after] >= 0) & (start[after] <= word), first[after] - word, np.inf)
    behind = np.where(words.scores["sentence"].to_numpy()[word] == start[after - 1], word - last[after - 1], np.inf)
    owner = np.where(ahead <= behind, first[after], first[after - 1])
    near = np.minimum(ahead, behind) <= REACH

    owned = likely[near].assign(both=lambda table: table.sum(axis=1)).groupby(owner[near])
    found = owned[SIGNS].sum().clip(upper=1).assign(word=owned["both"].idxmax())
    found = found.reindex(candidates["first"]).set_axis(candidates.index)
    return found.fillna({"praise": 0, "complaint": 0, "word": candidates["first"]}).astype({"word": int})


def judge(candidates: pd.DataFrame, words: model.Words) -> pd.DataFrame:
    """Each candidate's `rating`, the `strength` of that opinion from 0 to 1, and its `vector`."""
    found = probabilities(candidates, words)
    praises = found["praise"] > found["complaint"]
    rating = np.where(praises, 1, -1) * (found[SIGNS].max(axis=1) > THRESHOLD)
    scores = words.scores.iloc[found["word"]]
    strength = np.where(praises, scores["praise_strength"], scores["complaint_strength"])
    vector = words.vectors[found["word"]]
    vector[candidates["first"].duplicated()] = b""  # In "great price and packaging", it speaks only of the price.
    judged = pd.DataFrame({"rating": rating, "strength": strength, "vector": vector}, found.index)
    return _counted_once(judged, candidates)


def _counted_once(judged: pd.DataFrame, candidates: pd.DataFrame) -> pd.DataFrame:
    """In "a long wait" both words complain, of one thing. The pair takes the opinion of its own bare head."""
    rated = candidates[["row", "pattern", "modifier_at", "head_at"]].join(judged)[judged["rating"] != 0]
    bare = rated[rated["head_at"].isna()].reset_index(names="bare")
    pairs = rated[rated["pattern"] == "amod"].reset_index(names="pair")
    both = pairs.merge(bare, left_on=["row", "head_at", "rating"], right_on=["row", "modifier_at", "rating"])
    judged.loc[both["pair"], "strength"] = both[["strength_x", "strength_y"]].max(axis=1).to_numpy()
    judged.loc[both["bare"], "rating"] = 0
    return judged


def vectors(table: pd.DataFrame) -> np.ndarray:
    """For each row's `vector`, a unit vector that says what its opinion is about, or zeros where it has none."""
    packed = table["vector"].tolist() if "vector" in table else [b""] * len(table)
    found = np.zeros((len(table), model.VECTOR_SIZE), np.float32)
    held = np.frombuffer(b"".join(packed), np.int8).reshape(-1, model.VECTOR_SIZE).astype(np.float32)
    found[[bool(vector) for vector in packed]] = held / np.linalg.norm(held, axis=1, keepdims=True)
    return found


def read_words(sentences: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """A row for each word: its comment's `row`, its offsets `at` and `end`, and what the model said."""
    readings = model.read(sentences["words"], p)
    words = model.unpack(readings)
    places = sentences[["row", "starts", "ends"]].explode(["starts", "ends"], ignore_index=True)
    places = places.set_axis(["row", "at", "end"], axis=1).astype(int)
    aspects = np.frombuffer(b"".join(readings["aspects"].tolist()), np.uint8) / 100
    return places.join(words.scores[model.SCORES]).assign(aspect=aspects, vector=words.vectors)
