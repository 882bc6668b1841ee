"""Rebuild the rating model from public sources, on a CPU: python tools/ratings/rebuild.py

It needs the `learn` extra, and downloads RoBERTa, two MiniLM models and the public data.
"""

import random

import export
import labelled
import teacher
import torch
import training
import unlabelled
import vocabulary
import warmth
from network import Network

from commtrust.ratings import model
from commtrust.ratings.lexis import Lexis

TYPICAL_LENGTHS = (2, 3, 5, 8, 12, 17, 24, 32, 45)  # In pieces.


def typical(sentences: list[labelled.Sentence], lexis: Lexis) -> list[torch.Tensor]:
    """Batches of sentences, from very short to long."""
    spelt = [lexis.spell(sentence.words)[0] for sentence in random.Random(0).sample(sentences, 20_000)]
    return [torch.tensor([pieces for pieces in spelt if len(pieces) == size][:60]) for size in TYPICAL_LENGTHS]


def main() -> None:
    words = vocabulary.build(text.comment for text in labelled.written())
    lexis = Lexis(words.words, len(words.embeddings), words.meanings)
    sentences = labelled.sentences()
    large = teacher.Teacher()
    training.train(large, [sentence for sentence in sentences if sentence.language == "en"], lexis, training.TEACHER)
    taught = list(teacher.label(large, unlabelled.sentences(sentences)))

    network = training.pruned(sentences, words, lexis)
    for plan in (training.FIRST, training.SECOND, training.THIRD):
        training.train(network, sentences + taught, lexis, plan)
    finish(network, words, sentences, lexis)


def finish(network: Network, words: vocabulary.Vocabulary, sentences: list[labelled.Sentence], lexis: Lexis) -> None:
    """Write the weights, fit the strengths to stars through the network as written, and write them again."""
    batches = typical(sentences, lexis)
    export.write(network, words, batches, model.FOLDER)

    reader, reviews = warmth.Reader(model.FOLDER), warmth.starred_reviews()
    found, graded = reader.reviews(reviews["comment"]), reader.graded(sentences)
    strengths = network.heads.strengths
    start = torch.cat([strengths.weight.T, strengths.bias[None]]).detach()
    print("Hotels, cross-validated:", warmth.cross_validate(start, found, reviews, graded))
    head = warmth.fit(start, found, reviews, graded)
    strengths.weight.data, strengths.bias.data = head[:-1].T.contiguous(), head[-1]
    export.write(network, words, batches, model.FOLDER)


if __name__ == "__main__":
    main()
