"""Rebuild the rating model from public sources, on a CPU: python tools/ratings/rebuild.py

It needs the `learn` extra, and downloads RoBERTa, two MiniLM models and the public data.
"""

import labelled
import refine
import teacher
import training
import unlabelled
import vocabulary

from commtrust.ratings.lexis import Lexis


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
    refine.finish(network, words, sentences)
    refine.main()


if __name__ == "__main__":
    main()
