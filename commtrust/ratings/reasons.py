"""Ask the model why: an expression's probabilities, and how they move as each word is taken away."""

import pandas as pd

from commtrust import preprocessing
from commtrust.errors import InputError
from commtrust.parameters import Parameters
from commtrust.ratings import model

NOTHING = "(nothing)"


def reasons(comment: str, modifier: str | int, **parameters: object) -> pd.DataFrame:
    """The probabilities that `modifier` praises and complains: as written, then without each word of its sentence.

    `modifier` is a word of the comment, or an expression's `modifier_at`. `change` is how far praise less complaint
    moved, so the words with the largest changes are those that the rating rests on.
    """
    p = Parameters.of(**parameters)
    table = pd.DataFrame({"row": [0], "comment": [comment], "status": "used"})
    for sentence in preprocessing.split_sentences(table, p).itertuples():
        written = [comment[start:end] for start, end in zip(sentence.starts, sentence.ends, strict=True)]
        for i, word in enumerate(written):
            if modifier == sentence.starts[i] or str(modifier).lower() == word.lower():
                return _without_each(sentence.words.lower().split(" "), written, i)
    raise InputError(f"The comment has no word at {modifier!r}.")


def _without_each(words: list[str], written: list[str], modifier: int) -> pd.DataFrame:
    cases = [(NOTHING, words, modifier)]
    for i in range(len(words)):
        if i != modifier:
            cases.append((written[i], words[:i] + words[i + 1 :], modifier - (i < modifier)))
    readings = model.run([" ".join(kept) for _, kept, _ in cases])
    rows = [model.unpack(readings.iloc[[n]]).scores.iloc[place] for n, (_, _, place) in enumerate(cases)]
    table = pd.DataFrame(rows, pd.Index([name for name, _, _ in cases], name="without"))[["praise", "complaint"]]
    lean = table["praise"] - table["complaint"]
    return table.assign(change=lean - lean.iloc[0]).round(3)
