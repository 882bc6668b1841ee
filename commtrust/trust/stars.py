"""The ranking by comments beside the ranking by the platform's own ratings."""

import pandas as pd


def agreement(ranking: pd.DataFrame) -> float:
    """Kendall's tau between trust and stars: 1 if they order every pair alike. NaN if either orders none."""
    both = _with_both(ranking)
    varies = both["trust"].nunique() > 1 and both["stars"].nunique() > 1
    return both["trust"].corr(both["stars"], method="kendall") if varies else float("nan")


def disagreements(ranking: pd.DataFrame, top: int = 5) -> pd.DataFrame:
    """The sellers whose two ranks are furthest apart. Sellers that tie share the mean of their places."""
    both = _with_both(ranking)
    places = both[["trust", "stars"]].rank(ascending=False).add_prefix("by ")
    gap = (places["by trust"] - places["by stars"]).abs()
    table = both[["seller", "comments", "complaints", "trust", "stars"]].join(places)
    return table.loc[gap[gap > 0].nlargest(top).index].reset_index(drop=True)


def _with_both(ranking: pd.DataFrame) -> pd.DataFrame:
    sellers = ranking[ranking["evidence"]].reindex(columns=["seller", "comments", "complaints", "trust", "stars"])
    return sellers.dropna(subset="stars")
