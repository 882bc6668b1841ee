"""Emoji are hidden from the parser, so that they cannot change the parse of the words around them."""

from commtrust.preprocessing.tokens import is_emoji


def without(sentence: str) -> str:
    return " ".join(word for word in sentence.split(" ") if not is_emoji(word))


def attach(sentence: str, tags: str, heads: str, relations: str) -> tuple[str, str, str]:
    """The tree of the sentence without its emoji, with each put back as a symbol that depends on the root."""
    words = sentence.split(" ")
    places = [0, *(place for place, word in enumerate(words, 1) if not is_emoji(word))]
    moved = [places[int(head)] for head in heads.split()]
    tree = dict(zip(places[1:], zip(tags.split(), moved, relations.split(), strict=True), strict=True))
    tree = tree or {1: ("SYM", 0, "root")}
    root = next(place for place, (_, head, _) in tree.items() if head == 0)
    rows = [tree.get(place, ("SYM", root, "discourse")) for place in range(1, len(words) + 1)]
    tags, heads, relations = (" ".join(map(str, column)) for column in zip(*rows, strict=True))
    return tags, heads, relations
