"""Fit how strong each opinion is to buyers' stars, in many markets at once, through the rule of `trust.votes`.

Only the network's two strength outputs move. Our labels' grades hold them in place, since stars alone would
forgive a serious complaint wherever praise surrounds it.
"""

import random
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import onnx
import pandas as pd
import torch
from labelled import Sentence
from scipy.stats import kendalltau
from sklearn.model_selection import GroupKFold
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as surprise

from commtrust import preprocessing
from commtrust.computing import networks
from commtrust.evaluation import datasets, markets
from commtrust.parameters import Parameters
from commtrust.ratings import model
from commtrust.ratings.learned import THRESHOLD
from commtrust.trust.votes import ENOUGH, MIXED, ORDINARY, PLAIN, SERIOUS, WORDING
from tools import corpora

STRENGTHS = {1: {1: 0.12, 2: 0.5, 3: 0.88}, -1: {1: 0.08, 2: 0.35, 3: 0.95}}  # By sign and grade.
CLEAR_CASES = "written.grades.en"  # Short examples of each grade, which together weigh as much as all other labels.
LABELS_WEIGHT = {1: 0.1, -1: 0.4}
PENALTY = 0.002


class Opinions(NamedTuple):
    """Words that hold opinions: the text that each is in, the network's last state there, and whether it praises."""

    text: Tensor
    states: Tensor
    praises: Tensor


class Graded(NamedTuple):
    opinions: Opinions
    strengths: Tensor
    weights: Tensor


def starred_reviews() -> pd.DataFrame:
    """market, seller, comment, stars, and the `target` that a review's vote should follow."""
    daraz = markets.daraz()
    tables = {"insurers": corpora.pet_insurers(), "amazon": corpora.amazon(), "india": corpora.india_shops()}
    tables["daraz"] = daraz.assign(stars=3 + 2 * daraz["sign"])
    reviews = pd.concat(tables, names=["market"]).reset_index("market").dropna(subset="stars")
    reviews = reviews[reviews["comment"].str.len() < 800].drop_duplicates("comment").sample(frac=1, random_state=0)
    most = reviews["stars"].map({1: 250, 2: 200, 3: 350, 4: 800, 5: 1200})
    reviews = reviews[reviews.groupby(["market", "stars"]).cumcount() < most]
    return pd.concat([reviews.assign(target=reviews["stars"]), hotels()], ignore_index=True)


def hotels() -> pd.DataFrame:
    """25 reviews of each hotel, and 25 good ones. Only here are there sellers enough to learn from their means."""
    reviews = datasets.hotel_reviews().dropna(subset="stars")
    readable = reviews[reviews["comment"].str.split().str.len().ge(50) & ~reviews["stub"]]
    draws = []
    for market, least in (("hotels", 1), ("good hotels", 4)):
        shown = readable[readable["stars"] >= least].sample(frac=1, random_state=0).groupby("seller").head(25)
        others = shown["seller"].map(reviews.drop(shown.index).groupby("seller")["stars"].mean())
        draws.append(shown.assign(market=market, others=others, target=others + shown["stars"] / 5))
    return pd.concat(draws)


class Reader:
    """The exported network, with its last layer's states as one more output."""

    def __init__(self, folder: Path) -> None:
        graph = onnx.load(folder / "network.onnx")
        states = [node for node in graph.graph.node if node.op_type == "LayerNormalization"][-1].output[0]
        graph.graph.output.append(onnx.helper.make_tensor_value_info(states, onnx.TensorProto.FLOAT, None))
        with TemporaryDirectory() as scratch:
            onnx.save(graph, Path(scratch, "states.onnx"))
            self.session = networks.load(Path(scratch, "states.onnx"))
        with np.load(folder / "words.npz") as arrays:
            self.embeddings = arrays["embeddings"] * arrays["scales"]

    def words(self, sentences: list[list[str]], wanted: list[list[int]] | None = None) -> Opinions:
        """The `wanted` words of each sentence, or else those that the network rates. `text` is the sentence."""
        spelt = [model.lexis().spell(words) for words in sentences]
        lengths = pd.Series([len(pieces) for pieces, _ in spelt])
        found = []
        for batch in lengths.groupby([lengths, lengths.groupby(lengths).cumcount() // 24]).indices.values():
            scores, _, states = self.session.run(None, {"embedded": self.embeddings[[spelt[at][0] for at in batch]]})
            for at, own_scores, own_states in zip(batch, scores[..., :2], states.swapaxes(0, 1), strict=True):
                firsts = np.array(spelt[at][1])
                chosen = firsts[wanted[at] if wanted else own_scores[firsts].max(axis=1) > THRESHOLD]
                found.append((at, np.full(len(chosen), at), own_states[chosen], own_scores[chosen].argmax(axis=1) == 0))
        _, *columns = zip(*sorted(found, key=lambda sentence: sentence[0]), strict=True)
        return Opinions(*(torch.tensor(np.concatenate(column)) for column in columns))

    def reviews(self, comments: pd.Series) -> Opinions:
        table = pd.DataFrame({"row": range(len(comments)), "comment": comments.array, "status": "used"})
        split = preprocessing.split_sentences(table, Parameters.of(workers=1))
        found = self.words(split["words"].str.lower().str.split(" ").tolist())
        return found._replace(text=torch.tensor(split["row"].to_numpy())[found.text])

    def graded(self, sentences: list[Sentence]) -> Graded:
        usable = [each for each in sentences if each.opinions and all(opinion.grade for opinion in each.opinions)]
        clear = [each for each in usable if each.source == CLEAR_CASES]
        chosen = clear + random.Random(0).sample([each for each in usable if len(each.words) <= 16], 7000)
        found = self.words([each.words for each in chosen], [[o.start for o in each.opinions] for each in chosen])
        labels = [opinion for each in chosen for opinion in each.opinions]
        signs, is_clear = torch.tensor([opinion.sign for opinion in labels]), found.text < len(clear)
        weights = torch.zeros(len(labels))
        for sign, weight in LABELS_WEIGHT.items():
            for part in (is_clear, ~is_clear):
                weights += weight / 2 * (part & (signs == sign)) / (part & (signs == sign)).sum()
        strengths = torch.tensor([STRENGTHS[opinion.sign][opinion.grade] for opinion in labels])
        return Graded(found._replace(praises=signs > 0), strengths, weights)


def log_odds(head: Tensor, found: Opinions) -> Tensor:
    """`head` has a column for praise and one for complaints, and the biases as its last row."""
    praise, complaint = (found.states.mv(column[:-1].contiguous()) + column[-1] for column in head.T)
    return torch.where(found.praises, praise, complaint)


def values(head: Tensor, found: Opinions, reviews: int) -> Tensor:
    """What `trust.votes` leaves of each review's vote after its negative part, as torch can differentiate it."""

    def total(part: Tensor) -> Tensor:
        return torch.zeros(reviews).index_add(0, found.text, part)

    warmth = (1 + (2 * found.praises - 1) * log_odds(head, found).sigmoid()) / 2
    positive, imaginary = total(warmth * found.praises), (total(found.praises.float()) / ENOUGH).clamp(min=1)
    left = total(((warmth - SERIOUS) / (ORDINARY - SERIOUS)).clamp(1e-3, 1).log()).exp()
    liking = (positive + imaginary / 2) / (positive + total(1 - warmth) + imaginary)
    mixed = torch.where(total((~found.praises).float()) > 0, MIXED, 1)
    return left * mixed * (WORDING * liking + (1 - WORDING) * PLAIN)


def fit(start: Tensor, found: Opinions, reviews: pd.DataFrame, graded: Graded) -> Tensor:
    """Raise the votes' correlation with the targets of these reviews: in each market, and among its good reviews."""
    size = int(found.text.max()) + 1
    voting = reviews[reviews.index.isin(found.text.numpy())]
    good = voting[(voting["stars"] >= 4) & voting["others"].isna()]
    groups = [group["target"] for table in (voting, good) for _, group in table.groupby("market")]
    groups += [group["target"] for _, group in voting.dropna(subset="others").groupby("market")] * 2
    targets = [(torch.tensor(each.index), torch.tensor(each.tolist())) for each in groups if each.std() > 0]
    head = start.clone().requires_grad_()
    optimiser = torch.optim.LBFGS([head], max_iter=40, max_eval=50, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        value = values(head, found, size)
        pairs = [torch.stack([value[rows], target]) for rows, target in targets]
        total = PENALTY * (head - start)[:-1].square().sum() - torch.stack([x.corrcoef()[0, 1] for x in pairs]).mean()
        total += surprise(log_odds(head, graded.opinions), graded.strengths, graded.weights, reduction="sum")
        optimiser.zero_grad()
        total.backward()
        return total

    optimiser.step(loss)
    return head.detach()


def folds(reviews: pd.DataFrame, count: int = 5) -> list[pd.Index]:
    """The rows of each fold of hotels. A hotel's reviews, in both draws, are all in one."""
    own = reviews.dropna(subset="others")
    return [own.index[rows] for _, rows in GroupKFold(count).split(own, groups=own["seller"])]


def cross_validate(start: Tensor, found: Opinions, reviews: pd.DataFrame, graded: Graded) -> dict[str, float]:
    """Kendall's tau of the hotels' mean votes with their other guests' stars, each by strengths that never saw it."""
    value = pd.Series(np.nan, reviews.index)
    for rows in folds(reviews):
        head = fit(start, found, reviews.drop(rows), graded)
        value[rows] = values(head, found, len(reviews)).numpy()[rows]
    means = (
        reviews.assign(value=value).dropna(subset="others").groupby(["market", "seller"])[["value", "others"]].mean()
    )
    return {str(name): kendalltau(own["value"], own["others"]).statistic for name, own in means.groupby("market")}
