"""Train the bundled Stanza tagger and parser: python tools/parser/train_parser.py en|hi [--out FOLDER]

A treebank teaches little about reviews, and a model small enough to be quick learns little from a treebank. So:

1. a teacher, which reads a frozen transformer's vectors, learns from the treebank and from generated feedback;
2. it parses real reviews;
3. the bundled models, which have only a table of word vectors, learn from all three.

Stanza's files are saved, and then exported to ONNX. Needs the `learn` extra.
"""

import argparse
import logging
import random
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence, Sized
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import torch
from export_parser import TRAINED, export_for_use
from feedback_trees import Grammar, Tree, Word
from stanza.models import parser as stanza_parser
from stanza.models import tagger as stanza_tagger
from stanza.models.common.data import sort_all
from stanza.models.common.pretrain import Pretrain, PretrainedWordVocab
from stanza.models.common.vocab import ROOT_ID, VOCAB_PREFIX, CharVocab
from stanza.models.depparse.trainer import GraphTrainer
from stanza.models.pos.data import DataBatch
from stanza.models.pos.trainer import Trainer as TagTrainer
from stanza.models.pos.vocab import FeatureVocab, MultiVocab, WordVocab
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence, pad_sequence
from treebanks import REVIEWS, conform, read_treebank, review_sentences, run_together

log = logging.getLogger("train_parser")
Trainers = tuple[TagTrainer, GraphTrainer]


@dataclass(frozen=True)
class Recipe:
    treebank: str
    transformer: str
    layers: int  # syntax is clearest about two thirds of the way up
    generated: int  # sentences, for the bundled models; the teacher sees a quarter of them
    vectors: int
    teacher_epochs: tuple[int, int]  # tagger, parser
    first_epochs: tuple[int, int] | None  # before the reviews join in: such epochs are shorter
    epochs: tuple[int, int]


RECIPES = {
    "en": Recipe(
        treebank="ud-english-ewt/train.conllu",
        transformer="distilbert/distilbert-base-uncased",
        layers=4,
        generated=14_000,
        vectors=26_000,
        teacher_epochs=(3, 9),
        first_epochs=(3, 10),
        epochs=(2, 4),
    ),
    "hi": Recipe(
        treebank="ud-hindi-pud/test.conllu",
        transformer="FacebookAI/xlm-roberta-base",
        layers=8,
        generated=6_000,
        vectors=14_000,
        teacher_epochs=(8, 20),
        first_epochs=None,
        epochs=(8, 18),
    ),
}
VECTOR_SIZE = 64
BATCH_WORDS = 500
SHARED = "--word_emb_dim 32 --dropout 0.2 --word_dropout 0.05 --optim adam --beta2 0.95 --cpu"
TAGGER = (
    "--hidden_dim 96 --num_layers 1 --char_emb_dim 24 --char_hidden_dim 64 --deep_biaff_hidden_dim 96 "
    "--share_hid --lr 0.005"
)
PARSER = (
    "--hidden_dim 128 --num_layers 2 --deep_biaff_hidden_dim 64 --tag_emb_dim 32 --no_char --no_xpos --no_ufeats "
    "--no_linearization --no_distance --no_second_optim --no_plateau --weight_decay 0 --lr 0.004"
)


class Transformer:
    def __init__(self, recipe: Recipe) -> None:
        from transformers import AutoModel, AutoTokenizer

        self.tokenizer = AutoTokenizer.from_pretrained(recipe.transformer)
        self.model = AutoModel.from_pretrained(
            recipe.transformer, num_hidden_layers=recipe.layers, dtype=torch.bfloat16
        )

    @torch.no_grad()
    def in_context(self, trees: list[Tree]) -> Tensor:
        """A vector for every word of every tree, in order, after the rows that Stanza reserves."""
        texts = [[word.text for word in tree] for tree in trees]
        pieces = self.tokenizer(texts, is_split_into_words=True, truncation=True)
        vectors: dict[int, Tensor] = {}
        for numbers in by_length(pieces.input_ids):
            ids = torch.tensor([pieces.input_ids[number] for number in numbers])
            layers = torch.stack(self.model(ids, output_hidden_states=True).hidden_states[-3:]).float().mean(0)
            for number, states in zip(numbers, layers, strict=True):
                owners = torch.tensor([-1 if at is None else at for at in pieces.word_ids(number)])
                shares = (owners == torch.arange(len(trees[number]))[:, None]).float()
                vectors[number] = nn.functional.normalize(shares, p=1) @ states
        reserved = torch.zeros(len(VOCAB_PREFIX), self.model.config.hidden_size)
        table = torch.cat([reserved, *(vectors[number] for number in range(len(trees)))])
        return table.sub_(table.mean(0)).div_(table.std(0))

    def word_vectors(self, trees: list[Tree], size: int) -> Pretrain:
        """The commonest words, then the transformer's own whole words, each read alone and cut down by PCA."""
        counts = Counter(word.text for tree in trees for word in tree)
        letters = {letter for word, _ in counts.most_common(200) if not word.isdigit() for letter in word}
        script = {letter for letter in letters if not letter.isascii()} if self.is_multilingual else letters
        pieces = sorted(self.tokenizer.vocab, key=self.tokenizer.vocab.get)
        whole = [piece[1:] for piece in pieces if piece[0] == "▁"] if self.is_multilingual else pieces
        spare = [word for word in whole if len(word) > 2 and word[0].isalpha() and word[0] in script]
        # Words seen once stay out unless the transformer has them, so that the models also meet unknown words.
        words = list(dict.fromkeys([*(word for word, count in counts.most_common() if count > 1), *spare]))[:size]
        table = self.in_context([[Word(word, "X", 0, "root")] for word in words])
        axes = torch.linalg.svd(table[:5000], full_matrices=False).Vh[:VECTOR_SIZE]
        table = table @ axes.T
        table[: len(VOCAB_PREFIX)] = 0
        return Pretrain(vocab=PretrainedWordVocab(words, lower=True), emb=(table / table.std(0)).half().float())

    @property
    def is_multilingual(self) -> bool:
        return self.model.config.model_type == "xlm-roberta"


def by_length(trees: Sequence[Sized]) -> list[list[int]]:
    """Batches of trees' numbers. The trees of a batch are equally long, so nothing is padded."""
    groups = defaultdict(list)
    for number in random.sample(range(len(trees)), len(trees)):
        groups[len(trees[number])].append(number)
    batches = []
    for length, numbers in groups.items():
        count = max(1, round(len(numbers) * length / BATCH_WORDS))
        batches += [numbers[first::count] for first in range(count)]
    return batches


class EvenLSTM(nn.Module):
    """Stands in for an LSTM during training: given equally long sentences unpacked, torch is several times quicker."""

    def __init__(self, lstm: nn.LSTM) -> None:
        super().__init__()
        self.lstm = lstm

    def forward(self, packed: PackedSequence, state: tuple[Tensor, Tensor]) -> tuple[PackedSequence, Any]:
        steps = packed.data.unflatten(0, (len(packed.batch_sizes), -1))
        output, state = self.lstm(steps.transpose(0, 1), state)
        return PackedSequence(output.transpose(0, 1).flatten(0, 1), packed.batch_sizes), state


def vocabulary(trees: list[Tree], language: str, cutoff: int) -> MultiVocab:
    rows = [[(word.text, word.tag, word.relation, "_") for word in tree] for tree in trees]
    words = WordVocab(rows, language, cutoff=cutoff, lower=True)
    return MultiVocab(
        {
            "char": CharVocab(rows, language),
            "word": words,
            "lemma": words,
            "upos": WordVocab(rows, language, idx=1),
            "deprel": WordVocab(rows, language, idx=2),
            "xpos": WordVocab(rows, language, idx=3, ignore=["_"]),
            "feats": FeatureVocab(rows[:1], language, idx=3),
        }
    )


class Batches:
    """Trees as the batches that Stanza's trainers take. With no `pretrain`, each word has a vector of its own."""

    def __init__(self, trees: list[Tree], vocab: MultiVocab, pretrain: Pretrain | None, first: int = 0) -> None:
        self.trees, self.vocab = trees, vocab
        self.letters = {text: torch.tensor(vocab["char"].map(text)) for text in {w.text for t in trees for w in t}}
        self.ids = []
        row = len(VOCAB_PREFIX) + first
        for tree in trees:
            texts, tags, heads, relations = zip(*tree, strict=True)
            vectors = pretrain.vocab.map(texts) if pretrain else list(range(row, row + len(tree)))
            columns = vocab["word"].map(texts), vectors, vocab["upos"].map(tags), heads, vocab["deprel"].map(relations)
            self.ids.append(torch.tensor(columns))
            row += len(tree)

    def for_tagger(self, numbers: list[int]) -> DataBatch:
        words, vectors, tags, _, _ = torch.stack([self.ids[number] for number in numbers], 1)
        letters = [self.letters[word.text] for number in numbers for word in self.trees[number]]
        (letters,), order = sort_all([letters], [len(word) for word in letters])
        blank = torch.full_like(tags, self.vocab["xpos"].unit2id("_"))
        return DataBatch(
            words, words == 0, pad_sequence(letters, True), None, [tags, blank, blank[..., None]], vectors,
            range(len(words)), order, [words.size(1)] * len(words), [len(word) for word in letters], None, numbers,
        )  # fmt: skip

    def for_parser(self, numbers: list[int]) -> tuple:
        ids = torch.stack([self.ids[number] for number in numbers], 1)
        words, vectors, tags = nn.functional.pad(ids[:3], (1, 0), value=ROOT_ID)
        lengths = [words.size(1)] * len(words)
        letters = words.flatten()  # only counted, to average the loss
        inputs = words, words == 0, letters, None, tags, None, None, vectors, words, ids[3], ids[4]
        return *inputs, range(len(words)), None, lengths, None, None


def fit(trainer: Any, batch: Callable[[list[int]], Any], trees: list[Tree], epochs: int) -> None:
    """Stanza's updates, with a learning rate that warms up and then falls to nothing."""
    layers = [layer for name, layer in trainer.model.named_modules() if "lstm.lstm." in name and name[-1].isdigit()]
    for layer in layers:
        layer.lstm = EvenLSTM(layer.lstm)
    (optimizer,) = (trainer.optimizers if isinstance(trainer, TagTrainer) else trainer.optimizer).values()
    steps = epochs * len(by_length(trees))
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: min((step + 1) / 50, 1 - step / steps))
    for epoch in range(epochs):
        batches = by_length(trees)
        random.shuffle(batches)
        losses = []
        for numbers in batches:
            loss = trainer.update(batch(numbers))
            losses.append(loss[0] if isinstance(loss, tuple) else loss)
            schedule.step()
        log.info("epoch %d of %d: loss %.3f, %d s", epoch + 1, epochs, sum(losses) / len(losses), time.process_time())
    for layer in layers:
        layer.lstm = layer.lstm.lstm


@torch.no_grad()
def predict(trainer: Any, batches: Batches) -> list[Tree]:
    """The trees with a tagger's tags, or with a parser's heads and relations."""
    trees = list(batches.trees)
    tagging = isinstance(trainer, TagTrainer)
    for numbers in by_length(trees):
        guesses = trainer.predict(batches.for_tagger(numbers) if tagging else batches.for_parser(numbers))
        for number, guess in zip(numbers, guesses, strict=True):
            trees[number] = [
                word._replace(tag=new[0]) if tagging else word._replace(head=int(new[0]), relation=new[1])
                for word, new in zip(trees[number], guess, strict=True)
            ]
    return trees


def untrained(trees: list[Tree], language: str, vectors: Any, teacher: bool) -> Trainers:
    vocab = vocabulary(trees, language, cutoff=100 if teacher else 5)
    flags = f"{SHARED} --lang {language} --shorthand {language}_feedback --transformed_dim {192 if teacher else 64}"
    tagger_args = stanza_tagger.parse_args(f"{flags} {TAGGER} {'--no_char' if teacher else ''}".split())
    parser_args = stanza_parser.parse_args(f"{flags} {PARSER}".split())
    return TagTrainer(tagger_args, vocab, vectors), GraphTrainer(parser_args, vocab, vectors)


def train(trainers: Trainers, trees: list[Tree], vectors: Pretrain | None, epochs: tuple[int, int]) -> None:
    """The parser learns from the tagger's tags, mistakes included, since those are what it will be given."""
    tagger, parser = trainers
    batches = Batches(trees, tagger.vocab, vectors)
    fit(tagger, batches.for_tagger, trees, epochs[0])
    fit(parser, Batches(predict(tagger, batches), tagger.vocab, vectors).for_parser, trees, epochs[1])


def teach(transformer: Transformer, known: list[Tree], reviews: list[Tree], language: str) -> list[Tree]:
    """The reviews, as parsed by a teacher trained on the known trees."""
    vectors = SimpleNamespace(emb=transformer.in_context(known + reviews))
    log.info("the transformer has read %d words, %d s", len(vectors.emb), time.process_time())
    teachers = untrained(known, language, vectors, teacher=True)
    train(teachers, known, None, RECIPES[language].teacher_epochs)
    for trainer in teachers:
        reviews = predict(trainer, Batches(reviews, trainer.vocab, None, first=sum(map(len, known))))
    return reviews


def save(trainers: Trainers, vectors: Pretrain, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    for name, trainer in zip(("tagger", "parser"), trainers, strict=True):
        trainer.model.half()  # half the size on disk; loading widens the weights again
        trainer.save(str(out / f"{name}.pt"))
    vectors.save(str(out / "vectors.pt"))
    (out / "resources.json").write_text("{}\n", encoding="utf-8")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    options.add_argument("language", choices=RECIPES)
    options.add_argument("--out", type=Path, help="default: replace the bundled models")
    options.add_argument("--seed", type=int, default=0)
    args = options.parse_args()
    language, recipe = args.language, RECIPES[args.language]
    logging.basicConfig(format="%(message)s")
    log.setLevel(logging.INFO)
    random.seed(args.seed)
    torch.manual_seed(args.seed)
    torch.set_flush_denormal(True)

    grammar = Grammar(language, args.seed)
    generated = [conform(grammar.tree(), language) for _ in range(recipe.generated)]
    treebank = [conform(tree, language) for tree in read_treebank(recipe.treebank) if len(tree) <= 60]
    transformer = Transformer(recipe)
    reviews = review_sentences(REVIEWS[language], language)
    known = treebank + generated
    vectors = transformer.word_vectors(known + reviews, recipe.vectors)
    trainers = untrained(known + reviews, language, vectors, teacher=False)
    if recipe.first_epochs:
        train(trainers, known, vectors, recipe.first_epochs)
    reviews = teach(transformer, treebank + generated[: len(generated) // 4], reviews, language)
    reviews = [conform(tree, language) for tree in reviews]
    train(trainers, known + reviews + run_together(reviews, len(reviews) // 8), vectors, recipe.epochs)
    save(trainers, vectors, args.out or TRAINED / language)
    export_for_use(language, args.out)


if __name__ == "__main__":
    main()
