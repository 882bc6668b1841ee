"""Write the exercises' cases, and notebook 12's data file: python tools/course/build.py"""

import gzip
import json
import re
from pathlib import Path
from random import Random
from typing import Any

import nbformat
from cases import drawn

from commtrust import Parameters
from commtrust.ratings.lexicons import prior_scores
from commtrust.teaching import cases, exercises

LESSON = exercises.NOTEBOOKS / "12_from_scratch.ipynb"
# Its market is simulated to suit the published method: short sentences, and words of each dimension's own.
MENTIONED = {"item": 0.7, "delivery": 0.6, "communication": 0.35, "price": 0.35}
HEADS = {
    "item": ["item", "item", "product", "lamp", "kettle"],
    "delivery": ["delivery", "delivery", "shipping", "postage", "shipment"],
    "communication": ["communication", "communication", "response", "answer", "message"],
    "price": ["price", "price", "cost", "fee"],
}
PRAISE = {
    "item": ["sturdy", "lovely", "beautiful"],
    "delivery": ["fast", "speedy", "prompt"],
    "communication": ["polite", "friendly", "helpful"],
    "price": ["fair", "reasonable", "low"],
}
COMPLAINTS = {
    "item": ["flimsy", "faulty"],
    "delivery": ["slow", "late"],
    "communication": ["rude", "vague"],
    "price": ["steep", "excessive", "high"],
}
VERBS = {"item": "looks", "delivery": "arrived"}
LAZY = 0.35  # The share of opinions whose modifier could be said of anything.
QUALITY = {
    "Golden Gryphon Goods": (0.99, 0.99, 0.99, 0.97),
    "Posh Peacock Emporium": (0.98, 0.97, 0.97, 0.50),
    "Silent Clam Trading": (0.92, 0.92, 0.25, 0.92),
    "Snail & Sons": (0.92, 0.25, 0.90, 0.92),
    "Wobbly Widget Outlet": (0.20, 0.85, 0.85, 0.90),
    "Grumpy Goblin Garage": (0.50, 0.50, 0.40, 0.55),
}
COMMENTS = 200  # for each seller


def sentence(dimension: str, pleased: bool, random: Random) -> str:
    negated = not pleased and random.random() < 0.2
    own, lazy = (PRAISE, ["great", "good"]) if pleased or negated else (COMPLAINTS, ["poor"])
    modifier, head = random.choice(lazy if random.random() < LAZY else own[dimension]), random.choice(HEADS[dimension])
    if negated:
        return f"the {head} was not {modifier}"
    if modifier in ("lovely", "sturdy", "flimsy", "fast", "late") and random.random() < 0.4:
        return f"it {VERBS[dimension]} {modifier}"
    return f"{modifier} {head}" if random.random() < 0.7 else f"the {head} was {modifier}"


def market(seed: int = 0) -> list[list[Any]]:
    """Each comment's seller and sentences."""
    random, comments = Random(seed), []
    for seller in list(QUALITY) * COMMENTS:
        quality = dict(zip(MENTIONED, QUALITY[seller], strict=True))
        mentioned = [name for name, chance in MENTIONED.items() if random.random() < chance]
        said = [sentence(name, random.random() < quality[name], random) for name in mentioned]
        comments.append([seller, random.sample(said, len(said)) or ["thanks"]])
    return comments


def parsed(sentences: list[str]) -> dict[str, list[list[Any]]]:
    """Tokens, tags, governors and relations, by the bundled parser."""
    found = cases.parse([f"{text.capitalize()}." for text in sentences], Parameters.of(method="paper", language="en"))
    return {
        text: [
            parse.words.lower().split(),
            parse.tags.replace("PROPN", "NOUN").split(),
            [int(head) - 1 for head in parse.heads.split()],
            [relation.partition(":")[0] for relation in parse.relations.split()],
        ]
        for text, parse in zip(sentences, found.itertuples(), strict=True)
    }


def lesson(seed: int = 0) -> dict[str, Any]:
    comments = market(seed)
    parses = parsed(sorted({text for _, said in comments for text in said} | {"the delivery was not fast"}))
    entries = {
        f"{word}|{tag}" for tokens, tags, _, _ in parses.values() for word, tag in zip(tokens, tags, strict=True)
    }
    scores = prior_scores()["mean"]
    quality = {name: {seller: QUALITY[seller][i] for seller in QUALITY} for i, name in enumerate(MENTIONED)}
    overall = {
        seller: round(sum(quality[name][seller] * MENTIONED[name] for name in MENTIONED) / sum(MENTIONED.values()), 4)
        for seller in QUALITY
    }
    return {
        "about": "A simulated market for 12_from_scratch.ipynb. The lexicon is from SentiWordNet 3.0 (CC BY-SA 3.0).",
        "comments": comments,
        "parses": parses,
        "lexicon": {key: scores[key] for key in sorted(entries) if key.endswith(("ADJ", "ADV")) and key in scores},
        "true dimensions": {head: name for name in HEADS for head in [*HEADS[name], VERBS.get(name)] if head},
        "true quality": quality | {"overall": overall},
        "exercises": lesson_exercises(),
    }


def solutions(notebook: Path) -> dict[str, str]:
    """The source of each solved function."""
    cells = [cell for cell in nbformat.read(notebook, 4).cells if "solution" in cell.metadata.get("tags", [])]
    return {found[1]: cell.source for cell in cells if (found := re.match(r"def (\w+)", cell.source))}


def lesson_exercises() -> dict[str, Any]:
    """With the solutions, which that notebook cannot import."""
    return {
        name: drawn(name, 100) | {"notebook": LESSON.name, "solution": source}
        for name, source in solutions(LESSON).items()
    }


def other_exercises() -> dict[str, Any]:
    notebooks = sorted(set(exercises.NOTEBOOKS.glob("*.ipynb")) - {LESSON})
    return {name: drawn(name, 400) | {"notebook": path.name} for path in notebooks for name in solutions(path)}


if __name__ == "__main__":
    exercises.CASES.write_bytes(gzip.compress(json.dumps(other_exercises()).encode(), mtime=0))
    exercises.LESSON_DATA.write_text(json.dumps(lesson(), separators=(",", ":")) + "\n", "utf-8", newline="\n")
