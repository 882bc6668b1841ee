"""Fine-tune the network on labelled sentences: each word's sign and strength, the things judged, and the topics."""

import random
import zlib
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
import yaml
from labelled import LABELS, Sentence
from network import LONGEST, Network, Said
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as surprise
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm
from vocabulary import Vocabulary, romanisations

from commtrust.ratings.lexis import Lexis

BATCH_PIECES = 800
TEMPERATURE = 0.08
STRENGTHS = {1: 0.15, 2: 0.5, 3: 0.85}  # By grade.
# People's data sets leave many opinions unmarked, so an unmarked word there says less.
SILENCE = {"aste": 0.5, "oats": 0.3, "dmaste": 0.15, "phones": 0.1}
SIGN_COLUMN = {1: 1, -1: 2}


class Round(NamedTuple):
    epochs: int
    rate: float
    dropout: bool
    shares: dict[str, float]  # How often an epoch holds a sentence of each source.
    rest: float = 1  # And of any other.


# The doubtful sentences are those that the network was least sure of during the first round.
FIRST = Round(4, 2e-4, False, {
    "oats": 0.2, "dmaste": 0.12, "daraz": 0.5, "phones": 0, "ours.doubtful": 0, "written.happy.en": 0,
    "written.grades.en": 0, "written.kinds.en": 0,
    "ours.pet-insurers": 0.85, "ours.dmaste": 0.7, "ours.daraz": 0.6, "ours.hindi-iitp": 0.5,
})  # fmt: skip
SECOND = Round(3, 1.3e-4, True, {
    "oats": 0.12, "dmaste": 0.08, "daraz": 0.4, "phones": 0.5, "aste": 0.6, "hindi-complaints": 0.7,
    "ours.pet-insurers": 0.5, "ours.dmaste": 0.4, "ours.daraz": 0.45, "ours.hindi-iitp": 0.4, "ours.amazon": 0.6,
    "ours.india-shops": 0.7, "ours.m-absa-phone": 0.8, "written.grades.en": 0, "written.kinds.en": 0,
})  # fmt: skip
# A short last round on rare kinds of wording, among enough of the rest that nothing is forgotten.
THIRD = Round(5, 6e-5, False, {
    "written.kinds.en": 1, "written.grades.en": 1, "written.hard.en": 0.15, "written.happy.en": 0.2,
    "ours.m-absa-phone": 0.1, "oats": 0.005, "dmaste": 0, "phones": 0,
}, rest=0.04)  # fmt: skip


def is_held_out(sentence: Sentence) -> bool:
    """One in thirty of the model-labelled real sentences. They choose the thresholds."""
    return sentence.source.startswith("ours") and zlib.crc32(" ".join(sentence.words).encode()) % 30 == 0


def pruned(sentences: list[Sentence], vocabulary: Vocabulary, lexis: Lexis) -> Network:
    """The network before any training."""
    torch.manual_seed(0)
    network = Network(torch.tensor(vocabulary.embeddings)).eval()
    typical = [piece for each in random.Random(0).sample(sentences, 2500) for piece in lexis.spell(each.words)[0][1:]]
    rows = torch.tensor(typical[: 1000 * 23]).view(1000, 23)
    network.prune(torch.cat([torch.full((1000, 1), lexis.start), rows], dim=1))
    return network


def train(network: Network, sentences: list[Sentence], lexis: Lexis, plan: Round) -> Iterator[float]:
    """Change the network in place, and yield each batch's loss."""
    draw = random.Random(0)
    sentences = [sentence for sentence in sentences if not is_held_out(sentence)]
    table = romanisations()
    spellings = table.loc[table.index.repeat(table["count"])].groupby("hindi")["roman"].agg(list).to_dict()
    epochs = [list(_varied(sentences, plan, spellings, draw)) for _ in range(plan.epochs)]
    steps = [batch for epoch in epochs for batch in batches(epoch, lexis, draw)]
    loss = Loss(sentences, lexis)

    heads = [
        weight
        for head in (network.signs, network.strengths, network.aspect, network.vector)
        for weight in head.parameters()
    ]
    body = [network.places, *network.norm.parameters(), *network.layers.parameters()]
    optimisers = [
        torch.optim.AdamW(
            [{"params": body}, {"params": heads, "lr": 5 * plan.rate}], plan.rate, weight_decay=0.05, fused=True
        ),
        torch.optim.SparseAdam([network.pieces.weight], 3 * plan.rate),
    ]
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 150, 1 - step / len(steps)))
        for optimiser in optimisers
    ]
    for batch in tqdm(steps, "Training", mininterval=30):
        network.train(plan.dropout)
        value = loss(network.say(word_states(network, lexis, batch)), batch)
        value.backward()
        torch.nn.utils.clip_grad_norm_(body + heads, 1.0)
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
        network.eval()
        yield value.item()


def batches(sentences: list[Sentence], lexis: Lexis, draw: random.Random) -> list[list[Sentence]]:
    """Sentences of about one length, so that little is padded."""
    sized = sorted((len(lexis.spell(sentence.words)[0]), draw.random(), at) for at, sentence in enumerate(sentences))
    found: list[list[Sentence]] = [[]]
    for size, _, at in sized:
        if size * (len(found[-1]) + 1) > BATCH_PIECES:
            found.append([])
        if size <= LONGEST:
            found[-1].append(sentences[at])
    draw.shuffle(found)
    return [batch for batch in found if batch]


def word_states(network: Network, lexis: Lexis, batch: list[Sentence]) -> Tensor:
    """The last layer's state at the first piece of every word, one sentence after another."""
    spelt = [lexis.spell(sentence.words) for sentence in batch]
    pieces = pad_sequence([torch.tensor(pieces) for pieces, _ in spelt], batch_first=True, padding_value=-1)
    states = network.encode(network.pieces(pieces.clamp(min=0)), (pieces < 0)[:, None, None] * -1e4)
    return states.flatten(0, 1)[[row * pieces.size(1) + at for row, (_, firsts) in enumerate(spelt) for at in firsts]]


def _varied(
    sentences: list[Sentence], plan: Round, spellings: dict[str, list[str]], draw: random.Random
) -> Iterator[Sentence]:
    """One epoch. Some sentences lose their stop, some Devanagari is romanised, and some short ones are run together."""
    waiting = None
    for sentence in draw.sample(sentences, len(sentences)):
        if draw.random() >= plan.shares.get(sentence.source, plan.rest):
            continue
        words = sentence.words
        if sum(word in spellings for word in words) > 0.75 * len(words) and draw.random() < 0.3:
            words = [draw.choice(spellings.get(word, [word])) for word in words]
        joinable = len(words) <= 9 and bool(sentence.opinions) and sentence.aspects is None and draw.random() < 0.25
        ends_in_stop = len(words) > max([1, *(opinion.end for opinion in sentence.opinions)]) and words[-1] in ".!।"
        if ends_in_stop and (joinable or draw.random() < 0.25):
            words = words[:-1]
        sentence = sentence._replace(words=words)
        if not joinable:
            yield sentence
        elif waiting is None:
            waiting = sentence
        else:
            first = waiting.words + draw.choice([[], [","], [","], ["-"]])
            moved = [
                each._replace(start=each.start + len(first), end=each.end + len(first)) for each in sentence.opinions
            ]
            yield waiting._replace(words=first + words, opinions=waiting.opinions + moved)
            waiting = None


class Loss:
    """Summed over a batch's words, and divided by a typical batch's opinions."""

    def __init__(self, sentences: list[Sentence], lexis: Lexis) -> None:
        counts = Counter(opinion.topic for sentence in sentences for opinion in sentence.opinions if opinion.topic)
        self.topics = {topic: at for at, topic in enumerate(sorted(counts))}
        self.meanings = torch.tensor(np.array([lexis.meaning([topic]) for topic in self.topics]))
        # Common topics get a head start here, so that the vectors need not lean towards them.
        self.common = torch.tensor([counts[topic] for topic in self.topics]).log() / 2
        domains = yaml.safe_load((LABELS / "domains.yaml").read_bytes())
        self.domains = {
            domain: {
                name: torch.tensor(np.array([lexis.meaning([word]) for word in words])) for name, words in held.items()
            }
            for domain, held in domains.items()
        }

    def __call__(self, said: Said, batch: list[Sentence]) -> Tensor:
        log_p = said.signs.log_softmax(1)
        likely = log_p.detach().numpy()
        target, weight = np.zeros(len(log_p), int), np.ones(len(log_p), np.float32)
        aspect, aspect_weight = np.zeros((2, len(log_p)), np.float32)
        total, placed, origin = torch.zeros(()), [], 0
        for sentence in batch:
            own = slice(origin, origin + len(sentence.words))
            weight[own] = 0 if sentence.verdict else SILENCE.get(sentence.source, 1)
            for opinion in sentence.opinions:  # Of the words in a span, the likeliest is taken to carry the opinion.
                span, column = slice(origin + opinion.start, origin + opinion.end), SIGN_COLUMN[opinion.sign]
                at = span.start + int(likely[span, column].argmax())
                target[at], weight[at] = column, 0.6 if sentence.source in SILENCE else 1
                placed.append((at, opinion))
            if sentence.aspects is not None:
                aspect_weight[own] = 0.5
                aspect[[origin + at for at in sentence.aspects if at < len(sentence.words)]] = 1
            if sentence.verdict:
                total = total + self._verdict(log_p[own], *sentence.verdict) / 2
            origin = own.stop
        total = total - log_p[np.arange(len(log_p)), target] @ torch.tensor(weight)
        total = total + surprise(said.aspect[:, 0], torch.tensor(aspect), torch.tensor(aspect_weight), reduction="sum")

        if graded := [(at, SIGN_COLUMN[each.sign] - 1, STRENGTHS[each.grade]) for at, each in placed if each.grade]:
            rows, columns, strengths = map(list, zip(*graded, strict=True))
            total = total + surprise(said.strengths[rows, columns], torch.tensor(strengths), reduction="sum")
        if named := [(at, self.topics[each.topic]) for at, each in placed if each.topic]:
            rows, topics = map(list, zip(*named, strict=True))
            nearness = said.vector[rows] @ self.meanings.T
            total = total + 0.2 * cross_entropy(
                nearness / TEMPERATURE + self.common, torch.tensor(topics), reduction="sum"
            )
            total = total + 0.4 * (1 - nearness[range(len(rows)), topics]).sum()
        for domain, dimensions in self.domains.items():
            if filed := [(at, each.dimensions) for at, each in placed if each.domain == domain and each.dimensions]:
                vectors = said.vector[[at for at, _ in filed]]
                scores = torch.stack(
                    [(vectors @ words.T / TEMPERATURE).logsumexp(1) for words in dimensions.values()], 1
                )
                right = torch.tensor([[name in names for name in dimensions] for _, names in filed])
                total = total - 0.5 * scores.log_softmax(1).masked_fill(~right, -1e4).logsumexp(1).sum()
        return total / 60

    @staticmethod
    def _verdict(log_p: Tensor, holds: int, lacks: int) -> Tensor:
        nowhere = (1 - 0.999 * log_p[:, SIGN_COLUMN[holds or lacks]].exp()).log().sum()
        return -(1.001 - nowhere.exp()).log() if holds else -nowhere
