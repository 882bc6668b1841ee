"""Match each expression, in its context, to the names and words of a domain's dimensions.

An opinion goes to a particular dimension only if it is clearly about that. The rest belong to the thing as a whole.
"""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import yaml
from scipy.special import logsumexp

from commtrust.dimensions import meanings
from commtrust.domains import OTHER, Words

TEMPERATURE = 0.08  # The rating model was trained so that cosines over this are log odds.
MEANING = 1.35  # The weight of what an opinion is about, beside the words that it uses.
FEW_WORDS = 4  # With this many words a dimension, its nearest word and its centre count alike. More words count more.
WORDS_WORTH = 5  # In its centre, a dimension's own words count as this many of the market's opinions.
HEAD_START = 2.25  # Log odds for the whole.
UNCOVERED = 0.4  # The whole also gets this share of the lead that an everyday subject has over every dimension's words.
LEEWAY = 5.5  # From this lead up, a circumstance is no part of the whole, and goes to "other".
LISTED = {"modifier": 4.0, "head": 2.5}  # Log odds for the dimension that lists this word of an expression.
IN_SENTENCE = 3.0  # Log odds for one of a dimension's words in the sentence, and less for one that is only like them.
UNLIKE = 0.3  # Two words with a cosine below this have nothing in common.
SUBJECTS = yaml.safe_load(Path(__file__).with_name("subjects.yaml").read_bytes())


def with_other(domain: Words) -> Words:
    """The domain with "other" as its last dimension."""
    return {name: words for name, words in domain.items() if name != OTHER} | {OTHER: domain.get(OTHER, [])}


class Matcher:
    """A domain's dimensions as places among the meanings. Each has its words, and a centre."""

    def __init__(self, domain: Words) -> None:
        listed = [[name, *words] if name != OTHER else words for name, words in with_other(domain).items()]
        self.keys = [{meanings.stem_of(word): word for word in own if meanings.words_of(word)} for own in listed]
        general = _general(self.keys)
        self.keys[general].setdefault("overall", "overall")  # To the model, a bare verdict is about this.
        self.wholeness = np.zeros(len(self.keys))
        self.wholeness[general] = 1
        if general != 0 and meanings.stem_of(listed[0][0]) in SUBJECTS["wholes"]:
            self.wholeness[[0, general]] = 1, 0.5  # As "item" before "seller": the first takes most that is left.
        self.vectors = [meanings.of(list(own.values())) for own in self.keys]
        self.centre_share = FEW_WORDS / (FEW_WORDS + np.mean([len(own) for own in self.keys[:-1]]))
        self.centres = meanings.unit(np.array([own.sum(axis=0) for own in self.vectors]))

    def clues(self, rated: pd.DataFrame, comments: pd.DataFrame) -> np.ndarray:
        """Expressions by dimensions: the log odds that come from the words of each expression and its sentence."""
        odds = np.zeros((len(rated), len(self.keys)))
        # A neutral expression counts in no score, and another extractor's paraphrase has no place in a sentence.
        if (is_read := ((rated["rating"] != 0) & rated["modifier_at"].notna()).to_numpy()).any():
            odds[is_read] = IN_SENTENCE * self._likeness(*_sentence_words(rated[is_read], comments))
        odds[:, self.wholeness > 0] /= 2  # A sentence may name the whole whatever it is about.
        for role, weight in LISTED.items():
            numbers, words = pd.factorize(rated[role])
            stems = words.map(meanings.stem_of)
            odds += weight * np.column_stack([stems.isin(own.keys() - SUBJECTS["broad"]) for own in self.keys])[numbers]
        return odds

    def log_odds(self, subject: np.ndarray, clues: np.ndarray) -> np.ndarray:
        """Expressions by dimensions, from what each is about and from its `clues`."""
        nearest = np.column_stack([logsumexp(subject @ own.T / TEMPERATURE, axis=1) for own in self.vectors])
        central = subject @ self.centres.T / TEMPERATURE
        odds = MEANING * (self.centre_share * central + (1 - self.centre_share) * nearest) + clues
        circumstance_lead, quality_lead = (
            (subject @ meanings.of(SUBJECTS[kind]).T).max(axis=1) / TEMPERATURE - nearest.max(axis=1)
            for kind in ("circumstances", "qualities")
        )
        odds += np.outer(HEAD_START + UNCOVERED * np.maximum(circumstance_lead, quality_lead), self.wholeness)
        odds[:, -1] = np.maximum(odds[:, -1], odds[:, self.wholeness > 0].max(axis=1) + circumstance_lead - LEEWAY)
        return odds

    def move_centres(self, chunks: list[pd.DataFrame], clues: list[np.ndarray]) -> None:
        """Move each centre towards the market's opinions that match it, since a few words say little."""
        totals = WORDS_WORTH * self.centres.astype(float)
        for chunk, own in zip(chunks, clues, strict=True):
            is_opinion = (chunk["rating"] != 0).to_numpy()
            subject = meanings.of_expressions(chunk[is_opinion])
            best = self.log_odds(subject, own[is_opinion]).argmax(axis=1)
            totals += np.eye(len(totals))[best].T @ subject
        self.centres = meanings.unit(totals).astype(np.float32)

    def _likeness(self, words: pd.Series, firsts: np.ndarray, sentence: np.ndarray) -> np.ndarray:
        """Expressions by dimensions: 1 where the sentence has one of its words, down to 0 where none is like them."""
        numbers, distinct = pd.factorize(words)
        vectors = meanings.of(distinct)
        cosines = np.column_stack([(vectors @ own.T).max(axis=1, initial=0) for own in self.vectors])
        cosines[distinct.str.removesuffix("s").isin(SUBJECTS["broad"])] = 0
        return np.interp(np.maximum.reduceat(cosines[numbers], firsts), [UNLIKE, 1], [0, 1])[sentence]


def _general(keys: list[dict[str, str]]) -> int:
    """Which dimension takes a bare verdict, such as "Excellent!". In a domain of particulars, "other" does."""
    leading = [{key.split()[0] for key in own} for own in keys]  # "Overall impression", but not "delivery experience".
    naming = [set(keys[0]), *(own.keys() & next(iter(own), "").split() for own in keys[1:])]
    places = [(word, leading) for word in SUBJECTS["verdicts"]] + [(word, naming) for word in SUBJECTS["wholes"]]
    return next((k for word, place in places for k, own in enumerate(place) if word in own), -1)


def _sentence_words(rated: pd.DataFrame, comments: pd.DataFrame) -> tuple[pd.Series, np.ndarray, np.ndarray]:
    """The words of the sentences that hold expressions, where each sentence starts in them, and each expression's."""
    own = comments[comments["row"].isin(rated["row"])]
    # Arrow splits far quicker than pandas. With the comments laid end to end, a modifier's place finds its sentence.
    texts = pa.array(own["comment"].astype("str"))
    sentences = pc.list_flatten(pc.split_pattern_regex(texts, r"[.!?।\n]"))
    lengths = pc.utf8_length(texts).to_numpy() + 1
    starts = pd.Series(lengths.cumsum() - lengths, own["row"])
    places = starts[rated["row"]].to_numpy() + rated["modifier_at"].fillna(0).to_numpy(int)
    ends = (pc.utf8_length(sentences).to_numpy() + 1).cumsum()
    wanted, sentence = np.unique(np.searchsorted(ends, places, side="right"), return_inverse=True)
    plain = pc.replace_substring_regex(pc.utf8_lower(sentences.take(wanted)), "[,;:()]", " ")
    lists = pc.utf8_split_whitespace(plain)
    sizes = pc.list_value_length(lists).to_numpy()
    return pd.Series(pd.array(pc.list_flatten(lists), "str")), sizes.cumsum() - sizes, sentence
