"""Rate each expression +1, 0 or -1: by SentiWordNet as in the paper, or by weights learned for feedback."""

import re

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from scipy.special import expit

from commtrust import domains, languages
from commtrust.errors import InputError
from commtrust.expressions import PUBLISHED, phrase_finder
from commtrust.expressions.context import LEXICAL, design_matrix, read_weights
from commtrust.parameters import Parameters
from commtrust.preprocessing import tokeniser
from commtrust.reading import read_table

SIGNS = ["praise", "complaint"]
THRESHOLD = 0.45  # The probability from which a candidate is rated.
POLARITIES = {"1": 1, "+1": 1, "positive": 1, "0": 0, "neutral": 0, "-1": -1, "negative": -1}


def rate(candidates: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """Add `rating`, after negation. Of the neutral candidates, only adjectives and Table 2's pairs are kept."""
    if p.polarity == "learned":
        rating = decide(probabilities(candidates, learned_weights(p.language)), candidates)
    else:
        rating = _after_negation(prior_polarity(candidates, p), candidates)
    if p.lexicon:
        own = _own_polarity(candidates, p)
        rating = np.where(np.isnan(own), rating, _after_negation(own, candidates))
    kept = (rating != 0) | candidates["pattern"].isin(PUBLISHED) | (candidates["tag"] == "ADJ")
    return candidates.assign(rating=rating.astype(int))[kept].reset_index(drop=True)


def prior_polarity(candidates: pd.DataFrame, p: Parameters) -> np.ndarray:
    """The sign of the modifier in a general lexicon, for its part of speech, whatever the context."""
    scores = read_weights(languages.folder(p.language) / "prior_polarity.tsv.gz")[p.senses]
    score = scores.reindex(candidates["modifier"] + "|" + candidates["tag"], fill_value=0).to_numpy()
    return np.sign(score) * (np.abs(score) > p.neutral_band)


def learned_weights(language: str = "en") -> pd.DataFrame:
    """For each feature: the `tone` it adds to its surroundings, and its log odds of `praise` and `complaint`."""
    return read_weights(languages.folder(language) / "ratings.tsv.gz")


def probabilities(candidates: pd.DataFrame, weights: pd.DataFrame) -> np.ndarray:
    """Each candidate's probability of being praise and of being a complaint, as against neither."""
    plain, negated = split_by_negation(candidates, weights.index)
    around = surroundings((plain - negated) @ weights["tone"].to_numpy(), candidates)
    signs = weights[SIGNS].to_numpy()
    odds = np.exp(
        plain @ signs + negated @ signs[:, ::-1] + around.to_numpy() @ weights.loc[around.columns, SIGNS].to_numpy()
    )
    return odds / (1 + odds.sum(axis=1, keepdims=True))


def split_by_negation(candidates: pd.DataFrame, features: pd.Index) -> tuple[csr_array, csr_array]:
    """The features that count as they stand, and those whose meaning a negator reverses."""
    held = design_matrix(candidates["context"], features)
    negated = (held * candidates[["negated"]].to_numpy()).tocsr() * np.asarray(features.str.startswith(LEXICAL))
    return held - negated, negated.tocsr()


def surroundings(tone: np.ndarray, candidates: pd.DataFrame) -> pd.DataFrame:
    """How warm or cold the candidate is, and the rest of its clause, and the rest of its comment."""
    own = pd.Series(tone, index=candidates.index)
    clause, comment = own.groupby(candidates["clause"]), own.groupby(candidates["row"])
    in_clause = clause.transform("sum")
    tones = {
        "own": own,
        "own_if_unreal": own * candidates["unreal"],
        "own_if_strongest": own * ((own == clause.transform("max")) | (own == clause.transform("min"))),
        "clause": in_clause - own,
        "comment": (comment.transform("sum") - in_clause) / np.sqrt(comment.transform("size")),
    }
    sides = {"warm": 1, "cold": -1}
    squashed = {
        f"{side}={name}": 3 * np.tanh((sign * t).clip(0) / 3)
        for name, t in tones.items()
        for side, sign in sides.items()
    }
    return pd.DataFrame(squashed | {"bias": 1.0})


def decide(probability: np.ndarray, candidates: pd.DataFrame) -> np.ndarray:
    """Ratings from probabilities. An opinion spread over several words of a clause goes to the likeliest."""
    probability = np.where(candidates[["conditional"]], probability * [0, 1], probability)
    by_clause = pd.DataFrame(probability).groupby(candidates["clause"].to_numpy())
    likeliest = probability == by_clause.transform("max").to_numpy()
    others = by_clause.transform("sum").to_numpy() - probability
    praise, complaint = (probability + likeliest * others / 2 > THRESHOLD).T
    leans = np.sign(probability[:, 0] - probability[:, 1])
    return _once(leans * np.where(leans > 0, praise, complaint), candidates)


def _once(rating: np.ndarray, candidates: pd.DataFrame) -> np.ndarray:
    """A head is not rated again for what its adjective or adverb has said: "a long wait" is one complaint."""
    speaks = (rating != 0) & candidates["tag"].isin(["ADJ", "ADV"]).to_numpy()
    words = pd.DataFrame({"row": candidates["row"], "rating": rating, "at": candidates["modifier_at"]})
    heads = words.assign(at=candidates["head_at"].fillna(-1).astype(int))[speaks]
    spoken_for = pd.MultiIndex.from_frame(words).isin(pd.MultiIndex.from_frame(heads))
    return np.where(spoken_for & ~speaks, 0, rating)


def warmth(rated: pd.DataFrame, p: Parameters) -> np.ndarray:
    """How much of an expression's vote is positive: 1 for praise and 0 for a complaint, unless votes are graded."""
    path = domains.learned(p, "warmth")
    return grade(rated, read_weights(path)) if p.graded and path.exists() else (rated["rating"] > 0).to_numpy(float)


def grade(rated: pd.DataFrame, weights: pd.DataFrame) -> np.ndarray:
    """Praise runs from 0.5 ("adequate") to 1 ("outstanding"), and a complaint from 0 ("dirty") to 0.5 ("pricey")."""
    praise = (rated["rating"] > 0).to_numpy()
    odds = design_matrix(rated["context"], weights.index) @ weights[SIGNS].to_numpy()
    return ((praise + expit(np.where(praise, *odds.T))) / 2).round(4)


def spare_names(rated: pd.DataFrame) -> pd.Series:
    """The ratings, except that a shop called Misfits or Imperfect Foods is not blamed each time it is named."""
    rating = rated["rating"].copy()
    for at, seller, modifier, head, context in rated.loc[
        rating < 0, ["seller", "modifier", "head", "context"]
    ].itertuples():
        if modifier in seller.lower() and modifier in (name := re.findall(r"[^\W\d_]+", seller.lower())):
            acts_as_noun = re.search(r" role=\w+\|(?:nsubj|obj|obl|nmod|vocative) ", context)
            if acts_as_noun or head in name:
                rating.loc[at] = 0
    return rating


def reasons(expression: pd.Series, language: str = "en") -> pd.DataFrame:
    """The weights that one candidate's own features gave it, largest first."""
    weights = learned_weights(language).reindex(expression["context"].split(" ")).dropna()[SIGNS]
    if expression["negated"]:
        lexical = weights.index.str.startswith(LEXICAL)
        weights.loc[lexical] = weights.loc[lexical].to_numpy()[:, ::-1]
    return weights.iloc[np.argsort(-weights.abs().max(axis=1))]


def _after_negation(polarity: np.ndarray, candidates: pd.DataFrame) -> np.ndarray:
    return np.where(candidates["negated"], -polarity, polarity)


def _own_polarity(candidates: pd.DataFrame, p: Parameters) -> np.ndarray:
    """The user's entry for the modifier with this head, else for the modifier alone, else NaN."""
    entries = read_lexicon(p)
    stem = languages.module(p.language, "grammar").stem
    pairs = zip(candidates["modifier"].tolist(), candidates["head"].tolist(), strict=True)
    return np.array([entries.get((m, stem(head)), entries.get((m, ""), np.nan)) for m, head in pairs], dtype=float)


def read_lexicon(p: Parameters) -> dict[tuple[str, str], int]:
    """(modifier, head) -> polarity before negation. The head is "" for an entry that holds with any."""
    grammar, tokenise = languages.module(p.language, "grammar"), tokeniser(p.language, p.spelling)
    table = read_table(str(p.lexicon), ["modifier", "rating"], ["head"])
    entries: dict[tuple[str, str], int] = {}
    for row, written, rating, head in table[["modifier", "rating", "head"]].itertuples():
        modifier, head = (" ".join(word.lower() for word, _, _ in tokenise(text.strip())) for text in (written, head))
        where = f"Row {row} of the lexicon ({written!r})"
        if not modifier or " " in head or (" " in modifier and not phrase_finder(p.language)[0].match(f" {modifier} ")):
            raise InputError(f"{where} needs one word as head, and one word or a fixed phrase as modifier.")
        polarity = POLARITIES.get(re.sub(r"[.,]0+$", "", rating.strip().lower().replace("−", "-")))
        if polarity is None:
            raise InputError(f"{where} has the rating {rating!r}: it should be 1, 0 or -1.")
        if entries.setdefault((modifier, grammar.stem(head)), polarity) != polarity:
            raise InputError(f"{where} contradicts an earlier row.")
    return entries
