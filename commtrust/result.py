"""What an analysis found, and the questions that can be asked of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from commtrust import display, domains, ratings, themes, trust
from commtrust.errors import InputError
from commtrust.parameters import Parameters
from commtrust.themes.tables import Themes
from commtrust.time import changes, forecast, history

MOST_COMPARED = 2000  # Sellers in `probability_better`, whose time and memory grow with the square of their number.


@dataclass(frozen=True, eq=False)
class Result:
    """What `analyze` found. Each table leads back to the one before it, and so to the buyers' words."""

    comments: pd.DataFrame
    expressions: pd.DataFrame
    profiles: pd.DataFrame
    ranking: pd.DataFrame
    parameters: Parameters

    def summary(self) -> pd.Series:
        """What became of every input row, and how much was understood."""
        rated = self.expressions[self.expressions["rating"] != 0]
        used = self.comments[self.comments["status"] == "used"]
        counts = {
            "rows": len(self.comments),
            **self.comments["status"].value_counts(),
            **{f"used, in {language}": count for language, count in used["language"].value_counts().items()},
            **{f"used, discounted as {why}": count for why, count in used["repeat"].value_counts().items()},
            "comments with a rating": rated["row"].nunique(),
            "positive expressions": (rated["rating"] > 0).sum(),
            "negative expressions": (rated["rating"] < 0).sum(),
            "sellers": len(self.ranking),
            "sellers with no evidence": (~self.ranking["evidence"]).sum(),
        }
        return pd.Series(counts, name=self.parameters.method, dtype=int)

    def probability_better(self, sellers: Sequence[str] | None = None) -> pd.DataFrame:
        """The probability that the seller of each row is truly better than the seller of each column."""
        self._need_intervals("probability_better")
        names = self.ranking["seller"] if sellers is None else self._known(sellers)
        if len(names) > MOST_COMPARED:
            raise InputError(
                f"Every pair of {len(names):,} sellers is too many to compare: the limit is {MOST_COMPARED:,} sellers. "
                "Name those you want, as in probability_better(result.ranking['seller'].head(100))."
            )
        chosen = self.ranking.set_index("seller").loc[names]
        matrix = np.full((len(chosen), len(chosen)), 0.5)
        order = np.argsort(chosen["deviation"].to_numpy(), kind="stable")  # A row then needs one seller's quantiles.
        for done, i in enumerate(order[:-1], 1):
            rest = order[done:]
            matrix[i, rest] = trust.probability_better(chosen.iloc[[i]], chosen.iloc[rest])
            matrix[rest, i] = 1 - matrix[i, rest]
        return pd.DataFrame(matrix, chosen.index, chosen.index.rename("than"))

    def likely_ranks(self) -> pd.DataFrame:
        """For each seller with evidence, the `best` and the `worst` rank that chance leaves open, at `level`."""
        self._need_intervals("likely_ranks")
        return trust.likely_ranks(self.ranking, self.parameters.level)

    def repeats(self) -> pd.DataFrame:
        """Whose feedback was discounted and why: the `comments` concerned, and how many they were `counted` as."""
        table = self.comments[["seller", "status", "repeat", "weight"]].copy()
        read_twice = table["status"].isin(trust.READ_TWICE)
        table["reason"] = table["repeat"].astype("str").mask(read_twice, table["status"])
        found = table.groupby(["seller", "reason"])["weight"].agg(comments="size", counted="sum").reset_index()
        return found.sort_values("counted", key=lambda counted: counted - found["comments"], ignore_index=True)

    def history(self, period: str = "auto") -> pd.DataFrame:
        """Each seller's trust by week, month, quarter or year, overall and by dimension. Empty without dates."""
        return history.by_period(self._unfaded, period)

    def changes(self) -> pd.DataFrame:
        """The clear changes in trust, newest first, each with the `rows` of the comments behind it."""
        return self._changes.copy()

    def explain_change(self, change: Mapping[Any, Any] | pd.Series) -> display.Marked:
        """The comments behind one row of `changes()`, the most telling first."""
        found = self.expressions[self.expressions["row"].isin(change["rows"]) & (self.expressions["rating"] != 0)]
        if change["dimension"] != history.OVERALL:
            found = found[history.series_name(found["dimension"]) == change["dimension"]]
        marked = display.mark(found, self.comments).set_index("row")
        return display.Marked(marked.loc[list(change["rows"])].reset_index())

    def half_lives(self, days: Sequence[float] = forecast.HALF_LIVES) -> pd.DataFrame:
        """How well each `half_life` would have forecast the next quarter, beside never fading (infinity)."""
        return forecast.half_lives(self._unfaded, days)

    def rerank(self, weights: Mapping[str, float]) -> pd.DataFrame:
        """The ranking for one buyer, such as `{"delivery": 3, "item": 1}`."""
        return trust.rerank(self.ranking, self.profiles, weights, self.parameters)

    def explain(self, seller: str, dimension: str | None = None, rating: int | None = None) -> display.Marked:
        """The comments behind a seller's score, or behind one dimension of it, complaints first."""
        (seller,) = self._known([seller])
        if rating not in (None, 1, -1):
            raise InputError(f"Bad rating={rating!r}: should be 1 for praise or -1 for complaints.")
        if dimension is not None:
            domains.check_dimensions([dimension], list(self.profiles["dimension"].unique()))
        found = self.expressions[(self.expressions["seller"] == seller) & (self.expressions["rating"] != 0)]
        for column, wanted in (("dimension", dimension), ("rating", rating)):
            found = found if wanted is None else found[found[column] == wanted]
        return display.mark(found, self.comments)

    def themes(self, seller: str | None = None) -> pd.DataFrame:
        """What buyers keep saying of one seller, or of all: in how many `comments`, and at what `cost` in trust."""
        return self.found_themes.table(None if seller is None else self._known([seller])[0])

    def theme_history(self, theme: str, seller: str | None = None, period: str = "auto") -> pd.DataFrame:
        """The `share` of comments that hold a theme, by week, month, quarter or year. Empty without dates."""
        return self.found_themes.by_period(theme, None if seller is None else self._known([seller])[0], period)

    @property
    def expression_themes(self) -> pd.DataFrame:
        """The theme of each row of `expressions`. Its name in the `market` is its seller's `own` name for it too."""
        said = self.found_themes.said.reindex(self.expressions.index)
        return said[["clause", "nearness", "verdict"]].assign(market=said["theme"], own=said["theme"])

    @cached_property
    def found_themes(self) -> Themes:
        """Found when first asked for, since no score depends on them."""
        found = themes.find(self.expressions, self.comments, self.parameters)
        return Themes(self.expressions.join(found, how="inner"), self.comments, self.profiles, self.parameters)

    def unrated(self, top: int = 30) -> pd.DataFrame:
        """The commonest modifiers that mostly went unrated: candidates for a lexicon of your own."""
        return ratings.unrated(self.expressions, top)

    @cached_property
    def _unfaded(self) -> trust.Market:
        """Every vote at full strength, since in a history each speaks of its own time."""
        return trust.Market.of(self.expressions, self.comments, self.parameters.model_copy(update={"half_life": None}))

    @cached_property
    def _changes(self) -> pd.DataFrame:
        return changes.find(self._unfaded)

    def _need_intervals(self, question: str) -> None:
        if self.parameters.score:
            raise InputError(f"{question}() needs intervals, and your own score function gives none.")

    def _known(self, sellers: Sequence[str]) -> list[str]:
        names = [str(seller) for seller in sellers]
        if unknown := set(names) - set(self.ranking["seller"]):
            raise InputError(f"No seller is called {min(unknown)!r}.")
        return names

    def _overview(self) -> tuple[str, pd.DataFrame]:
        counts = ", ".join(f"{name} {count:,}" for name, count in self.summary().items())
        columns = ["rank", "seller", "trust", "lower", "upper", "comments", "evidence"]
        columns += [name for name in ("complaints", "stars", "repeats") if self.ranking.get(name, pd.Series()).any()]
        return f"CommTrust, {self.parameters.method} method: {counts}.", self.ranking[columns].head(20).round(3)

    def __repr__(self) -> str:
        caption, top = self._overview()
        return f"{caption}\n{top.to_string(index=False)}"

    def _repr_html_(self) -> str:
        caption, top = self._overview()
        return display.inert(f"<p>{caption}</p>{top.to_html(index=False, border=0)}")
