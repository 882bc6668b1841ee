"""An expression as a reader would say it: "too small", "never arrived", "arrived broken"."""

from commtrust.expressions.trees import Tree

LONGEST_PHRASE = 8
SHOWN = {"n't": "not", "nt": "not", "ca": "can", "wo": "will", "aaa": "A+++"}


def phrase(tree: Tree, first: int, last: int, head: int | None, negator: int | None) -> str:
    """The modifier runs from `first` to `last`."""
    modifier = list(range(first, last + 1))
    if first and tree.words[first - 1] in tree.grammar.excess:
        modifier.insert(0, first - 1)
    said = sorted({*modifier, *(at for at in (head, negator) if at is not None)})

    if head is not None and negator is not None and negator + 2 < head < first and tree.relations[head] == "nsubj":
        said = [head, negator, *modifier]  # "I don't think that the lid is good" is "lid not good".
    if tree.moods[first] and tree.tags[last] == "ADJ":  # "quality could be better" makes sense only whole.
        start = min(tree.words.index(tree.moods[first], tree.clauses[first]), *said)
        if max(said) - start < LONGEST_PHRASE:
            said = list(range(start, max(said) + 1))
    return " ".join([SHOWN.get(tree.written[at], tree.written[at]) for at in said])
