"""A parsed sentence, and the questions of grammar that the patterns ask of it."""

import re
from collections.abc import Container, Iterator
from functools import lru_cache
from itertools import pairwise
from unicodedata import category

from commtrust import languages

NOUNS = frozenset({"NOUN", "PROPN"})
SCORE_OR_FACE = re.compile(r"\d+(?:\.\d)?/(?:5|10|100)|[:;]-?[()]+|\*{3,}")
BREAKS = frozenset(",;:.!?()।|~…")
# A negator's scope runs down these relations: "does not seem (to work (very well))".
WITHIN_SCOPE = frozenset({"xcomp", "ccomp", "obj", "amod", "advmod", "compound"})


class Tree:
    """Words are in lower case, positions count from 0, and the root's head is -1."""

    def __init__(
        self, words: str, tags: str, heads: str, relations: str, language: str = "en", forms: str = ""
    ) -> None:
        self.language, self.grammar = language, languages.grammar(language)
        self.written = words.lower().split(" ")
        self.words = (forms or words).lower().split(" ")  # As the parser read them: romanised Hindi is in Devanagari.
        self.tags = tags.split(" ")
        self.heads = [int(head) - 1 for head in heads.split(" ")]
        self.relations = [relation.partition(":")[0] for relation in relations.split(" ")]
        self.children: list[list[int]] = [[] for _ in self.words]
        for child, head in enumerate(self.heads):
            if head >= 0:
                self.children[head].append(child)
        self.negators = {
            i
            for i, word in enumerate(self.words)
            if word in self.grammar.scope_negators and self.grammar.not_negating.isdisjoint(self.words[i + 1 : i + 2])
        }
        for i, pair in enumerate(pairwise(self.words[:-1])):
            if pair in self.grammar.negating_pairs and self.tags[i + 2] == "ADJ":
                self.negators.add(i)
        self._mark_clauses()

    def _mark_clauses(self) -> None:
        """For each word: where its clause starts, and the last mood word in that clause.

        Clauses are cut at punctuation and contrasts, which stay reliable where the parse of a run-on does not.
        """
        self.clauses, self.moods = [], []
        start, mood = 0, ""
        for i, word in enumerate(self.words):
            if word in self.grammar.contrasts or (word[0] in BREAKS and not word[-1].isalnum()):
                start, mood = i, ""
            self.clauses.append(start)
            self.moods.append(mood)
            if word in self.grammar.moods:
                mood = word

    def is_content(self, i: int) -> bool:
        """Could this word carry an opinion? An intensifier cannot: "super slow" is one complaint."""
        if self.words[i] in self.grammar.intensifiers:
            return self.tags[i] == "ADJ" and not {"ADJ", "ADV", "VERB"}.intersection(self.tags[i + 1 : i + 2])
        return _is_content(self.words[i], self.language)

    def child(self, i: int, relation: str, tags: Container[str] = NOUNS) -> int | None:
        for child in self.children[i]:
            if self.relations[child] == relation and self.tags[child] in tags:
                return child
        return None

    def rings(self, i: int, arrows: int) -> Iterator[set[int]]:
        """The words one arrow from word `i`, then those two arrows from it, and so on."""
        seen, ring = {i, -1}, {i}
        for _ in range(arrows):
            ring = {near for word in ring for near in (self.heads[word], *self.children[word])} - seen
            seen |= ring
            yield ring

    def follows_linking_verb(self, i: int) -> bool:
        """In "the lid looks cheap", it is the lid that is cheap, and not the looking."""
        governor = self.heads[i]
        return governor >= 0 and self.tags[governor] == "VERB" and self.words[governor] in self.grammar.linking_verbs

    def subject_matter(self, i: int) -> int | None:
        """The noun or verb that word `i` is said of, or None if it is only implied."""
        tag, relation, governor = self.tags[i], self.relations[i], self.heads[i]
        governor_tag = self.tags[governor] if governor >= 0 else ""
        if relation in ("amod", "acl", "compound") and governor_tag in NOUNS:
            return governor  # the broken lid; a lid that broke; a quality lid
        for role in ("obj", "nsubj") if tag == "VERB" else ("nsubj",):
            if (noun := self.child(i, role)) is not None:
                return noun  # love the colour; the lid broke; the lid is a joke
        has_subject = any(self.relations[child] == "nsubj" for child in self.children[i])
        if relation == "conj" and not has_subject and governor_tag not in NOUNS:
            return self.subject_matter(governor)  # the lid is thin and flimsy
        if relation in ("xcomp", "advmod", "obl", "compound", "advcl") and governor_tag == "VERB" and not has_subject:
            linking = self.follows_linking_verb(i) or (tag == "VERB" and relation == "advcl")
            noun = self.subject_matter(governor) if linking else None
            return governor if noun is None else noun  # the lid looks cheap; arrived on time
        if relation in ("advmod", "xcomp") and governor_tag == "ADJ":
            return self.subject_matter(governor)  # the lid is surprisingly thin
        for role in ("obl", "nmod", "compound"):
            if (noun := self.child(i, role)) is not None:
                return noun  # happy with the lid; problems with the lid
        if tag == "ADJ":
            for role in ("xcomp", "advcl", "ccomp", "csubj"):
                verb = self.child(i, role, ("VERB",))
                if verb is not None and 0 < verb - i <= 2:
                    return verb  # easy to clean
        if tag not in NOUNS and governor_tag in NOUNS and abs(governor - i) == 1:
            return governor  # delivery fast
        return None

    def sharing(self, head: int, modifier: int) -> list[int]:
        """Nouns joined to `head` that have no modifier of their own: "great price and service"."""
        return [
            noun
            for noun in self.children[head]
            if self.relations[noun] == "conj"
            and noun != modifier
            and self.tags[noun] in NOUNS
            and self.tags[head] in NOUNS
            and self.words[noun] not in self.grammar.not_heads
            and all(self.relations[child] in ("cc", "punct", "compound", "det") for child in self.children[noun])
            and self.negators.isdisjoint(self.children[noun])
            and any(self.child(other, "cc", ("CCONJ",)) is not None for other in self.children[head] if other >= noun)
        ]

    def negator_of(self, modifier: int, head: int | None) -> int | None:
        """The paper's `neg` relation, on either word of the pair."""
        for child in self.children[modifier] + ([] if head is None else self.children[head]):
            if self.words[child] in self.grammar.negators and self.relations[child] in ("advmod", "det"):
                return child
        return None

    def negator_in_scope(self, first: int, last: int) -> int | None:
        """The negator that reaches this modifier, from close by or down the tree, within one clause."""
        if not self.negators or (first and self.words[first - 1] in self.grammar.exclamatives):
            return None
        nearby = {i for i in self.negators if self.clauses[i] == self.clauses[first] and not first <= i <= last}
        for step in self.grammar.negator_reach:
            at = step + (first if step < 0 else last)
            between = range(at + 1, first) if step < 0 else range(last + 1, at)
            # A noun or an adjective uses a negator up: "no problems fast shipping".
            if at in nearby and not any(
                self.tags[i] in ("NOUN", "ADJ") or self.words[i] in self.grammar.coordinators for i in between
            ):
                return at
        node, within_noun = last, False
        while nearby:
            subjects = [child for child in self.children[node] if self.relations[child] == "nsubj"]
            for word in self.children[node] + [word for subject in subjects for word in self.children[subject]]:
                if word in nearby and (not within_noun or abs(word - first) <= 4):
                    return word
            alternative = any(self.words[child] in self.grammar.alternatives for child in self.children[node])
            if self.heads[node] < 0 or not (self.relations[node] in WITHIN_SCOPE or alternative):
                break
            within_noun |= self.relations[node] in ("amod", "compound")  # "never put it in my lovely bag"
            node = self.heads[node]
        return None


@lru_cache(maxsize=2**17)
def _is_content(word: str, language: str) -> bool:
    grammar = languages.grammar(language)
    is_word_or_emoji = any(category(character) in ("Ll", "Lo", "So") for character in word)
    is_grammar = word in grammar.function_words or word in grammar.scope_negators
    return (is_word_or_emoji or bool(SCORE_OR_FACE.fullmatch(word))) and not is_grammar
