"""Rebuild a language's learned tables from public data and our own labels.

    python tools/ratings/learn_lexicon.py en|hi

Needs the `learn` extra, and NLTK_DATA naming a folder with sentiwordnet, opinion_lexicon and pros_cons.
"""

import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import word_knowledge
from labelled import phone_aspects, training_texts
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit, log_softmax

from commtrust import dimensions, domains, expressions, languages, parsing, preprocessing, ratings
from commtrust.expressions.context import design_matrix
from commtrust.parameters import Parameters

Loss = Callable[[np.ndarray], tuple[float, np.ndarray]]  # Weights -> loss and gradient.

# How much a label counts. Other people's opinion spans follow other conventions than ours.
TRUST = {"aste": 0.6, "dmaste": 0.3, "oats": 0.3, "pros_cons": 0.3}
PENALTY = {
    "tone": (1.0, 0.1),
    "ratings": (2.0, 0.05),
    "dimensions": (0.7, 0.1),
    "warmth": (1.0, 3.0),
}  # On features, and on word vectors.
PEOPLE_WEIGHT = 3
SMALLEST_WEIGHT = 0.04
FOLDS = 3


def candidates_of(texts: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """The pipeline's own candidates, each with the `bag` (labelled opinion) that it lies in, or -1."""
    comments = texts[["comment"]].assign(row=texts.index, status="used")
    found = expressions.extract(parsing.parse(preprocessing.split_sentences(comments, p), p), p)
    found = found.join(texts[["comment", "source", "domain", "sign"]], on="row").rename(columns={"sign": "overall"})
    found["shared"] = found.duplicated(["row", "modifier_at"])

    labels = texts["opinions"].dropna().explode().dropna()
    labels = pd.DataFrame(labels.tolist(), labels.index, ["start", "end", "sign", "dimensions"]).rename_axis("row")
    labels = labels.reset_index().rename_axis("bag").reset_index()
    pairs = found[["row", "modifier_at", "modifier_end"]].reset_index().merge(labels, on="row")
    # A label on a word that is no candidate ("would", "too") passes to the words beside it.
    gap = np.maximum(pairs["modifier_at"] - pairs["end"], pairs["start"] - pairs["modifier_end"]) + 1
    pairs = pairs[(gap <= 0) | ((gap.groupby(pairs["bag"]).transform("min") > 0) & (gap <= 8))]
    narrowest = pairs.iloc[np.argsort(pairs["end"] - pairs["start"], kind="stable")].drop_duplicates("index")
    found = found.join(narrowest.set_index("index")[["bag", "sign", "dimensions"]])
    return found.fillna({"bag": -1, "sign": 0}).astype({"bag": int, "sign": int})


def feature_names(contexts: pd.Series, always: list[str], least: int = 2) -> pd.Index:
    counts = Counter(feature for context in contexts.tolist() for feature in context.split(" "))
    return pd.Index(sorted({feature for feature, count in counts.items() if count >= least}.union(always)))


def fit(
    loss: Loss, features: pd.Index, outputs: int, knowledge: pd.DataFrame, roles: list[str], task: str
) -> np.ndarray:
    """Ridge-penalised weights. A word's weight is its own part plus a part shared with words like it."""
    places = [features.get_indexer(f"{role}=" + knowledge.index) for role in roles]
    own_penalty, shared_penalty = PENALTY[task]
    vectors, size = knowledge.to_numpy(np.float32), len(features) * outputs

    def unpack(x: np.ndarray) -> np.ndarray:
        weights = x[:size].reshape(-1, outputs) / own_penalty**0.5
        for place, shared in zip(places, x[size:].reshape(len(roles), -1, outputs), strict=True):
            weights[place] += vectors @ shared.astype(np.float32) / shared_penalty**0.5
        return weights

    def objective(x: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = loss(unpack(x))
        shared = [(vectors.T @ gradient[place].astype(np.float32)).ravel() / shared_penalty**0.5 for place in places]
        return value + x @ x / 2, np.concatenate([gradient.ravel() / own_penalty**0.5, *shared]) + x

    start = np.zeros(size + len(roles) * vectors.shape[1] * outputs)
    return unpack(
        minimize(objective, start, jac=True, method="L-BFGS-B", options={"maxiter": 200, "maxcor": 6, "ftol": 1e-5}).x
    )


def learn_tone(found: pd.DataFrame, knowledge: pd.DataFrame) -> tuple[pd.Series, np.ndarray]:
    """Weights whose sum over a clause gives its sign, and each candidate's tone from weights that did not see it."""
    kinds = ("modifier=", "pair=", "left=", "right=", "under=", "negated=", "negator=", "mood=", "in_mood=", "mood_")
    features = feature_names(found["context"], list("modifier=" + knowledge.index))
    features = features[features.str.startswith(kinds)]
    plain, negated = ratings.split_by_negation(found, features)
    held = plain - negated

    # One example is a whole text with a sign, or a clause whose opinions agree.
    whole = found["overall"].notna()
    example = pd.factorize(np.where(whole, -1 - found["row"], found["clause"]))[0]
    signs = found["overall"].fillna(found["sign"]).groupby(example)
    target = np.sign(signs.max() + signs.min()).to_numpy()
    first = found.groupby(example)[["row", "source"]].first()
    weight = first["source"].map(TRUST).fillna(1).to_numpy() * np.where(target == 0, 0.3, 1)
    sums = sparse.csr_array((np.bincount(example)[example] ** -0.25, (example, np.arange(len(found))))) @ held

    def weights_from(chosen: np.ndarray) -> np.ndarray:
        x, y, w = sums[chosen], (target[chosen] + 1) / 2, weight[chosen]

        def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
            z = x @ weights[:, 0]
            return w @ (np.logaddexp(0, z) - y * z), (x.T @ (w * (expit(z) - y)))[:, None]

        return fit(loss, features, 1, knowledge, ["modifier"], "tone")[:, 0]

    # The phone reviews stand twice, with our labels and with their sign, so folds go by text.
    tone, fold = np.zeros(len(found)), found["fold"].to_numpy()
    for k in range(FOLDS):
        tone[fold == k] = held[fold == k] @ weights_from(found["fold"].groupby(example).first().to_numpy() != k)
    return pd.Series(weights_from(np.ones(len(target), bool)), features), tone


def learn_ratings(found: pd.DataFrame, tone: np.ndarray, knowledge: pd.DataFrame) -> pd.DataFrame:
    """Softmax regression in which exactly one candidate of each labelled opinion has its sign."""
    around = ratings.surroundings(tone, found)
    chosen = (found["overall"].isna() & ~found["shared"]).to_numpy()
    found, around = found[chosen], around[chosen]
    # Features that name the source soak up its labelling habits, and are then thrown away.
    implied = np.where(found["head"] == expressions.IMPLIED, "implied", "named")
    habits = (" source=" + found["source"] + " source=" + found["source"] + implied).where(
        found["source"].isin(TRUST), ""
    )
    found = found.assign(context=found["context"] + habits)
    ours = found[(found["sign"] != 0) & ~found["source"].isin(TRUST)]
    pairs = ours["context"].str.extract(r"(pair=\S+)")[0]  # Worth keeping even if they are seen once.
    features = feature_names(found["context"], [*("modifier=" + knowledge.index), *pairs])
    plain, negated = ratings.split_by_negation(found, features)
    plain = sparse.hstack([plain, sparse.csr_array(around.to_numpy())], format="csr")
    negated.resize(plain.shape)
    features = features.append(around.columns)

    weight = found["source"].map(TRUST).fillna(1).to_numpy()
    member = np.flatnonzero(found["bag"] >= 0)
    bag, side = pd.factorize(found["bag"].iloc[member])[0], (found["sign"].to_numpy()[member] < 0).astype(int)
    bag_weight = np.bincount(bag, weight[member]) / np.bincount(bag)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp((plain @ weights + negated @ weights[:, ::-1]).clip(-50, 50))
        total, in_bag = 1 + odds.sum(axis=1), np.bincount(bag, odds[member, side])
        error = odds / total[:, None]
        error[member, side] -= odds[member, side] / in_bag[bag]
        error *= weight[:, None]
        return weight @ np.log(total) - bag_weight @ np.log(in_bag), plain.T @ error + negated.T @ error[:, ::-1]

    table = pd.DataFrame(fit(loss, features, 2, knowledge, ["modifier"], "ratings"), features, ratings.SIGNS)
    return table[~features.str.startswith("source=")]


def learn_dimensions(found: pd.DataFrame, knowledge: pd.DataFrame, p: Parameters) -> pd.DataFrame:
    """Softmax regression on the labelled opinions' words, starting from the domain's seed words."""
    seeds, roles = dimensions.seed_weights(p) / 3, ["modifier", "head", "near"]
    found = found[(found["domain"] == p.domain) & (found["dimensions"].str.len() > 0)]
    # Of the words in a labelled span, the likeliest carries the opinion.
    found = found[found["likelihood"] >= found.groupby("bag")["likelihood"].transform("max") / 2]
    found = found[~found["shared"] | (found["dimensions"].str.len() > 1)]
    # M-ABSA files "good seller" under customer service, where our seed words have a dimension for it.
    people = by_people(found, p.language)
    people = people[~people["head"].isin(domains.seed_words(p).get("seller", []))]
    found = pd.concat([found, *[people] * PEOPLE_WEIGHT])
    features = feature_names(found["context"], [*seeds.index, *(f"{r}={w}" for r in roles for w in knowledge.index)])
    held = design_matrix(found["context"], features)
    start = seeds.reindex(features, fill_value=0).to_numpy()
    allowed = np.array([[name in names for name in seeds] for names in found["dimensions"]])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        probability = np.exp(log_softmax(held @ (weights + start), axis=1))
        right = (probability * allowed).sum(axis=1, keepdims=True) + 1e-30
        return -np.log(right).sum(), held.T @ (probability - probability * allowed / right)

    return pd.DataFrame(
        fit(loss, features, seeds.shape[1], knowledge, roles, "dimensions") + start, features, seeds.columns
    )


def by_people(found: pd.DataFrame, language: str) -> pd.DataFrame:
    """The opinions that touch an aspect which people labelled, with their dimension in place of ours."""
    both = found.merge(phone_aspects(language), on="comment")
    modifier, head = (
        both[at].between(both["aspect_start"], both["aspect_end"], "left") for at in ("modifier_at", "head_at")
    )
    return both.assign(dimensions=[[name] for name in both["dimension"]])[(modifier | head).fillna(False)]


def known_words(found: pd.DataFrame, language: str) -> pd.DataFrame:
    """By stem: a vector and lexicon scores, for the words of the training texts and of the lexicons."""
    grammar, lexicons = languages.module(language, "grammar"), word_knowledge.lexicon_scores()
    counts = found["modifier"].value_counts()
    words = [*counts.index[(counts > 1) | (language == "hi")]]
    if language == "en":
        words += [word for word in lexicons.index if word.isalpha()]
    stems = pd.Series(words, [word.replace(" ", "_") if " " in word else grammar.stem(word) for word in words])
    stems = stems[~stems.index.duplicated()].sort_index()
    scores = lexicons.reindex(stems, fill_value=0).to_numpy() / 4
    return pd.DataFrame(np.hstack([word_knowledge.vectors(stems.tolist(), language), scores]), stems.index)


def save(table: pd.DataFrame, path: Path, smallest: float = 0) -> None:
    table = table[table.abs().max(axis=1) >= smallest].round(2 if smallest else 4) + 0.0
    options = {"sep": "\t", "quoting": 3, "lineterminator": "\n", "compression": {"method": "gzip", "mtime": 0}}
    table.sort_index().rename_axis("feature").to_csv(path, float_format="%g", **options)
    print(f"{path.name}: {len(table):,} rows")


def prepare(language: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    texts = training_texts(language)
    found = candidates_of(texts, Parameters.of(language=language))
    found["fold"] = pd.factorize(texts["comment"])[0][found["row"]] % FOLDS
    return found, known_words(found, language)


def main(language: str) -> None:
    found, knowledge = prepare(language)
    folder = languages.folder(language)

    tone_weights, tone = learn_tone(found, knowledge)
    weights = pd.concat([tone_weights.rename("tone"), learn_ratings(found, tone, knowledge)], axis=1).fillna(0)
    always = ~weights.index.str.contains("=") | weights.index.str.startswith(("warm=", "cold="))
    save(weights[always | (weights.abs().max(axis=1) >= SMALLEST_WEIGHT)].round(2), folder / "ratings.tsv.gz")

    found["likelihood"] = ratings.probabilities(found, weights).sum(axis=1)
    for domain in sorted(set(found["domain"]) - {""}):
        p = Parameters.of(language=language, domain=domain)
        save(learn_dimensions(found, knowledge, p), domains.learned(p, "dimensions"), 4 * SMALLEST_WEIGHT)

    if language == "en":
        prior = word_knowledge.sentiwordnet()
    else:  # Hindi has no SentiWordNet that we may ship, so the paper's method takes each word's learned tone.
        words = found.loc[found["tag"].isin(["ADJ", "ADV"]), "modifier"].drop_duplicates()
        stems = "modifier=" + words.map(languages.module(language, "grammar").stem)
        score = pd.Series(np.tanh(tone_weights.reindex(stems).to_numpy() / 2), words).loc[lambda s: s.abs() > 0.3]
        score = pd.concat([score.add_suffix(f"|{tag}") for tag in ("ADJ", "ADV")])
        prior = pd.DataFrame({"mean": score, "first": score})
    save(prior, folder / "prior_polarity.tsv.gz")


if __name__ == "__main__":
    main(sys.argv[1])
