"""What the theme vectors learn: the themes of our labels, and the gist of the words around an opinion."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import torch
import vocabulary
import yaml
from labelled import LABELS, Opinion, Sentence
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize
from tagger import BFLOAT16, THEME_SIZE, Said
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as surprise
from torch.nn.functional import cross_entropy
from transformers import AutoModel, AutoTokenizer

VERDICTS = {"bad-overall", "would-not-return", "good-overall", "would-return"}
FADING = 7  # Words, over which a neighbour's part in a gist falls to about a third.
TEMPERATURE = 0.1


class Themes:
    """Each theme has a place between its description and its examples, so that two names for one theme lie together."""

    def __init__(self, sentences: list[Sentence]) -> None:
        opinions = [opinion for sentence in sentences for opinion in sentence.opinions]
        members = defaultdict(list)
        for opinion in opinions:
            if opinion.theme:
                members[opinion.theme].append(opinion.gist)
        described = yaml.safe_load((LABELS / "themes.yaml").read_bytes())
        places = [f"{theme.replace('-', ' ')}. {described.get(theme, '')}" for theme in members]
        places = vocabulary.centred(vocabulary.encode(vocabulary.ENGLISH, places))
        gists = np.array([opinion.gist for opinion in opinions if opinion.gist is not None])
        self.axes = PCA(THEME_SIZE, random_state=0).fit(gists)
        for place, own in zip(places, members.values(), strict=True):
            if held := [gist for gist in own if gist is not None]:
                place += normalize([np.mean(held, axis=0) - self.axes.mean_])[0] * len(held) / (len(held) + 5)

        counts = np.array([len(own) for own in members.values()])
        spread = PCA(THEME_SIZE, whiten=True, random_state=0).fit(
            places.repeat(np.log2(counts + 1).astype(int), axis=0)
        )
        self.places = torch.tensor(normalize(spread.transform(places)), dtype=torch.float32)
        self.numbers = {theme: at for at, theme in enumerate(members)}
        self.common = torch.tensor(counts).log() / 2

    def loss(self, said: Said, placed: list[tuple[int, Opinion]]) -> Tensor:
        total = torch.zeros(())
        if themed := [(at, opinion.theme) for at, opinion in placed if opinion.theme]:
            rows, numbers = [at for at, _ in themed], torch.tensor([self.numbers[theme] for _, theme in themed])
            nearness = said.theme[rows] @ self.places.T
            total = total + 0.3 * cross_entropy(nearness / TEMPERATURE + self.common, numbers, reduction="sum")
            total = total + 1.5 * (1 - nearness[range(len(rows)), numbers]).sum()
            is_verdict = torch.tensor([float(theme in VERDICTS) for _, theme in themed])
            total = total + 0.5 * surprise(said.verdict[rows, 0], is_verdict, reduction="sum")
        if known := [(at, opinion.gist) for at, opinion in placed if opinion.gist is not None]:
            gists = (np.array([gist for _, gist in known]) - self.axes.mean_) @ self.axes.components_.T
            aim = torch.tensor(normalize(gists), dtype=torch.float32)
            total = total + 1.5 * (1 - (said.gist[[at for at, _ in known]] * aim).sum(1)).sum()
        return total


@torch.inference_mode()
def with_gists(batches: list[list[Sentence]]) -> Iterator[Sentence]:
    """Give each opinion a mean of MiniLM's states in which the nearest words count most."""
    tokenizer, model = AutoTokenizer.from_pretrained(vocabulary.ENGLISH), AutoModel.from_pretrained(vocabulary.ENGLISH)
    model.to(torch.bfloat16 if BFLOAT16 else torch.float32)
    for batch in batches:
        coded = tokenizer([each.words for each in batch], is_split_into_words=True, padding=True, return_tensors="pt")
        states = model(**coded).last_hidden_state.float().numpy()
        for row, sentence in enumerate(batch):
            word = np.array([np.inf if at is None else at for at in coded.word_ids(row)])
            gists = normalize([np.exp(-abs(word - each.start) / FADING) @ states[row] for each in sentence.opinions])
            opinions = [each._replace(gist=gist) for each, gist in zip(sentence.opinions, gists, strict=True)]
            yield sentence._replace(opinions=opinions)
