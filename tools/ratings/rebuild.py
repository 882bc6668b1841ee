"""Rebuild the rating model from public sources, on a CPU: python tools/ratings/rebuild.py

It needs the `learn` extra, and downloads the two MiniLM models and the public data.
"""

import random

import export
import labelled
import torch
import training
import vocabulary
import warmth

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
    network = training.pruned(sentences, words, lexis)
    for plan in (training.FIRST, training.SECOND, training.THIRD):
        losses = list(training.train(network, sentences, lexis, plan))
        print(f"The last hundred batches' mean loss is {sum(losses[-100:]) / 100:.3f}.")
    batches = typical(sentences, lexis)
    export.write(network, words, batches, model.FOLDER)

    reader, reviews = warmth.Reader(model.FOLDER), warmth.starred_reviews()
    found, graded = reader.reviews(reviews["comment"]), reader.graded(sentences)
    start = torch.cat([network.strengths.weight.T, network.strengths.bias[None]]).detach()
    print("Hotels, cross-validated:", warmth.cross_validate(start, found, reviews, graded))
    head = warmth.fit(start, found, reviews, graded)
    network.strengths.weight.data, network.strengths.bias.data = head[:-1].T.contiguous(), head[-1]
    export.write(network, words, batches, model.FOLDER)


if __name__ == "__main__":
    main()
