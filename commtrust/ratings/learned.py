"""From the model's probabilities for words to ratings for expressions."""

import re

import numpy as np
import pandas as pd

from commtrust.expressions.patterns import REACH
from commtrust.parameters import Parameters
from commtrust.ratings import model

SIGNS = ["praise", "complaint"]
THRESHOLD = 0.4  # The probability from which a candidate is rated.
STAND_IN = "amazon"  # The model knows it for a shop's name, and for no opinion.
BEFORE_A_NAME = {"from", "to", "at", "with", "than", "thanks", "you", "love", "recommend"}
AFTER_A_NAME = {"is", "are", "was", "has", "have", "does", "did", "'s"}


def read(sentences: pd.DataFrame, p: Parameters, comments: pd.DataFrame | None = None) -> pd.DataFrame:
    """The model's reading of each sentence. Given the `comments`, a shop called Imperfect is not blamed for it."""
    words = sentences["words"].tolist()
    if comments is not None and "seller" in comments:
        sellers = comments.set_index("row")["seller"].reindex(sentences["row"]).tolist()
        names = {seller: re.findall(r"[^\W\d_]{2,}", seller.lower()) for seller in set(sellers)}
        words = [without_name(text, names[seller]) for text, seller in zip(words, sellers, strict=True)]
    return model.read(pd.Series(words, sentences.index, dtype="str"), p)


def without_name(sentence: str, name: list[str]) -> str:
    """The sentence with a stand-in wherever the seller's name, or its first word, is used as a name.

    Capitals show that, or the words on either side. Of the seller Cheap Junk, "Cheap junk." stays a complaint.
    """
    if not name or name[0] not in sentence.lower().replace(" ", ""):
        return sentence
    words, lower = sentence.split(" "), sentence.lower().split(" ")
    capitals_tell = not (sentence.istitle() or sentence.isupper())
    for start in range(len(words)):
        for end in (start + len(name), start + 2, start + 1):  # Uglyfruit may be written as two words.
            said = "".join(lower[start:end])
            is_whole = said == "".join(name)
            if end > len(words) or not (is_whole or (said == name[0] and len(said) > 3)):
                continue
            has_capital = capitals_tell and end > 1 and words[end - 1][0].isupper()
            is_led = is_whole and start > 0 and lower[start - 1] in BEFORE_A_NAME
            if has_capital or is_led or AFTER_A_NAME.intersection(lower[end : end + 1]):
                words[start:end] = [STAND_IN] * (end - start)
            break
    return " ".join(words)


def probabilities(candidates: pd.DataFrame, words: model.Words) -> pd.DataFrame:
    """Each candidate's probability of `praise` and of `complaint`, and the `word` that has most of it."""
    likely = words.scores[words.scores[SIGNS].max(axis=1) >= model.FAINTEST].reset_index(names="word")
    modifiers = candidates[["first", "last", "sentence"]].drop_duplicates("first").sort_values("first")

    # A likely word belongs to the modifier that holds it, or else to the nearest in its sentence, and best the next.
    place = {"left_on": "word", "right_on": "first", "by": "sentence"}
    behind = pd.merge_asof(likely, modifiers, **place)
    ahead = pd.merge_asof(likely, modifiers, **place, direction="forward", allow_exact_matches=False)
    back, forth = (likely["word"] - behind["last"]).fillna(np.inf), (ahead["first"] - likely["word"]).fillna(np.inf)
    likely["owner"] = ahead["first"].where(forth <= back, behind["first"])
    likely = likely[np.minimum(back, forth) <= REACH]

    found = likely.groupby("owner")[SIGNS].sum().clip(upper=1)
    likeliest = likely[SIGNS].sum(axis=1).groupby(likely["owner"]).idxmax()
    found["word"] = likely["word"][likeliest].to_numpy()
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
