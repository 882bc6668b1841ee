"""What is known of a word before any label: general sentiment lexicons, and a pretrained vector."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from commtrust import cache
from commtrust.evaluation import datasets

ENCODERS = {
    "en": "sentence-transformers/all-MiniLM-L6-v2",
    "hi": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
}
TAGS = {"a": "ADJ", "r": "ADV", "n": "NOUN", "v": "VERB"}


def sentiwordnet() -> pd.DataFrame:
    """By `word|TAG`: positive minus negative score, as the mean over its senses and for its first sense."""
    path = datasets.nltk_corpus("sentiwordnet/SentiWordNet_3.0.0.txt")
    names = ["pos", "id", "positive", "negative", "terms"]
    senses = pd.read_csv(path, sep="\t", names=names, usecols=range(5), quoting=3, dtype=str)
    senses = senses[senses["pos"].isin(TAGS)].assign(terms=lambda t: t["terms"].str.split()).explode("terms")
    word, rank = (senses["terms"].str.rsplit("#", n=1).str[i] for i in (0, 1))
    score = senses["positive"].astype(float) - senses["negative"].astype(float)
    table = pd.DataFrame({"word": word + "|" + senses["pos"].map(TAGS), "rank": rank.astype(int), "score": score})
    table = table[~word.str.contains("_")].sort_values("rank").groupby("word")["score"].agg(["mean", "first"]).round(4)
    return table[table.any(axis=1)]


def lexicon_scores() -> pd.DataFrame:
    """By word: how positive and how negative Hu and Liu's lexicon and VADER's take it to be."""
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    liu = datasets.opinion_lexicon().groupby("word")["sign"].mean()
    vader = pd.Series(SentimentIntensityAnalyzer().lexicon) / 2
    scores = pd.DataFrame({"liu": liu, "vader": vader}).fillna(0).sort_index()
    return pd.concat([scores.clip(lower=0), -scores.clip(upper=0)], axis=1, ignore_index=True)


def vectors(words: Sequence[str], language: str) -> np.ndarray:
    """A unit vector for each word, centred. They shape the learned weights, and are not shipped."""
    path = cache.folder() / f"word-vectors-{Path(ENCODERS[language]).name}.parquet"
    known = pd.read_parquet(path) if path.exists() else pd.DataFrame()
    if new := sorted(set(words) - set(known.index), key=lambda word: (len(word), word)):
        known = pd.concat([known, pd.DataFrame(_encode(new, language), index=new).rename(columns=str)])
        path.parent.mkdir(parents=True, exist_ok=True)
        known.to_parquet(path)
    found = known.loc[list(words)].to_numpy()
    found = found - found.mean(axis=0)
    return found / np.linalg.norm(found, axis=1, keepdims=True)


def _encode(words: list[str], language: str) -> np.ndarray:
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(ENCODERS[language]), AutoModel.from_pretrained(ENCODERS[language])
    batches = []
    for start in range(0, len(words), 256):
        batch = tokenizer(words[start : start + 256], padding=True, return_tensors="pt")
        with torch.inference_mode():
            states, mask = model(**batch).last_hidden_state, batch["attention_mask"][..., None]
        batches.append(((states * mask).sum(1) / mask.sum(1)).numpy())
    return np.concatenate(batches)
