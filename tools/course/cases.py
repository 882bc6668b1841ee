"""A random case for each coding exercise: a function of the same name gives its arguments, and its docstring the hint.

The right answers are not here. A check works them out with the notebook's solution.
"""

from collections.abc import Callable, Sequence
from itertools import combinations
from random import Random
from typing import Any

Case = tuple[Any, ...]
MAKERS: dict[str, Callable[[Random], Case]] = {}
HEADS = ["box", "lid", "fee", "post"]
EIGHTHS = [0, 0, 0.125, 0.25, 0.375, 0.5, 0.75]  # as in SentiWordNet, and exact in binary
COUNTS = [0, 0, 1, 1, 2, 3, 5, 8, 30]


def exercise(maker: Callable[[Random], Case]) -> Callable[[Random], Case]:
    MAKERS[maker.__name__] = maker
    return maker


def drawn(name: str, size: int) -> dict[str, Any]:
    """An exercise's hint and its distinct cases as Python literals, the shortest first."""
    random, maker = Random(name), MAKERS[name]
    cases = {repr(maker(random)) for _ in range(size)}
    return {"hint": " ".join(str(maker.__doc__).split()), "cases": sorted(cases, key=lambda case: (len(case), case))}


def some(random: Random, options: Sequence[Any], fewest: int = 0, most: int = 6) -> list[Any]:
    return random.choices(options, k=random.randint(fewest, most))


def ranks(random: Random) -> Case:
    size = random.randint(2, 7)
    return random.sample(range(1, size + 1), size), random.sample(range(1, size + 1), size)


def tallies(random: Random) -> list[tuple[int, int]]:
    """Positive and negative ratings on a few dimensions, with at least one rating."""
    found = [(random.choice(COUNTS), random.choice(COUNTS)) for _ in range(random.randint(1, 4))]
    return found if any(map(sum, found)) else tallies(random)


def topic_counts(random: Random) -> Case:
    """n_tk, n_k, n_mk and rivals, as a sampler could have them."""
    K = random.randint(2, 4)
    n_tk, rivals, rest = (random.choices(COUNTS[:7], k=K) for _ in range(3))
    rivals = rivals if random.random() < 0.8 else [0] * K
    n_mk = [rival + random.randint(0, 3) for rival in rivals]
    return n_tk, [sum(parts) for parts in zip(n_tk, n_mk, rest, strict=True)], n_mk, rivals


def tree(random: Random, rules: Sequence[tuple[str, str, str]]) -> Case:
    """A parse that is mostly nonsense. Each arrow has one of these relations and tags, or misses it narrowly."""
    words = {"NOUN": HEADS, "ADJ": ["big", "slow"], "VERB": ["came", "looks"], "ADV": ["late", "not", "never"]}
    words |= {"PRON": ["it"], "DET": ["no", "the"], "PROPN": ["Sony"]}
    tags = [tag for tag in words if tag != "PROPN" or len(rules) == 1]  # The lesson's parses have no names.
    relations = ["conj", "obj", *(relation for relation, _, _ in rules)]
    order = random.sample(range(size := random.randint(2, 6)), size)
    nodes = {order[0]: (random.choice([*(rule[1] for rule in rules), random.choice(tags)]), -1, "root")}
    for i in order[1:]:
        relation, above, tag = random.choice(rules)
        governor = random.choice([at for at in nodes if nodes[at][0] == above and random.random() < 0.8] or list(nodes))
        tag = tag if random.random() < 0.6 else random.choice([above, *tags])
        nodes[i] = tag, governor, relation if random.random() < 0.75 else random.choice(relations)
    found, governors, arrows = map(list, zip(*(nodes[i] for i in range(size)), strict=True))
    return [random.choice(words[tag]) for tag in found], found, governors, arrows


@exercise
def positive_percentage(random: Random) -> Case:
    """Divide the 1s by the 1s and -1s together, and multiply by 100. Leave the 0s out, and do not round."""
    return ([*some(random, [1, 1, 0, -1]), random.choice([1, -1])],)


@exercise
def bracket(random: Random) -> Case:
    """Go by the offsets, since a word can occur twice, and keep all the other text as it is.
    Each bracket moves everything after it: what if you started from the right?"""
    comment, spans = random.choice(["", "", " "]), []
    for word in some(random, ["so", "so", "Ok", "FAST", "ship", "!"], 1):
        if random.random() < 0.5:
            spans.append((len(comment), len(comment) + len(word)))
        comment += word + random.choice([" ", " ", ", ", "  ", ""])
    return comment, spans


@exercise
def normalise_grade(random: Random) -> Case:
    r"""The whole token must be As, in any mix of cases, and then pluses, with at least one of each.
    In a regular expression + means "one or more", and \+ is a plus sign."""
    letters = [*some(random, "AAa", 0, random.choice([2, 7])), *"+" * random.choice([0, 1, 1, 2, 3, 7])]
    if random.random() < 0.55:
        letters.insert(random.choice([0, len(letters), random.randint(0, len(letters))]), random.choice("ABCh+--*1!"))
    return ("".join(letters) or "a",)


@exercise
def nsubj_pairs(random: Random) -> Case:
    """The relation is stored with the noun. Check it and both tags, and go by position: a word can occur twice,
    an adjective can have two subjects, and either may come first."""
    return tree(random, [("nsubj", "ADJ", "NOUN")])


@exercise
def paper_rating(random: Random) -> Case:
    """Average positive minus negative over all the senses, take the sign however small, and reverse it if negated.
    No senses, or a score of zero, is neutral."""
    senses = [(random.choice(EIGHTHS), random.choice(EIGHTHS[:6])) for _ in range(random.randint(0, 4))]
    return senses, random.random() < 0.5


@exercise
def rival_balance(random: Random) -> Case:
    """The rivals in all the other topics count for k, even where two topics hold as many, and those in k against it.
    Divide by all the rivals. With none, f is 0."""
    return (some(random, COUNTS, 2, 5),)


@exercise
def conditional(random: Random) -> Case:
    """Multiply (n_tk + beta) / (n_k + V * beta), n_mk + alpha and 1 + strength * f for each topic,
    with the values that are given. Then divide by the sum."""
    n_tk, n_k, n_mk, _ = topic_counts(random)
    f = random.choices([-1, -0.5, 0, 0.25, 0.75, 1], k=len(n_k))
    alpha, beta, strength = random.choice([0.1, 0.7, 1]), random.choice([0.01, 0.3, 1]), random.choice([0, 0.2, 0.5])
    return n_tk, n_k, n_mk, f, random.randint(2, 9), alpha, beta, strength


@exercise
def paper_score(random: Random) -> Case:
    """Half of the m imaginary ratings are positive, and m may be odd.
    A dimension weighs its share of all the real ratings, positive and negative."""
    positive, negative = map(list, zip(*tallies(random), strict=True))
    return positive, negative, random.randint(1, 9)


@exercise
def comment_value(random: Random) -> Case:
    """Any complaint of 0.1 or less gives 0. Otherwise each praise counts h for, and every praise and every complaint
    counts 1 - h against. Add the imaginary remarks even when there is no praise, and try a comment with many."""
    praises = some(random, [0.5, 0.6, 0.8, 0.9], 0, random.choice([2, 8]))
    return praises, some(random, [0.05, 0.1, 0.2, 0.25, 0.3, 0.3, 0.4, 0.45], 0, 3)


@exercise
def points(random: Random) -> Case:
    """Count pairs, not judges. A win is 1 however narrow, a loss is 0, and a tie is a half, as is (0, 0)."""
    return ([(random.randint(0, 3), random.randint(0, 3)) for _ in range(random.randint(1, 5))],)


@exercise
def rank_diff(random: Random) -> Case:
    """Position i is one seller in both lists, and neither need be in order. Average the absolute differences."""
    return ranks(random)


@exercise
def tau_by_pairs(random: Random) -> Case:
    """Position i is one seller in both lists, and neither need be in order.
    Count every pair once: 1 if both lists order it alike, and -1 if not."""
    return ranks(random)


@exercise
def precision_at(random: Random) -> Case:
    """Divide the complaints caught by all that is flagged. False alarms come only from the comments that praise,
    a share of 1 - rate."""
    return random.randint(1, 50) / 100, random.randint(3, 10) / 10, random.randint(80, 100) / 100


@exercise
def rating_from_stars(random: Random) -> Case:
    """Each of the count buyers gives stars / 5 of a positive rating. Add four imaginary ratings, two positive."""
    return random.randint(10, 50) / 10, random.choice(COUNTS)


@exercise
def shuffle_chance(random: Random) -> Case:
    """A complaint is a 0, and the newest are at the end. For each number of complaints from the present one up,
    count the ways to choose them, times the ways to choose the compliments."""
    cards = some(random, [0, 1], 2, 9)
    return cards, random.randint(1, len(cards))


@exercise
def faded_trust(random: Random) -> Case:
    """A vote's weight halves smoothly in each half-life, in n as well as in y.
    The m imaginary votes do not fade, and a share mu of them is positive."""
    votes = some(random, [1, 1, 0], 0, 4)
    ages = random.choices([0, 15, 30, 90, 200], k=len(votes))
    return votes, ages, random.choice([30, 90]), random.randint(1, 6), random.choice([0.5, 0.8])


# Notebook 12.

TABLE_2 = [("amod", "NOUN", "ADJ"), ("advmod", "VERB", "ADV"), ("xcomp", "VERB", "ADJ"), ("nsubj", "ADJ", "NOUN")]


@exercise
def table_2(random: Random) -> Case:
    """For each word i, look for (relations[i], its governor's tag, tags[i]) in PATTERNS.
    For nsubj the governor comes first. Leave out a modifier that is in NEGATORS."""
    return tree(random, TABLE_2)


@exercise
def is_negated(random: Random) -> Case:
    """Look at every word: is it in NEGATORS, is its governor either of the pair, and is its relation advmod or det?
    One such word is enough, and two do not cancel."""
    tokens, _, governors, relations = tree(random, [("advmod", "ADJ", "ADV"), ("det", "NOUN", "DET")])
    return tuple(random.sample(range(len(tokens)), 2)), tokens, governors, relations


@exercise
def rating_of(random: Random) -> Case:
    """The key is the word, a bar and the tag, and it may be missing. However small a score is, it has a sign."""
    keys = random.sample(["fast|ADJ", "fast|ADV", "late|ADJ"], random.randint(1, 3))
    lexicon = {key: random.choice([-0.5, -0.03, 0, 0.06, 0.75]) for key in keys}
    return random.choice(["fast", "fast", "late"]), random.choice(["ADJ", "ADV"]), random.random() < 0.5, lexicon


@exercise
def cannot_link(random: Random) -> Case:
    """Count comments, not mentions: a comment may hold a head twice. Keep the pairs that reach least."""
    return [some(random, HEADS[:3], 1, 3) for _ in range(random.randint(1, 6))], random.randint(1, 3)


@exercise
def equation_5(random: Random) -> Case:
    """The rivals outside k are sum(rivals) - rivals[k], and with no rivals f is 0.
    Multiply the three factors for each topic, with the values that are given, and divide by the sum."""
    priors = random.choice([(), (1, 1), (0.7, 0.3)])
    return *topic_counts(random), random.randint(2, 9), random.choice([0, 0.2, 0.5]), *priors


@exercise
def sweep(random: Random) -> Case:
    """In this order: count(..., -1) with the old topic, look_up, equation_5, draw, and count(..., 1) with the new one.
    Return topics after the loop."""
    K, size = random.randint(2, 3), random.randint(2, 8)
    pairs = [(random.choice(["big", "big", "slow"]), random.choice(HEADS[:3])) for _ in range(size)]
    links = random.sample(list(combinations(HEADS[:3], 2)), random.randint(1, 3))
    apart = [pair for link in links for pair in (link, link[::-1])]
    dice = [random.randrange(1, 1000, 2) / 1000 for _ in pairs]
    return pairs, random.choices(range(K), k=size), apart, K, random.choice([0, 0.5, 0.9]), dice


@exercise
def equation_3(random: Random) -> Case:
    """Add m / 2 above the line and m below it, and m may be odd."""
    return random.choice(COUNTS), random.choice(COUNTS), random.randint(1, 9)


@exercise
def equation_1(random: Random) -> Case:
    """A dimension's weight is its positive + negative over all the dimensions', with no imaginary ratings."""
    return tallies(random), random.randint(1, 9)
