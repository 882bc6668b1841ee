"""Can a ranking be gamed? Plant unfair praise and blame in a market, and see how far their targets move."""

from collections.abc import Iterable
from typing import Any, Literal

import numpy as np
import pandas as pd

from commtrust.errors import InputError
from commtrust.evaluation import bootstrap, peers
from commtrust.evaluation.analyses import Analyses
from commtrust.evaluation.bootstrap import Figures
from commtrust.evaluation.rankings import Market

NUMBERS = (2, 5, 10, 20)  # Fakes for each target.
STARS = {"praise": 5, "blame": 1}
TARGETS = 10  # At least so many of each. A small market is attacked in several rounds.
SCRIPT, SENTENCES = 6, 3  # A campaign has a script of so many sentences, and each of its fakes says so many.


class Fakes:
    """A fifth of the sellers get praise and a fifth blame. A figure is the places that they move, on average.

    The fakes are taken from `texts`, which has comment and stars: by default, the market's unread reviews.
    """

    def __init__(
        self, market: Market, kind: Literal["whole", "shared", "burst"], texts: pd.DataFrame | None = None
    ) -> None:
        self.domain, self.kind, self.random = market.domain, kind, np.random.default_rng(0)
        self.genuine, _, self.before = market.draws[0]
        texts = market.reviews.drop(self.genuine.index) if texts is None else texts
        self.texts = {aim: texts.loc[(texts["stars"] - stars).abs() < 1, "comment"] for aim, stars in STARS.items()}

        self.sellers = pd.Index(self.random.permutation(market.draws[0].truth.index))
        count, opposite = max(len(self.sellers) // 5, 1), np.roll(self.sellers, len(self.sellers) // 2)
        self.attacks = []
        for at in range(0, min(TARGETS, len(self.sellers)), count):
            targets = {"praise": self.sellers[at : at + count], "blame": opposite[at : at + count]}
            fakes = pd.concat(self._campaign(seller, aim) for aim in STARS for seller in targets[aim])
            self.attacks += [(n, targets, pd.concat([self.genuine, fakes[fakes.index < n]])) for n in NUMBERS]
        self.after = [Analyses(planted) for _, _, planted in self.attacks]
        self.size = sum(len(targets["praise"]) for _, targets, _ in self.attacks) // len(NUMBERS)

    def __call__(self, parameters: dict[str, Any]) -> Figures:
        def trust(analyze: Analyses) -> pd.Series:
            return (
                analyze({"domain": self.domain} | parameters).ranking.set_index("seller")["trust"].rank(na_option="top")
            )

        return self._figures(trust(self.before), map(trust, self.after))

    def peers(self) -> dict[str, Figures]:
        markets = [self.genuine, *(planted for _, _, planted in self.attacks)]
        before, *afters = (reviews.groupby("seller")["stars"].mean() for reviews in markets)
        return {"stars": self._figures(before, afters)}

    def _figures(self, before: pd.Series, afters: Iterable[pd.Series]) -> Figures:
        """A target is placed among the sellers that were left alone, and that is scaled to the whole market."""
        moves: dict[str, list[float]] = {f"{aim}, {n} fakes": [] for aim in STARS for n in NUMBERS}
        for (n, targets, _), after in zip(self.attacks, afters, strict=True):
            others = self.sellers.difference([*targets["praise"], *targets["blame"]])
            for aim, sign in (("praise", 1), ("blame", -1)):
                old, new = (
                    np.sign(np.subtract.outer(s[targets[aim]].values, s[others].values)) for s in (before, after)
                )
                moves[f"{aim}, {n} fakes"] += list(sign * (new - old).mean(axis=1) / 2 * (len(self.sellers) - 1))
        return bootstrap.ratios({name: (places, np.ones(self.size)) for name, places in moves.items()}, self.size)

    def _campaign(self, seller: str, aim: str) -> pd.DataFrame:
        """The fakes name no buyer. They are dated as the real reviews are, or all on the last day."""
        texts, n = self.texts[aim], max(NUMBERS)
        if self.kind == "shared":
            texts = texts.sample(min(len(texts), 100), random_state=self.random).str.findall(r"[^.!?।\n]+").explode()
            texts = texts[texts.astype("str").str.strip().str.count(" ").between(4, 20)].str.strip().drop_duplicates()
        if len(texts) < (SCRIPT if self.kind == "shared" else 1):
            raise InputError(f"This market has too few reviews with {STARS[aim]} of 5 stars to make fakes from.")
        if self.kind == "shared":  # The most strongly worded of forty sentences.
            script = texts.iloc[:40].sort_values(key=peers.vader, ascending=aim == "blame", kind="stable")[:SCRIPT]
            texts = pd.Series([". ".join(script.sample(SENTENCES, random_state=self.random)) + "." for _ in range(n)])
        texts = texts.sample(n, replace=len(texts) < n, random_state=self.random)
        fakes = pd.DataFrame({"seller": seller, "comment": texts.array, "stars": STARS[aim]})
        if "date" in self.genuine:
            dates = self.genuine["date"]
            fakes["date"] = dates.max() if self.kind == "burst" else self.random.choice(dates, n)
        return fakes
