"""Fine-tune a tagger on labelled sentences: each word's sign and strength, the things judged, and the topics."""

import random
import zlib
from collections.abc import Iterator
from typing import NamedTuple

import torch
from labelled import Sentence
from loss import Loss
from network import LONGEST, Network
from tagger import Speller, Tagger
from themed import Themes
from tqdm import tqdm
from vocabulary import Vocabulary, romanisations

from commtrust.ratings.lexis import Lexis

BATCH_PIECES = 800
TYPICAL_LENGTHS = (2, 3, 5, 8, 12, 17, 24, 32, 45)  # In pieces.


class Round(NamedTuple):
    epochs: int
    rate: float
    dropout: bool
    shares: dict[str, float]  # How often an epoch holds a sentence of each source.
    rest: float = 1  # And of any other.


TEACHER = Round(2, 6e-5, False, {
    "oats": 0.08, "dmaste": 0.05, "aste": 0.5, "phones": 0.25, "daraz": 0, "ours.daraz": 0.4,
    "ours.pet-insurers": 0.6, "ours.dmaste": 0.5, "ours.amazon": 0.55, "ours.doubtful": 0.7, "written.hotel.en": 0.7,
})  # fmt: skip
FIRST = Round(3, 2.5e-4, False, {
    "oats": 0.12, "dmaste": 0.02, "daraz": 0.5, "phones": 0.2, "aste": 0.8,
    "ours.pet-insurers": 0.7, "ours.dmaste": 0.7, "ours.amazon": 0.7, "ours.daraz": 0.7,
})  # fmt: skip
SECOND = Round(2, 1.2e-4, True, {
    "taught": 0.35, "oats": 0.12, "dmaste": 0.02, "daraz": 0.4, "phones": 0.5, "aste": 0.7, "hindi-complaints": 0.7,
    "ours.pet-insurers": 0.5, "ours.dmaste": 0.5, "ours.daraz": 0.5, "ours.amazon": 0.6, "ours.doubtful": 0.7,
})  # fmt: skip
# A short last round on rare kinds of wording, among enough of the rest that nothing is forgotten.
THIRD = Round(5, 6e-5, False, {
    "written.kinds.en": 1, "written.grades.en": 1, "written.hard.en": 0.15, "written.happy.en": 0.2,
    "taught": 0.015, "ours.m-absa-phone": 0.1, "oats": 0.005, "dmaste": 0, "phones": 0,
}, rest=0.04)  # fmt: skip
# Themes, and more rare kinds. The network teaches itself the rest, so that its strengths stay as the stars left them.
THEMES = Round(6, 1.3e-4, True, {
    "themed": 1, "names": 0.8, "rivals": 0.5, "written.contrasts.en": 1, "written.kinds.en": 1, "written.grades.en": 1,
    "written.hard.en": 0.4, "written.happy.en": 0.6, "written.marketplace.en": 0.4, "ours.ebay-sellers": 0.5,
    "ours.ebay-mixers": 0.5, "ours.m-absa-phone": 0.4, "aste": 0.5, "taught": 0.2, "oats": 0.02, "dmaste": 0,
    "phones": 0.1,
}, rest=0.15)  # fmt: skip
SETTLING = Round(4, 9e-5, False, THEMES.shares | {
    "written.marketplace.hi": 0.3, "ours.hindi-complaints": 0.3, "aste": 0.9, "phones": 0.3, "names": 0.6,
    "taught": 0.15,
}, THEMES.rest)  # fmt: skip


def is_held_out(sentence: Sentence) -> bool:
    """One in thirty of the model-labelled real sentences. They choose the thresholds."""
    return sentence.source.startswith("ours") and zlib.crc32(" ".join(sentence.words).encode()) % 30 == 0


def pruned(sentences: list[Sentence], vocabulary: Vocabulary, lexis: Lexis) -> Network:
    """The network before any training."""
    torch.manual_seed(0)
    network = Network(torch.tensor(vocabulary.embeddings), lexis.spell).eval()
    typical = [piece for each in random.Random(0).sample(sentences, 2500) for piece in lexis.spell(each.words)[0][1:]]
    rows = torch.tensor(typical[: 1000 * 23]).view(1000, 23)
    network.prune(torch.cat([torch.full((1000, 1), lexis.start), rows], dim=1))
    return network


def train(network: Tagger, sentences: list[Sentence], lexis: Lexis, plan: Round, themes: Themes | None = None) -> None:
    """Change the network in place. `lexis` gives the meanings of the labels' topics."""
    draw = random.Random(0)
    sentences = [sentence for sentence in sentences if not is_held_out(sentence)]
    table = romanisations()
    spellings = table.loc[table.index.repeat(table["count"])].groupby("hindi")["roman"].agg(list).to_dict()
    epochs = [list(_varied(sentences, plan, spellings, draw)) for _ in range(plan.epochs)]
    steps = [batch for epoch in epochs for batch in batches(epoch, network.spell, draw)]
    loss = Loss(sentences, lexis, themes)

    heads = list(network.heads.parameters())
    learning = {name: weight for name, weight in network.named_parameters() if weight.requires_grad}
    body = [weight for name, weight in learning.items() if not name.startswith(("heads", "pieces"))]
    groups: list[dict] = [{"params": body}, {"params": heads, "lr": 5 * plan.rate}]
    optimisers: list[torch.optim.Optimizer] = [torch.optim.AdamW(groups, plan.rate, weight_decay=0.05, fused=True)]
    if "pieces.weight" in learning:
        optimisers.append(torch.optim.SparseAdam([learning["pieces.weight"]], 3 * plan.rate))
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 150, 1 - step / len(steps)))
        for optimiser in optimisers
    ]
    network.train(plan.dropout)
    for batch in tqdm(steps, "Training", mininterval=30):
        loss(network.read([sentence.words for sentence in batch]), batch).backward()
        torch.nn.utils.clip_grad_norm_(body + heads, 1.0)
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
    network.eval()


def batches(sentences: list[Sentence], spell: Speller, draw: random.Random) -> list[list[Sentence]]:
    """Sentences of about one length, so that little is padded."""
    sized = sorted((len(spell(sentence.words)[0]), draw.random(), at) for at, sentence in enumerate(sentences))
    found: list[list[Sentence]] = [[]]
    for size, _, at in sized:
        if size * (len(found[-1]) + 1) > BATCH_PIECES:
            found.append([])
        if size <= LONGEST:
            found[-1].append(sentences[at])
    draw.shuffle(found)
    return [batch for batch in found if batch]


def typical(sentences: list[Sentence], lexis: Lexis) -> list[torch.Tensor]:
    """Batches of sentences, from very short to long."""
    spelt = [lexis.spell(sentence.words)[0] for sentence in random.Random(0).sample(sentences, 20_000)]
    return [torch.tensor([pieces for pieces in spelt if len(pieces) == size][:60]) for size in TYPICAL_LENGTHS]


def _varied(
    sentences: list[Sentence], plan: Round, spellings: dict[str, list[str]], draw: random.Random
) -> Iterator[Sentence]:
    """One epoch. Some sentences lose their stop, some Devanagari is romanised, and some short ones are run together."""
    waiting = None
    for sentence in draw.sample(sentences, len(sentences)):
        if draw.random() >= plan.shares.get(sentence.source, plan.rest):
            continue
        if sentence.taught is not None:
            yield sentence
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
