"""Dependency trees shaped like feedback, drawn from a small grammar for each language.

A line of a grammar is a word list, commonest first, or one rule for a symbol, with an optional weight:

    Speed ADJ = fast quick slow
    3 Phrase -> very/ADV:advmod? Speed
    Clause -> arrived|came/VERB (on/ADP:case time/NOUN):obl

The item with no `:relation` is the head, and the others depend on it. `?` keeps an item three times in ten.
"""

import random
import re
from collections import defaultdict
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple


class Word(NamedTuple):
    text: str
    tag: str
    head: int  # counted from 1; 0 is the root
    relation: str


Tree = list[Word]
ITEM = re.compile(r"(\S+?)(?:/([A-Z]+))?(?::([a-z:]+))?(\?)?(?: |$)")  # choices, tag, relation, optional


def root(tree: Tree) -> int:
    return next(at for at, word in enumerate(tree, 1) if word.head == 0)


def join(parts: list[tuple[Tree, str | None]]) -> Tree:
    """Trees side by side, each attached by its relation to the root of the one that has none."""
    starts = [0, *accumulate(len(tree) for tree, _ in parts)]
    head = next(start + root(tree) for start, (tree, relation) in zip(starts, parts, strict=False) if not relation)
    joined = []
    for start, (tree, relation) in zip(starts, parts, strict=False):
        for word in tree:
            if word.head:
                word = word._replace(head=word.head + start)
            elif relation:
                word = word._replace(head=head, relation=relation)
            joined.append(word)
    return joined


class Grammar:
    def __init__(self, language: str, seed: int) -> None:
        self.random = random.Random(seed)
        self.rules: dict[str, list[str]] = defaultdict(list)
        self.weights: dict[str, list[float]] = defaultdict(list)
        text = (Path(__file__).parent / "grammars" / f"{language}.txt").read_text(encoding="utf-8")
        for line in text.replace("\n    ", " ").splitlines():
            if match := re.fullmatch(r"(\w+) ([A-Z]+) = (.+)", line):
                for rank, word in enumerate(match[3].split()):
                    self.add(match[1], f"{word}/{match[2]}", 1 / (rank + 4))
            elif match := re.fullmatch(r"(?:([\d.]+) )?(\w+) -> (.+)", line):
                self.add(match[2], match[3], float(match[1] or 1))
            elif line and not line.startswith("#"):
                raise ValueError(f"Neither a word list nor a rule: {line}")

    def add(self, symbol: str, rule: str, weight: float) -> None:
        while inner := re.search(r"\(([^()]+)\)", rule):
            name = f"Bracket{len(self.rules)}"
            self.add(name, inner[1], 1)
            rule = rule[: inner.start()] + name + rule[inner.end() :]
        self.rules[symbol].append(rule)
        self.weights[symbol].append(weight)

    def tree(self, symbol: str = "Comment") -> Tree:
        if symbol not in self.rules:
            raise ValueError(f"No rule for {symbol}")
        parts = []
        rule = self.random.choices(self.rules[symbol], self.weights[symbol])[0]
        for choices, tag, relation, optional in ITEM.findall(rule):
            if not optional or self.random.random() < 0.3:
                choice = self.random.choice(choices.split("|"))
                parts.append(([Word(choice, tag, 0, "root")] if tag else self.tree(choice), relation))
        return join(parts)
