"""The patterns that pair a modifier with a head: the paper's Table 2, and ours beyond it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from commtrust import languages
from commtrust.expressions.trees import NOUNS, Tree


class Relation(NamedTuple):
    """A row of Table 2, in Universal Dependencies."""

    pattern: str
    governor: frozenset[str]
    dependent: frozenset[str]
    modifier_governs: bool = False


TABLE_2 = {
    "amod": Relation("amod", NOUNS, frozenset({"ADJ"})),  # quick shipping
    "advmod": Relation("advmod", frozenset({"VERB"}), frozenset({"ADV"})),  # shipped fast
    "nsubj": Relation("nsubj", frozenset({"ADJ"}), NOUNS, modifier_governs=True),  # product was excellent
    "xcomp": Relation("comp", frozenset({"VERB"}), frozenset({"ADJ"})),  # arrived quick; the paper says comp
}
UNLIKELY, DOUBTFUL, LIKELY = 4, 15, 60  # Percentage chances that a word is a thing judged.
ARROWS = 2
REACH = 3  # Words. "too" in "too small" is no candidate, and passes its probability to the nearest that is.
PUBLISHED = frozenset(relation.pattern for relation in TABLE_2.values())


class Pair(NamedTuple):
    """Positions in a sentence: the modifier runs from `first` to `last`, and an implied head is None."""

    pattern: str
    first: int
    last: int
    head: int | None


def table_2(tree: Tree) -> Iterator[Pair]:
    """The paper's four patterns."""
    for dependent, (name, governor) in enumerate(zip(tree.relations, tree.heads, strict=True)):
        relation = TABLE_2.get(name)
        if relation and tree.tags[governor] in relation.governor and tree.tags[dependent] in relation.dependent:
            modifier, head = (governor, dependent) if relation.modifier_governs else (dependent, governor)
            if tree.words[modifier] not in tree.grammar.negators | tree.grammar.wh_adverbs:
                yield Pair(relation.pattern, modifier, modifier, head)


def pairs(tree: Tree, patterns: tuple[str, ...], aspects: Sequence[int] = (), hints: Sequence[int] = ()) -> list[Pair]:
    """What the chosen patterns find in one sentence, in the order of the modifiers.

    `aspects` has, for each word, the percentage chance that it is a thing judged. Table 2's pairs take no notice of it.
    `hints` has whether it may hold an opinion. Far from any such word, only adjectives and Table 2 give pairs.
    """
    published = [pair for pair in table_2(tree) if pair.pattern in patterns]
    if PUBLISHED.issuperset(patterns):
        return sorted(published, key=lambda pair: pair.first)

    # Beyond Table 2, any content word may carry an opinion. The ratings decide which ones do.
    grammar, by_modifier, found = tree.grammar, {pair.first: pair for pair in published}, []
    phrases = dict(_phrases(tree)) if "phrase" in patterns else {}
    resume, wanted = 0, _near_a_hint(tree, hints) if hints else range(len(tree.words))
    for i in range(len(tree.words)):
        if i < resume:
            continue
        if i in phrases:
            resume = phrases[i]
            inside = range(i, resume)
            anchor = max(at for at in inside if tree.heads[at] not in inside)
            head = tree.subject_matter(anchor)
            head = None if head in inside else head
            pair = Pair("phrase", i, resume - 1, head)
        elif not ((i in wanted or i in by_modifier or tree.tags[i] == "ADJ") and tree.is_content(i)):
            continue
        elif i in by_modifier and not tree.follows_linking_verb(i):
            pair = by_modifier[i]
        else:
            kind = {"VERB": "verb", "NOUN": "noun", "PROPN": "noun"}.get(tree.tags[i], "predicate")
            joined = tree.relations[i] == "conj" and kind == "predicate"
            pair = Pair("conjunct" if joined else kind, i, i, tree.subject_matter(i))
        if pair.head is not None and tree.words[pair.head] in grammar.not_heads:
            pair = pair._replace(head=None)
        if aspects and pair.pattern not in PUBLISHED:
            pair = pair._replace(head=_likelier_head(tree, pair, aspects))
        if pair.pattern in patterns and (pair.head is not None or "implied" in patterns):
            found.append(pair)
    return found


def _near_a_hint(tree: Tree, hints: Sequence[int]) -> set[int]:
    """A content word keeps its own opinion, and any other passes it to a neighbour."""
    reaches = {i: 0 if tree.is_content(i) else REACH for i, hint in enumerate(hints) if hint}
    return {near for i, reach in reaches.items() for near in range(i - reach, i + reach + 1)}


def _likelier_head(tree: Tree, pair: Pair, aspects: Sequence[int]) -> int | None:
    """In "my complaint is the battery", grammar offers no head, but a thing judged is one arrow away."""
    if pair.head is not None and aspects[pair.head] >= DOUBTFUL:
        return pair.head
    for ring in tree.rings(pair.last, ARROWS):
        things = [at for at in ring if aspects[at] >= LIKELY and not pair.first <= at <= pair.last]
        if things := [at for at in things if tree.tags[at] in ("NOUN", "PROPN", "VERB")]:
            return min(things, key=lambda at: abs(at - pair.first))
    return pair.head if pair.head is not None and aspects[pair.head] >= UNLIKELY else None


def _phrases(tree: Tree) -> Iterator[tuple[int, int]]:
    """For each fixed phrase, its first position and the position after it."""
    text = f" {' '.join(tree.words)} "
    for match in phrase_finder(tree.language).finditer(text):
        first = text.count(" ", 0, match.start())
        yield first, first + match[0].count(" ")


@cache
def phrase_finder(language: str) -> re.Pattern[str]:
    return re.compile(f" (?:{'|'.join(languages.grammar(language).phrases)})(?= )")
