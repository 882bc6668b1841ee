"""Fit how strong each opinion is to buyers' stars, in many markets at once, through the rule of `trust.votes`.

Only the network's two strength outputs move. They start from, and are held near, the grades in our labels.
"""

import random
from typing import NamedTuple

import pandas as pd
import torch
from labelled import Sentence
from network import Network
from torch import Tensor
from torch.nn.functional import softplus
from training import batches, word_states

from commtrust import preprocessing
from commtrust.evaluation import markets
from commtrust.parameters import Parameters
from commtrust.ratings.learned import THRESHOLD
from commtrust.ratings.lexis import Lexis

LONGEST_REVIEW = 1200  # Characters.
TETHER = 0.02


class Opinions(NamedTuple):
    """The words that the network rates in some reviews."""

    review: Tensor
    states: Tensor
    praises: Tensor


def starred_reviews() -> pd.DataFrame:
    """market, comment and stars. Daraz has signs, which stand for 1, 3 and 5 stars."""
    daraz = markets.daraz()
    tables = {"insurers": markets.pet_insurers(), "amazon": markets.amazon(), "india": markets.india_shops()}
    tables["daraz"] = daraz.assign(stars=3 + 2 * daraz["sign"])
    reviews = pd.concat(tables, names=["market"]).reset_index("market").dropna(subset="stars")
    reviews = reviews[reviews["comment"].str.len() < LONGEST_REVIEW].drop_duplicates("comment")
    shuffled = reviews.sample(frac=1, random_state=0)
    most = shuffled["stars"].map({1: 400, 2: 300, 3: 500, 4: 1000, 5: 1500})
    return shuffled[shuffled.groupby(["market", "stars"]).cumcount() < most].reset_index(drop=True)


@torch.no_grad()
def opinions(network: Network, lexis: Lexis, comments: pd.Series) -> Opinions:
    table = pd.DataFrame({"row": range(len(comments)), "comment": comments.array, "status": "used"})
    split = preprocessing.split_sentences(table, Parameters.of(workers=1))
    sentences = [Sentence(str(row), words.lower().split(" "), []) for row, words in split[["row", "words"]].to_numpy()]
    found = []
    for batch in batches(sentences, lexis, random.Random(0)):
        review = torch.tensor([int(sentence.source) for sentence in batch for _ in sentence.words])
        states = word_states(network, lexis, batch)
        best, sign = network.signs(states).softmax(1)[:, 1:].max(1)
        found.append([part[best > THRESHOLD] for part in (review, states, sign == 0)])
    return Opinions(*map(torch.cat, zip(*found, strict=True)))


def values(strengths: Tensor, found: Opinions, reviews: int) -> Tensor:
    """The positive part of each review's vote, from the log odds of its opinions' strengths."""

    def total(part: Tensor) -> Tensor:
        return torch.zeros(reviews).index_add(0, found.review, part)

    odds = 1 + total(2 * strengths[:, 0].exp() * found.praises)
    left = total(-softplus(strengths[:, 1]) * ~found.praises).exp()
    return left * odds / (1 + odds)


def fit(network: Network, found: Opinions, reviews: pd.DataFrame) -> None:
    """Raise the votes' correlation with stars in each market: among all its reviews, and among its good ones."""
    stars = torch.tensor(reviews["stars"].to_numpy(), dtype=torch.float32)
    voting = torch.bincount(found.review, minlength=len(reviews)) > 0
    in_market = [torch.tensor((reviews["market"] == name).to_numpy()) & voting for name in reviews["market"].unique()]
    groups = [group for rows in in_market for group in (rows, rows & (stars >= 4)) if stars[group].std() > 0]
    graded = network.strengths(found.states).detach()
    optimiser = torch.optim.Adam(network.strengths.parameters(), 1e-3)
    for _ in range(150):
        strengths = network.strengths(found.states)
        value = values(strengths, found, len(reviews))
        agreement = torch.stack([torch.stack([value[rows], stars[rows]]).corrcoef()[0, 1] for rows in groups]).mean()
        moved = torch.where(found.praises, *(strengths - graded).T)
        optimiser.zero_grad()
        (TETHER * moved.square().mean() - agreement).backward()
        optimiser.step()
