"""Find dimension expressions, the (modifier, head) pairs of section 4.1, in parsed sentences."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from commtrust import languages
from commtrust.expressions.context import describe
from commtrust.expressions.trees import NOUNS, Tree
from commtrust.parameters import Parameters

LONGEST_PHRASE = 8
SHOWN = {"n't": "not", "nt": "not", "ca": "can", "wo": "will", "aaa": "A+++"}
IMPLIED = "(implied)"  # The head of "very fast!"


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
    "xcomp": Relation("comp", frozenset({"VERB"}), frozenset({"ADJ"})),  # arrived quick
}
PUBLISHED = frozenset(relation.pattern for relation in TABLE_2.values())


class Pair(NamedTuple):
    """Positions in a sentence: the modifier runs from `first` to `last`, and an implied head is None."""

    pattern: str
    modifier: str
    first: int
    last: int
    head: int | None
    family: str = ""  # For a fixed phrase, the name that its variants share.


def extract(parses: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """Every candidate expression, with the `context` that will rate it. Most will turn out neutral."""
    found: dict[str, list[tuple]] = {}  # Feedback repeats itself, so each distinct sentence is read once.
    records, sizes = [], []
    for words, tags, heads, relations in zip(
        *(parses[column].tolist() for column in ("words", "tags", "heads", "relations")), strict=True
    ):
        if words not in found:
            found[words] = list(_records(Tree(words, tags, heads, relations, p.language), p))
        records += found[words]
        sizes.append(len(found[words]))

    text, numbers = (
        ["pattern", "modifier", "head", "tag", "phrase", "context"],
        ["clause", "first", "last", "head_word", "negator"],
    )
    flags = ["unreal", "conditional"]
    table = pd.DataFrame(records, columns=[*text, *flags, *numbers])
    table = table.astype(dict.fromkeys(text, "str") | dict.fromkeys(numbers, int) | dict.fromkeys(flags, bool))
    sentence = np.repeat(np.arange(len(parses)), sizes)
    starts, ends = (np.concatenate([[], *parses[edge]]).astype(int) for edge in ("starts", "ends"))
    origin = np.cumsum([0, *map(len, parses["starts"])])[sentence]

    def offsets(edges: np.ndarray, word: str) -> pd.arrays.IntegerArray:
        return pd.arrays.IntegerArray(edges[origin + table[word]], table[word].to_numpy() < 0)

    return table.drop(columns=numbers).assign(
        row=parses["row"].to_numpy()[sentence],
        clause=origin + table["clause"],
        negated=table["negator"] >= 0,
        modifier_at=starts[origin + table["first"]],
        modifier_end=ends[origin + table["last"]],
        head_at=offsets(starts, "head_word"),
        head_end=offsets(ends, "head_word"),
        negator_at=offsets(starts, "negator"),
        negator_end=offsets(ends, "negator"),
    )


def _records(tree: Tree, p: Parameters) -> Iterator[tuple]:
    words = tree.words
    for pair in pairs(tree, p.patterns):
        pattern, modifier, first, last, head, family = pair
        negator = tree.negator_in_scope(first, last) if p.negation == "scope" else tree.negator_of(first, head)
        for each in [head, *tree.sharing(head, first)] if head is not None and "conjunct" in p.patterns else [head]:
            yield (
                pattern if each == head else "conjunct",
                modifier,
                IMPLIED if each is None else words[each],
                tree.tags[last],
                _phrase(tree, pair, each, negator),
                describe(tree, pattern, family.replace(" ", "_") or tree.stems[first], first, last, each, negator),
                bool(tree.moods[first]),
                tree.is_conditional(first),
                tree.clauses[first],
                first,
                last,
                -1 if each is None else each,
                -1 if negator is None else negator,
            )


def _phrase(tree: Tree, pair: Pair, head: int | None, negator: int | None) -> str:
    """The expression as a reader would say it: "too small", "never arrived", "arrived broken"."""
    words, first = tree.words, pair.first
    said: dict[float, str] = {first: pair.modifier}
    if first and words[first - 1] in tree.grammar.EXCESS:
        said[first - 0.1] = words[first - 1]
    if head is not None:
        said[head] = words[head]
    if negator is not None:
        far = head is not None and negator + 2 < head < first and tree.relations[head] == "nsubj"
        said[first - 0.5 if far else negator] = words[negator]
    if tree.moods[first] and tree.tags[pair.last] == "ADJ":  # "quality could be better" makes sense only whole.
        start = min(words.index(tree.moods[first], tree.clauses[first]), int(min(said)))
        whole = range(start, max(int(max(said)), pair.last) + 1)
        said = {at: words[at] for at in whole} if len(whole) <= LONGEST_PHRASE else said
    return " ".join([SHOWN.get(said[at], said[at]) for at in sorted(said)])


def pairs(tree: Tree, patterns: tuple[str, ...]) -> list[Pair]:
    """What the chosen patterns find in one sentence, in the order of the modifiers."""
    published = [pair for pair in table_2(tree) if pair.pattern in patterns]
    if PUBLISHED.issuperset(patterns):
        return sorted(published, key=lambda pair: pair.first)

    # Beyond Table 2, any content word may carry an opinion. The ratings decide which ones do.
    grammar, by_modifier, found = tree.grammar, {pair.first: pair for pair in published}, []
    phrases = dict(_phrases(tree)) if "phrase" in patterns else {}
    resume = 0
    for i, word in enumerate(tree.words):
        if i < resume:
            continue
        if i in phrases:
            name, resume = phrases[i]
            inside = range(i, resume)
            anchor = max(at for at in inside if tree.heads[at] not in inside)
            head = tree.subject_matter(anchor)
            head = None if head in inside else head
            pair = Pair("phrase", " ".join(tree.words[i:resume]), i, resume - 1, head, name)
        elif not tree.is_content(i):
            continue
        elif i in by_modifier and not tree.follows_linking_verb(i):
            pair = by_modifier[i]
        else:
            kind = {"VERB": "verb", "NOUN": "noun", "PROPN": "noun"}.get(tree.tags[i], "predicate")
            joined = tree.relations[i] == "conj" and kind == "predicate"
            pair = Pair("conjunct" if joined else kind, word, i, i, tree.subject_matter(i))
        if pair.head is not None and tree.words[pair.head] in grammar.NOT_HEADS:
            pair = pair._replace(head=None)
        if pair.pattern in patterns and (pair.head is not None or "implied" in patterns):
            found.append(pair)
    return found


def table_2(tree: Tree) -> Iterator[Pair]:
    """The paper's four patterns."""
    for dependent, (name, governor) in enumerate(zip(tree.relations, tree.heads, strict=True)):
        relation = TABLE_2.get(name)
        if relation and tree.tags[governor] in relation.governor and tree.tags[dependent] in relation.dependent:
            modifier, head = (governor, dependent) if relation.modifier_governs else (dependent, governor)
            if tree.words[modifier] not in tree.grammar.NEGATORS:
                yield Pair(relation.pattern, tree.words[modifier], modifier, modifier, head)


def _phrases(tree: Tree) -> Iterator[tuple[int, tuple[str, int]]]:
    """For each fixed phrase: its first position, then its name and the position after it."""
    pattern, names = phrase_finder(tree.language)
    text = f" {' '.join(tree.words)} "
    for match in pattern.finditer(text):
        first = text.count(" ", 0, match.start())
        yield first, (names[(match.lastindex or 1) - 1], first + match[0].count(" "))


@cache
def phrase_finder(language: str) -> tuple[re.Pattern[str], list[str]]:
    phrases = languages.module(language, "grammar").PHRASES
    return re.compile(f" (?:{'|'.join(f'({phrase})' for phrase in phrases.values())})(?= )"), list(phrases)
