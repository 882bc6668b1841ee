"""What a manager asks of the themes: how common each is, what it costs, and how it has moved."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import betaincinv

from commtrust import trust
from commtrust.errors import InputError
from commtrust.parameters import Parameters
from commtrust.themes import given
from commtrust.time import history

COLUMNS = ["theme", "dimension", "rating", "comments", "cost", "example", "phrases", "verdict"]
EXAMPLE_WORDS = (4, 14)  # A clause of this length is enough of a story, and still a line.
EXAMPLES = 8  # Of each theme, in its file.


@dataclass(frozen=True, eq=False)
class Themes:
    said: pd.DataFrame  # The rated expressions, joined with what `themes.find` gave.
    comments: pd.DataFrame
    profiles: pd.DataFrame
    p: Parameters

    def table(self, seller: str | None = None) -> pd.DataFrame:
        """A row for each theme, the most widespread first, and bare verdicts last."""
        said, costs = _of(self.said, seller), _of(self.costs.reset_index(), seller)
        cost = costs.groupby("theme")["cost"].sum() / (self.profiles["seller"].nunique() if seller is None else 1)
        keys = ["theme", "rating"]
        found = said.groupby(keys).agg(comments=("row", "nunique"), verdict=("verdict", "all"))
        found["dimension"] = _commonest_first(said, "dimension").first()
        found["phrases"] = _commonest_first(said, "phrase").agg(list)
        found["example"] = best_first(said).groupby(keys)["clause"].first()
        found = found.reset_index()
        found["cost"] = cost.reindex(found["theme"], fill_value=0).to_numpy() * (found["rating"] < 0)
        order = found.sort_values(["verdict", "comments", "cost"], ascending=[True, False, False], ignore_index=True)
        return order[COLUMNS]

    @cached_property
    def costs(self) -> pd.Series:
        """By seller and theme, the trust that complaints take. A bare verdict's part goes to its comment's reasons."""
        cast = trust.votes(self.said, self.p, self.comments)
        cast = cast.assign(cost=trust.costs(cast, self.profiles))[cast["rating"] < 0].dropna(subset="theme")
        of_reasons = cast["cost"].mask(cast["verdict"].astype(bool), 0)
        shares = of_reasons / of_reasons.groupby(cast["row"]).transform("sum")
        cast["cost"] = (shares * cast.groupby("row")["cost"].transform("sum")).fillna(cast["cost"])
        return cast.groupby(["seller", "theme"])["cost"].sum()

    def by_period(self, theme: str, seller: str | None = None, period: str = "auto") -> pd.DataFrame:
        """In each period, the `comments` that hold a theme, their `share` of all, and its Jeffreys interval."""
        rows = self.said.loc[self.said["theme"] == theme, "row"]
        if rows.empty:
            raise InputError(f"No theme is called {theme!r}. The column 'theme' of themes() lists them.")
        read = _of(history.dated(self.comments).query("status == 'used'"), seller)
        period = history.choose_period(read.assign(seller=""), period)
        counts = read["row"].isin(rows).groupby(history.first_day(read["date"], period).rename("period"))
        holding, total = counts.sum(), counts.size()
        share, tail = holding / total, (1 - self.p.level) / 2
        lower, upper = (betaincinv(holding + 0.5, total - holding + 0.5, end) for end in (tail, 1 - tail))
        columns = {"comments": holding, "share": share, "lower": np.fmin(lower, share), "upper": np.fmax(upper, share)}
        return pd.DataFrame(columns).reset_index()

    def to_yaml(self) -> str:
        """The user's own themes and the recurring ones, complaints first, as a file for the parameter `themes`."""
        recurring = self.table().query("comments > 1 and not verdict").sort_values("rating", kind="stable")
        said = best_first(self.said).drop_duplicates(["theme", "clause"]).groupby("theme").head(EXAMPLES - 1)
        examples = said.groupby("theme")["clause"].agg(list)
        found = {name: list(dict.fromkeys([name, *examples[name]])) for name in recurring["theme"]}
        return given.to_yaml(found | given.read(self.p))


def _of(table: pd.DataFrame, seller: str | None) -> pd.DataFrame:
    return table if seller is None else table[table["seller"] == seller]


def _commonest_first(said: pd.DataFrame, column: str) -> Any:
    counts = said.groupby(["theme", "rating", column]).size().sort_values(ascending=False, kind="stable")
    return counts.reset_index().groupby(["theme", "rating"])[column]


def best_first(said: pd.DataFrame) -> pd.DataFrame:
    """The clauses that make the best examples: of a fair length, and central to their theme."""
    fits = (said["clause"].str.count(" ") + 1).between(*EXAMPLE_WORDS)
    return said.assign(fits=fits).sort_values(["fits", "nearness", "clause"], ascending=False)
