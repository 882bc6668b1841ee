"""Themes: within a dimension, the phrases that say one thing, such as "rude", "rude staff" and "unhelpful cashier"."""

import numpy as np
import pandas as pd
from scipy import sparse

from commtrust.dimensions import meanings
from commtrust.expressions import IMPLIED

COLUMNS = ["theme", "dimension", "rating", "comments", "phrases"]
NEAR = 0.6  # A phrase joins a theme if its cosine with the theme's centre is at least this.
CENTRES = 1500  # The commonest phrases of a dimension may be centres. A rare one near none of them stands alone.
# Beside a modifier that says what happened, the head matters less: "rotten pears" is much like "rotten fruit".
HEAD_WEIGHT = 0.55
VERDICT_WEIGHT = 0.5
# A verdict says only good or bad, and a light verb says nothing, so the head must say what it is about.
VERDICTS = """bad poor terrible awful worst disappointed disappointing disgusting rubbish ridiculous shocking
unacceptable useless problem good great excellent amazing best nice lovely perfect happy love like"""
LIGHT_VERBS = "get gets got getting have has had give gave given offer offered make made"
VAGUE_HEADS = "item items product products thing things one stuff lot bit way experience"
AMOUNTS = "high higher low lower increase increased increasing more less better limited lack lacking"
# Modifiers that say one thing in a review, though not in a dictionary. Signs are kept apart, so opposites may share.
FAMILIES = [
    "rude unhelpful unfriendly unprofessional aggressive arrogant dismissive ignorant condescending abusive "
    "disrespectful impolite attitude friendly helpful polite courteous professional welcoming",
    "rotten mouldy moldy mold mould spoiled spoilt rancid slimy wilted mushy stale expired overripe inedible fresh "
    "rot rots rotting gone_off went_off going_off",
    "broken damaged smashed crushed cracked squashed bruised dented torn ripped",
    "dirty filthy stained grubby unhygienic clean spotless",
    "slow late delayed delay wait waiting queue queues fast quick quickly prompt speedy swift early",
    "arrived arrive delivered received receive turned_up showed_up",
    "respond responded response reply replied answer answered ignored unanswered responsive",
    "wrong incorrect inaccurate",
    "buy buying shop shopping recommend avoid elsewhere again buy_again order_again shop_again use_again",
    "cancel cancelled cancelling canceled cancellation unsubscribe unsubscribed",
    "waste wasted wasteful wastage binned thrown throw_away threw_away",
    "small smaller tiny undersized meagre",
]
# These families also take a verdict or an amount that is said of their subject: "poor value" is "expensive".
SUBJECTS = {
    "expensive overpriced pricey worth affordable afford cheaper bargain value": "value price prices cost costs",
    "variety varied variation repetitive repetition samey boring monotonous": "variety selection range choice",
}


def names(expressions: pd.DataFrame) -> pd.DataFrame:
    """Each expression's theme, by its name in the whole `market` and in its seller's `own` buyers' words.

    A neutral expression has none.
    """
    rated = expressions[expressions["rating"] != 0]
    is_named = _names_its_seller(rated)
    rated = rated.assign(head=rated["head"].mask(is_named, IMPLIED))
    by_words = rated.groupby(["dimension", "rating", "modifier", "head"], dropna=False)
    kinds = by_words["row"].nunique().reset_index(name="comments")
    centre, nearness = np.zeros(len(kinds), int), np.zeros(len(kinds))
    for _, group in kinds.groupby(["dimension", "rating"], dropna=False):
        group = group.sort_values("comments", ascending=False, kind="stable")
        centres, nearness[group.index] = _gather(_gist(group), group["comments"].to_numpy())
        centre[group.index] = group.index[centres]

    kind = by_words.ngroup().to_numpy(int)
    merit = nearness[kind] ** 4 * _fluency(rated).mask(is_named, 0.01)
    said = rated[["seller", "row", "rating", "dimension", "phrase"]].assign(theme=centre[kind], merit=merit)
    said["row"] = said["row"].mask(is_named)  # However often it recurs, a seller's name is a last resort.
    said["dimension"] = said.groupby("dimension", dropna=False).ngroup()
    market = _best_phrases(said, ["rating"])
    favoured = said["merit"].mask(said["phrase"] == market, 3 * said["merit"])  # So that sellers' lists read alike.
    own = _best_phrases(said.assign(theme=market, merit=favoured), ["seller", "rating"])
    return pd.DataFrame({"market": market, "own": own}, dtype="str").reindex(expressions.index)


def table(expressions: pd.DataFrame, themes: pd.Series) -> pd.DataFrame:
    """A row for each theme of these expressions, the most widespread first, with its phrases by frequency."""
    said = expressions.join(themes.rename("theme").dropna(), how="inner")
    keys = ["theme", "dimension", "rating"]
    by_count = said.groupby([*keys, "phrase"]).size().sort_values(ascending=False, kind="stable").reset_index()
    found = said.groupby(keys)["row"].nunique().to_frame("comments")
    found["phrases"] = by_count.groupby(keys)["phrase"].agg(list)
    return found.reset_index().sort_values("comments", ascending=False, kind="stable", ignore_index=True)[COLUMNS]


def _names_its_seller(rated: pd.DataFrame) -> np.ndarray:
    """Whether the head is the seller's name. "Never shop Lidl" cannot name a theme of other shops."""
    words = {seller: meanings.words_of(seller) for seller in rated["seller"].unique()}
    pairs = zip(rated["seller"].tolist(), rated["head"].tolist(), strict=True)
    return np.array([len(head) > 2 and head in words[seller][:1] for seller, head in pairs], bool)


def _gist(kinds: pd.DataFrame) -> np.ndarray:
    """What each pair of a modifier and a head says, as a unit vector."""
    modifier, head = meanings.of(kinds["modifier"]), meanings.of(kinds["head"])
    kin = np.hstack([_likeness(modifier, words, 0.7, 0.85) for words in [*FAMILIES, *SUBJECTS]])
    like_verdict = _likeness(modifier, VERDICTS, 0.55, 0.75)
    judges = np.maximum(like_verdict, _likeness(modifier, AMOUNTS, 0.7, 0.85))
    judged = np.hstack([judges * _likeness(head, words, 0.7, 0.85) for words in SUBJECTS.values()])
    kin[:, len(FAMILIES) :] = np.maximum(kin[:, len(FAMILIES) :], judged)
    kin *= np.arange(kin.shape[1]) == kin.argmax(axis=1, keepdims=True)
    in_family = kin.sum(axis=1, keepdims=True)
    verdict = (1 - in_family) * like_verdict
    is_light = kinds[["modifier"]].isin(LIGHT_VERBS.split()).to_numpy()
    plain = np.maximum(verdict, is_light)
    head_weight = (1 - _likeness(head, VAGUE_HEADS, 0.7, 0.85)) * (plain + (1 - plain) * HEAD_WEIGHT)
    words = (1 - np.maximum(plain, in_family)) * modifier + head_weight * head
    # Each family has an axis of its own, and so have the verdicts and the light verbs.
    return meanings.unit(np.hstack([words, kin, VERDICT_WEIGHT * verdict * ~is_light, is_light], dtype=np.float32))


def _likeness(vectors: np.ndarray, words: str, unlike: float, same: float) -> np.ndarray:
    """From 0, if the cosine with the nearest of these words is `unlike` or less, to 1 if it is `same` or more."""
    nearest = (vectors @ meanings.of(words.split()).T).max(axis=1, keepdims=True)
    return np.interp(nearest, [unlike, same], [0, 1]).astype(np.float32)


def _gather(gists: np.ndarray, comments: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each phrase's centre and its cosine with it. The phrase with most comments near it takes them, and so on."""
    blocks = (gists[at : at + 5000] @ gists[:CENTRES].T for at in range(0, len(gists), 5000))
    near = sparse.vstack([sparse.csr_array(cosines * (cosines >= NEAR)) for cosines in blocks], format="csr")
    around = near.T.tocsr()
    centre, nearness, is_free = np.arange(len(gists)), np.ones(len(gists)), np.ones(len(gists), bool)
    pull = around @ comments
    # A rare phrase that lies between two themes would pull in both, so common phrases are favoured.
    favour = comments[:CENTRES] ** 0.3
    while is_free[:CENTRES].any():
        best = int(np.argmax(np.where(is_free[:CENTRES], (pull * favour).round(3), -1)))
        own = slice(around.indptr[best], around.indptr[best + 1])
        members, cosines = around.indices[own], around.data[own]
        members, cosines = members[is_free[members]], cosines[is_free[members]]
        centre[members], nearness[members] = best, cosines
        is_free[members] = is_free[best] = False
        if len(members) > 1:  # Most centres stand alone, and so take nothing from another that is still free.
            pull -= comments[members] @ near[members]
    return centre, nearness


def _fluency(rated: pd.DataFrame) -> pd.Series:
    """A better name says what it is about, and reads in the usual order: "rude staff", not "rude" or "staff rude"."""
    is_whole = (rated["head"] != IMPLIED) | rated["phrase"].str.removeprefix("not ").str.contains(" ")
    is_clipped = rated["phrase"].str.fullmatch(r"not \w+( \w+)?") & rated["pattern"].isin(["verb", "noun"])  # "not buy"
    return (1.0 + 2 * is_whole + 3 * (rated["pattern"] == "amod")).mask(is_clipped, 0.5)


def _best_phrases(said: pd.DataFrame, among: list[str]) -> pd.Series:
    """The phrase that names each row's theme, chosen from the rows that are alike in the columns `among`."""
    theme = [*among, "dimension", "theme"]
    each = said.groupby(list(dict.fromkeys([*theme, "phrase", "seller"])))
    each = each.agg(merit=("merit", "sum"), comments=("row", "nunique"))
    each["merit"] **= 0.5  # This favours a phrase that many sellers' buyers use.
    phrases = each.groupby([*theme, "phrase"]).sum().round(4).reset_index()

    # "Disappointed" and "disappointing" are left to the dimension that says them most, so no list has them twice.
    phrases["stems"] = phrases["phrase"].str.replace(r"([a-z]{6})[a-z]+", r"\1", regex=True)
    phrases["uses"] = phrases.groupby([*among, "stems", "dimension"])["comments"].transform("sum")
    home = phrases.sort_values("uses", kind="stable").groupby([*among, "stems"])["dimension"].transform("last")
    phrases = phrases.assign(at_home=phrases["dimension"].eq(home), recurs=phrases["comments"] > 1)

    best = phrases.sort_values(["at_home", "recurs", "merit"], ascending=False, kind="stable").drop_duplicates(theme)
    return said[theme].join(best.set_index(theme)["phrase"], on=theme)["phrase"]
