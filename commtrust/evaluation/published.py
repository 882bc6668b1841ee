"""Every derived value in the two papers' tables, recomputed from the printed values that it rests on."""

from collections.abc import Iterator
from itertools import permutations, product
from typing import Any

import numpy as np
import pandas as pd

from commtrust.errors import InputError
from commtrust.paths import shipped
from commtrust.study.measures import kendall, rank_diff
from commtrust.trust import overall_trust

ROUNDING = 0.0002  # What four rounded terms can add up to.
Check = tuple[str, str, str, float, float, str]
COLUMNS = ["table", "of", "quantity", "printed", "recomputed", "verdict"]


def table(name: str) -> pd.DataFrame:
    """A table as printed, such as "commtrust_5" or "hindi_2a". data/README.md lists them."""
    return pd.read_csv(shipped("data") / "published" / f"{name}.csv", encoding="utf-8")


def site_ranks(site: str) -> pd.DataFrame:
    """One site's half of CommTrust's Table 5."""
    if site.lower() not in ("ebay", "amazon"):
        raise InputError(f"Bad parameter site={site!r}: should be 'eBay' or 'Amazon'.")
    ranks = table("commtrust_5").set_index("seller")
    return ranks[ranks.pop("site").str.lower() == site.lower()]


def correlations() -> pd.DataFrame:
    """The last rows of CommTrust's Tables 5, 6 and 7: how well each ranking agrees with the judges'."""
    rows = []
    for printed in table("commtrust_correlations").itertuples():
        sellers = table(f"commtrust_{printed.table}").query("site == @printed.site")
        judges, ranks = sellers["comment_rank"], sellers[printed.column].rank(ascending=printed.table == 5)
        of = printed.site if printed.table == 5 else f"{printed.site}, K = {printed.column[1:]}"
        found = kendall(ranks, judges)._asdict()
        found |= {"rank_diff": rank_diff(ranks, judges)} if printed.table == 5 else {}
        untied = [kendall(order, judges)._asdict() for order in _ways_to_break_ties(ranks)]
        for quantity, value in found.items():
            claim = getattr(printed, quantity)
            *check, verdict = _check(f"CommTrust {printed.table}", of, quantity, claim, value)
            if verdict == "differs" and any(abs(other[quantity] - claim) <= ROUNDING for other in untied):
                verdict = "reproduces once a tie is broken"
            rows.append((*check, verdict))
    return pd.DataFrame(rows, columns=COLUMNS)


def baselines() -> pd.DataFrame:
    """Tau of each figure in Tables 3, 4 and 6 with Table 5's two rankings. A tau of 1 is the same order."""
    rows = []
    for site, name, figures in (
        ("eBay", "commtrust_3", ["feedback_score", "comments", "positive_percent"]),
        ("Amazon", "commtrust_4", ["comments", "stars"]),
    ):
        ranks = table("commtrust_5").merge(table("commtrust_6"))
        sellers = ranks[ranks["site"] == site].merge(table(name))
        for figure in [*figures, "K4", "K7", "K10"]:
            taus = [kendall(-sellers[figure], sellers[rank]).tau for rank in ("site_rank", "comment_rank")]
            rows.append((site, figure.replace("_", " ").replace("K", "CommTrust, K = "), *taus))
    return pd.DataFrame(rows, columns=["site", "ranked by", "tau with the site's rank", "tau with the judges"])


def profile_scores() -> pd.DataFrame:
    """Eq. 1 on Tables 8 and 9 should give their last column and Table 6; their plain means should give Table 7."""
    rows: list[Check] = []
    for site, number in (("eBay", 8), ("Amazon", 9)):
        profiles = table(f"commtrust_{number}")
        trust, weight = profiles.filter(like="trust_"), profiles.filter(like="weight_")
        weighted, unweighted = (table(f"commtrust_{n}").set_index("site").loc[site, "K4"] for n in (6, 7))
        rows += _by_seller(f"CommTrust {number}", site, "overall", profiles["overall"], overall_trust(trust, weight))
        rows += _by_seller("CommTrust 6", site, "weighted score", weighted, overall_trust(trust, weight))
        rows += _by_seller("CommTrust 7", site, "unweighted score", unweighted, trust.mean(axis=1))
    return pd.DataFrame(rows, columns=COLUMNS)


def head_clusters() -> pd.DataFrame:
    """CommTrust's Table 10: each head's dimension in each clustering. One listed twice goes to its larger count."""
    heads = table("commtrust_10").sort_values("count", ascending=False).drop_duplicates(["clustering", "head"])
    return heads.pivot(index="head", columns="clustering", values="dimension").astype("Int64")


def totals() -> pd.DataFrame:
    """The number of comments in each paper's text, against the sum of its table."""
    rows = [
        _check("CommTrust 3", "eBay", "comments", 180_788, table("commtrust_3")["comments"].sum()),
        _check("CommTrust 4", "Amazon", "comments", 40_444, table("commtrust_4")["comments"].sum()),
        _check("Hindi 1", "eBay India", "reviews", 477, table("hindi_1")["reviews"].sum()),
    ]
    return pd.DataFrame(rows, columns=COLUMNS)


def hindi_scores() -> pd.DataFrame:
    """The second paper's Table 2a from its Table 1 by Eq. 2, and its Table 3 from those and Table 2b by Eq. 1."""
    from commtrust.criteria import CRITERIA, criterion_rating

    sellers, printed, final = table("hindi_1"), table("hindi_2a"), table("hindi_3")
    stars, counts = (sellers.filter(like=part).to_numpy() for part in ("_stars", "_count"))
    ratings, share = criterion_rating(stars, counts), sellers["positive"] / (sellers["positive"] + sellers["negative"])
    scores = pd.Series(overall_trust(ratings, table("hindi_2b")[CRITERIA]))
    rows = [*_by_seller("Hindi 1", "eBay India", "positive percent", sellers["positive_percent"], 100 * share)]
    for criterion, rating in zip(CRITERIA, ratings.T, strict=True):
        rows += _by_seller("Hindi 2a", "eBay India", criterion, printed[criterion], rating)
    rows += _by_seller("Hindi 3", "eBay India", "positive share", final["positive_share"], share)
    rows += _by_seller("Hindi 3", "eBay India", "stars", final["stars"], stars.mean(axis=1), tolerance=0.0501)
    rows += _by_seller("Hindi 3", "eBay India", "score", final["score"], scores)
    rows += _by_seller("Hindi 3", "eBay India", "rank", final["rank"], scores.rank(ascending=False))
    return pd.DataFrame(rows, columns=COLUMNS)


def hindi_weights() -> pd.DataFrame:
    """Each seller's printed score, the sum of its printed weights, and its score once they sum to 1."""
    ratings, weights, final = (table(f"hindi_{name}").set_index("seller") for name in ("2a", "2b", "3"))
    total = weights.sum(axis=1)
    scores = final[["score", "rank"]].assign(weight_sum=total, normalised=overall_trust(ratings, weights) / total)
    return scores.assign(normalised_rank=scores["normalised"].rank(ascending=False).astype(int))


def verdicts(checks: pd.DataFrame | None = None) -> pd.DataFrame:
    """For each table, how many of these checks (by default, all) had each verdict, and the largest gap."""
    if checks is None:
        checks = pd.concat([totals(), correlations(), profile_scores(), hindi_scores()])
    gaps = (checks["printed"] - checks["recomputed"]).abs().groupby([checks["table"], checks["verdict"]])
    return gaps.agg(["size", "max"]).set_axis(["values", "largest gap"], axis=1).round(4)


def _check(name: str, of: str, quantity: str, printed: float, found: float, tolerance: float = ROUNDING) -> Check:
    verdict = "sign error" if abs(printed + found) <= tolerance else "differs"
    return name, of, quantity, printed, found, "reproduces" if abs(printed - found) <= tolerance else verdict


def _by_seller(name: str, site: str, quantity: str, printed: Any, found: Any, **options: float) -> Iterator[Check]:
    for seller, values in enumerate(zip(printed, found, strict=True), 1):
        yield _check(name, f"{site} seller {seller}", quantity, *values, **options)


def _ways_to_break_ties(ranks: pd.Series) -> Iterator[np.ndarray]:
    """The rankings that scores tied at four decimals may have had before they were rounded."""
    tied = [np.flatnonzero(ranks == rank) for rank in np.unique(ranks)]
    for order in product(*map(permutations, tied)):
        yield np.argsort(np.concatenate(order))
