"""The words that the model starts from: English MiniLM's, with Hindi, romanised Hindi and emoji grafted on.

A new word starts as a blend of the English words that multilingual MiniLM finds nearest to it, so the English
encoder meets "घटिया" and "ghatiya" as something like "lousy". Training does the rest.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
import torch
from scipy.special import softmax
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize
from transformers import AutoModel, AutoTokenizer

from commtrust.evaluation import datasets, markets
from commtrust.languages.hi.tokens import normalise
from tools import corpora

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MEANING_SIZE = 128
COMMON_PIECES = 9000  # MiniLM's pieces are in order of frequency. Later ones stay only if a review holds them.
NEIGHBOURS, TEMPERATURE = 8, 0.05
HINDI_WORD = r"[\u0900-\u0963]+"


class Vocabulary(NamedTuple):
    """`words` starts with the pieces, which have `embeddings`. Every word has a meaning, to match dimensions by."""

    words: list[str]
    embeddings: np.ndarray
    meanings: np.ndarray


def romanisations() -> pd.DataFrame:
    """Dakshina's spellings: roman, hindi, and how many people wrote it so."""
    names = ["roman", "hindi", "count"]
    table = pd.read_csv(datasets.fetch("dakshina/train.tsv"), sep="\t", names=names, keep_default_na=False)
    return table.assign(hindi=table["hindi"].map(normalise))


def build(written: Iterable[str]) -> Vocabulary:
    """`written` are our own training texts, which add to the public reviews' words."""
    tokenizer = AutoTokenizer.from_pretrained(ENGLISH)
    numbers = tokenizer.get_vocab()
    start = AutoModel.from_pretrained(ENGLISH).embeddings.word_embeddings.weight.detach().numpy()
    written = list(written)
    reviews = [corpora.pet_insurers(), corpora.amazon(), corpora.india_shops(), datasets.oats().texts]
    reviews += [datasets.dmaste().texts, datasets.aste().texts, datasets.ebay_comments()]
    english = _count(r"[a-z]+", pd.concat(reviews)["comment"].drop_duplicates())
    mixed = _count(r"[a-z]+", [*markets.daraz()["comment"], *written])
    hindi_texts = [markets.hindi_complaints(), datasets.iitp().texts[::2], datasets.phones("hi").texts]
    translated = [text for name in ("food", "restaurant") for text in corpora.texts_of(f"m-absa-{name}/hi/train.txt")]
    hindi = _count(HINDI_WORD, [*pd.concat(hindi_texts)["comment"], *translated, *written])

    seen = {piece for word in english | mixed for piece in tokenizer.tokenize(word)}
    pieces = [piece for piece in sorted(numbers, key=numbers.get) if _is_latin(piece)]
    pieces = ["[UNK]", "[CLS]", *(piece for piece in pieces if numbers[piece] < COMMON_PIECES or piece in seen)]
    longer = [word for word, count in english.most_common() if count >= 4 and word not in numbers]
    meanings = encode(ENGLISH, [word.removeprefix("##") for word in pieces + longer])
    meanings = normalize(PCA(MEANING_SIZE, random_state=0).fit_transform(meanings))

    # Each new piece is a weighted sum of old ones.
    position = {piece: at for at, piece in enumerate(pieces)}
    # A short word is often another language's too, and multilingual MiniLM reads it so.
    ranked = enumerate(word for word, _ in english.most_common(7000))
    anchors = [word for rank, word in ranked if word in position and (len(word) > 3 or rank < 400)]
    anchored = np.array([position[word] for word in anchors])
    devanagari = sorted({normalise(word) for word, count in hindi.items() if count >= 2})
    emoji = sorted(mark for mark, count in _count(r"[^\w\s]", written).items() if unicodedata.category(mark) == "So")
    phrases = devanagari + [unicodedata.name(mark).lower() for mark in emoji]
    nearness = centred(encode(MULTILINGUAL, phrases)) @ centred(encode(MULTILINGUAL, anchors)).T
    nearest = np.argsort(-nearness, axis=1)[:, :NEIGHBOURS]
    weights = softmax(np.take_along_axis(nearness, nearest, axis=1) / TEMPERATURE, axis=1)
    blends = dict(zip(devanagari + emoji, zip(anchored[nearest], weights, strict=True), strict=True))

    spellings = romanisations().assign(uses=lambda table: table["hindi"].map(hindi))
    spellings = spellings[spellings["hindi"].isin(blends)].sort_values("uses", ascending=False, kind="stable")
    by_sound = spellings.groupby(spellings["roman"].map(_sound))["hindi"].first().to_dict()
    exact = spellings.drop_duplicates("roman").set_index("roman")["hindi"].to_dict()
    common = spellings.loc[spellings["uses"] >= 12, "roman"]
    for word in sorted({word for word, count in mixed.items() if count >= 3}.union(common)):
        is_english = english[word] >= max(mixed[word], 1) or (word in position and not mixed[word] > 5 * english[word])
        if not is_english and (source := exact.get(word) or by_sound.get(_sound(word))):
            blends[word] = blends[source]
        elif not is_english and word not in position and mixed[word] >= 8:
            parts = np.array([position[piece] for piece in tokenizer.tokenize(word)])
            blends[word] = parts, np.ones(len(parts)) / len(parts)
    unknown = np.array([position["[UNK]"]]), np.ones(1)
    for part in _word_parts(hindi):
        blends.setdefault(part, unknown)

    old = start[[numbers[piece] for piece in pieces]]
    size = np.linalg.norm(old[anchored], axis=1).mean()
    rows = {word: (vector, meaning) for word, vector, meaning in zip(pieces, old, meanings, strict=False)}
    for word, (parts, shares) in blends.items():
        blend = shares @ old[parts]
        rows[word] = blend * (0.9 * size / np.linalg.norm(blend)), normalize([shares @ meanings[parts]])[0]
    extra = {word: meaning for word, meaning in zip(longer, meanings[len(pieces) :], strict=True) if word not in rows}
    embeddings, own = (np.array(column, np.float32) for column in zip(*rows.values(), strict=True))
    return Vocabulary([*rows, *extra], embeddings, np.vstack([own, list(extra.values())]).astype(np.float32))


def _count(pattern: str, texts: Iterable[str]) -> Counter[str]:
    return Counter(word for text in texts for word in re.findall(pattern, text.lower()))


def _is_latin(piece: str) -> bool:
    return not piece.startswith("[u") and bool(re.fullmatch(r"(##)?([a-z0-9]+|[!-~£€₹])", piece))


def _word_parts(words: Counter[str]) -> list[str]:
    """Every Devanagari letter, and the commonest syllables and endings, so that any word can be spelt."""
    letters = [chr(code) for code in range(0x900, 0x971)]
    syllables = Counter(word[at : at + size] for word in words for size in (2, 3) for at in range(len(word) - size + 1))
    common = [part for part, _ in syllables.most_common(400)]
    return [prefix + part for part in letters + common for prefix in ("", "##")]


def _sound(word: str) -> str:
    """What loose spellings of one word share: bahut, bohat and bht."""
    plain = word.translate(str.maketrans("wqzx", "vkjc"))
    return re.sub(r"(.)\1+", r"\1", plain[0] + re.sub("[aeiouy]", "", plain[1:]))


def centred(vectors: np.ndarray) -> np.ndarray:
    return normalize(vectors - vectors.mean(axis=0))


@torch.inference_mode()
def encode(name: str, phrases: Sequence[str]) -> np.ndarray:
    """Each phrase's mean vector. Phrases of one length make a batch, so nothing is padded."""
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name)
    coded = pd.Series(tokenizer(list(phrases))["input_ids"])
    vectors = np.zeros((len(phrases), model.config.hidden_size), np.float32)
    for _, batch in coded.groupby([coded.map(len), coded.groupby(coded.map(len)).cumcount() // 256]):
        vectors[batch.index] = model(torch.tensor(batch.tolist())).last_hidden_state.mean(dim=1).numpy()
    return vectors
