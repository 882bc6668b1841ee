"""How wrong a tagger is about a batch: by our labels, by people's, and by what the teacher said."""

from collections import Counter

import numpy as np
import torch
import yaml
from labelled import LABELS, Opinion, Sentence
from tagger import Said
from themed import Themes
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as surprise
from torch.nn.functional import cross_entropy

from commtrust.dimensions.matching import TEMPERATURE
from commtrust.ratings.lexis import Lexis

STRENGTHS = {1: 0.15, 2: 0.5, 3: 0.85}  # By grade.
# People's data sets leave many opinions unmarked, so an unmarked word there says less.
SILENCE = {"aste": 0.5, "oats": 0.3, "dmaste": 0.15, "phones": 0.1}
SIGN_COLUMN = {1: 1, -1: 2}


def strength(opinion: Opinion) -> float:
    return opinion.strength or STRENGTHS.get(opinion.grade, 0)


class Loss:
    """Summed over a batch's words, and divided by a typical batch's opinions."""

    def __init__(self, sentences: list[Sentence], lexis: Lexis, themes: Themes | None = None) -> None:
        self.themes = themes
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
            weight[own] = 0 if sentence.verdict or sentence.taught is not None else SILENCE.get(sentence.source, 1)
            for opinion in sentence.opinions:  # Of the words in a span, the likeliest is taken to carry the opinion.
                span, column = slice(origin + opinion.start, origin + opinion.end), SIGN_COLUMN[opinion.sign]
                at = span.start + int(likely[span, column].argmax())
                target[at], weight[at] = column, 0.6 if sentence.source in SILENCE else 1
                placed.append((at, opinion))
            if sentence.aspects is not None:
                aspect_weight[own] = 0.5
                aspect[[origin + at for at in sentence.aspects if at < len(sentence.words)]] = 1
            if sentence.is_name is not None:
                fit = said.name[own]
                total = total + 1.5 * surprise(fit, torch.full_like(fit, sentence.is_name))
            if sentence.verdict:
                total = total + self._verdict(log_p[own], *sentence.verdict) / 2
            origin = own.stop
        total = total - log_p[np.arange(len(log_p)), target] @ torch.tensor(weight)
        total = total + surprise(said.aspect[:, 0], torch.tensor(aspect), torch.tensor(aspect_weight), reduction="sum")

        if graded := [(at, SIGN_COLUMN[each.sign] - 1, strength(each)) for at, each in placed if strength(each)]:
            rows, columns, strengths = map(list, zip(*graded, strict=True))
            total = total + surprise(said.strengths[rows, columns], torch.tensor(strengths), reduction="sum")
        if self.themes:
            total = total + self.themes.loss(said, placed)
        if named := [(at, self.topics[each.topic]) for at, each in placed if each.topic]:
            rows, topics = map(list, zip(*named, strict=True))
            nearness = said.vector[rows] @ self.meanings.T
            total = total + 0.2 * cross_entropy(
                nearness / TEMPERATURE + self.common, torch.tensor(topics), reduction="sum"
            )
            total = total + 0.4 * (1 - nearness[range(len(rows)), topics]).sum()
        for domain, dimensions in self.domains.items():
            if filed := [(at, each.dimensions) for at, each in placed if each.domain == domain and each.dimensions]:
                log_q = self._dimensions(said.vector[[at for at, _ in filed]], domain)
                right = torch.tensor([[name in names for name in dimensions] for _, names in filed])
                total = total - 0.5 * log_q.masked_fill(~right, -1e4).logsumexp(1).sum()
        if taught := [sentence.taught for sentence in batch if sentence.taught is not None]:
            is_taught = torch.tensor([sentence.taught is not None for sentence in batch for _ in sentence.words])
            teachers = torch.tensor(np.concatenate(taught)).float().split([part.size(1) for part in said], dim=1)
            stars = torch.tensor([sentence.stars for sentence in batch for _ in sentence.words]).float()[is_taught]
            total = total + self._imitation(Said(*(part[is_taught] for part in said)), Said(*teachers), stars)
        return total / 60

    def _imitation(self, said: Said, teacher: Said, stars: Tensor) -> Tensor:
        """The teacher's probabilities stand for labels, so its doubts are learned too."""
        p = teacher.signs.softmax(1)
        log_q, aim = (self._dimensions(each.vector, "marketplace") for each in (said, teacher))
        subject = 1.5 * (1 - (said.vector * teacher.vector).sum(1)) - 0.5 * (aim.exp() * log_q).sum(1)
        tone = surprise(said.stars[:, 0], (stars.nan_to_num(3) - 1) / 4, ~stars.isnan(), reduction="none")
        return (
            cross_entropy(said.signs, p, reduction="sum")
            + surprise(said.strengths, teacher.strengths.sigmoid(), p[:, 1:], reduction="sum")
            + 0.1 * surprise(said.aspect, teacher.aspect.sigmoid(), reduction="sum")
            + (1 - p[:, 0]) @ (subject + 0.7 * tone)
        )

    def _dimensions(self, vectors: Tensor, domain: str) -> Tensor:
        """The log probability of each of the domain's dimensions."""
        scores = [(vectors @ words.T / TEMPERATURE).logsumexp(1) for words in self.domains[domain].values()]
        return torch.stack(scores, dim=1).log_softmax(1)

    @staticmethod
    def _verdict(log_p: Tensor, holds: int, lacks: int) -> Tensor:
        nowhere = (1 - 0.999 * log_p[:, SIGN_COLUMN[holds or lacks]].exp()).log().sum()
        return -(1.001 - nowhere.exp()).log() if holds else -nowhere
