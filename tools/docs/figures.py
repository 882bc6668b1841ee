"""Fill the marked tables of the README and the docs from the reference runs: python tools/docs/figures.py

The feedback sample is not public, so no run holds its figures. feedback.csv is `score_sample`'s table for it.
"""

import re
from collections.abc import Callable
from pathlib import Path

import pandas as pd

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", ROOT / "docs" / "accuracy.md", ROOT / "docs" / "papers.md"]
MARKED = re.compile(r"(<!-- table: ([\w-]+) -->\n).*?(<!-- end -->)", re.DOTALL)
TEXT_PEERS = ["VADER", "TF-IDF", "length"]
HEADLINES = {
    ("restaurants", "tau"): "Ranking 100 restaurants, an unseen market: Kendall's tau with other guests' stars",
    ("restaurants, all-good", "tau"): "The same, reading only four- and five-star reviews",
    ("apps", "complaint F1"): "Finding complaints in app reviews, an unseen domain: F1",
    ("apps", "dimension F1"): "Naming what they praise and blame, from a few words a dimension: F1",
    ("phones", "complaint F1"): "Finding complaints in phone-shop reviews: F1 †",
    ("phones, Hindi", "complaint F1"): "The same in Hindi † ‡",
    ("romanised", "complaint F1"): "Finding negative reviews in romanised Hindi and Urdu: F1 † ‡",
}


def evaluation(name: str) -> pd.DataFrame:
    return pd.read_csv(ROOT / "papermill_runs" / "evaluation" / f"{name}.csv")


def experiments(name: str) -> pd.DataFrame:
    return pd.read_csv(ROOT / "papermill_runs" / "experiments" / f"{name}.csv")


def number(value: float, digits: int = 2) -> str:
    return f"{round(value, digits) + 0:.{digits}f}".replace("-", "−")


def with_intervals(table: pd.DataFrame, value: str = "value", digits: int = 2) -> pd.DataFrame:
    """The table, with a `cell` such as 0.61 (0.52 to 0.70)."""
    middle, lower, upper = (table[column].map(lambda x: number(x, digits)) for column in (value, "lower", "upper"))
    return table.assign(cell=middle + " (" + lower + " to " + upper + ")")


def plain(table: pd.DataFrame, value: str, digits: int = 2) -> pd.DataFrame:
    return table.assign(cell=table[value].map(lambda x: number(x, digits)))


def wide(table: pd.DataFrame, rows: list[str], columns: str) -> pd.DataFrame:
    """The cells laid out, with rows and columns in the order in which they first appear."""
    cells = table.set_index([*rows, columns])["cell"].unstack(fill_value="")
    return cells.loc[table.set_index(rows).index.unique(), table[columns].unique()].reset_index()


def headlines() -> pd.DataFrame:
    figures, rows = evaluation("figures"), []
    for (check, figure), title in HEADLINES.items():
        values = figures[(figures["check"] == check) & (figures["figure"] == figure)].set_index("system")["value"]
        peer = values.filter(TEXT_PEERS).idxmax()
        paper, ours, theirs = (number(values[system]) for system in ("paper", "extended", peer))
        stars = number(values["stars"]) if "stars" in values else ""
        rows.append((title, paper, ours, f"{theirs} ({peer})", stars))
    return pd.DataFrame(rows, columns=["On real reviews", "Paper", "Default", "Strongest peer", "The reviews' stars"])


def figures_of(query: str, rows: list[str], columns: str) -> pd.DataFrame:
    return wide(with_intervals(evaluation("figures").query(query)), rows, columns)


def feedback() -> pd.DataFrame:
    figures = pd.read_csv(Path(__file__).with_name("feedback.csv")).query("check != 'draw: cue'")
    return wide(with_intervals(figures), ["check", "system"], "figure")


def losses() -> pd.DataFrame:
    behind = evaluation("leads").query("value < 0 and (figure == 'tau' or figure.str.endswith('F1') or upper < 0)")
    behind = with_intervals(behind.sort_values("value"), digits=3)
    return behind[["check", "figure", "system", "cell"]].rename(columns={"system": "ahead of us", "cell": "our lead"})


def gains(query: str) -> pd.DataFrame:
    chosen = with_intervals(evaluation("gains").query(query))
    return wide(chosen.assign(check=chosen["check"] + ": " + chosen["figure"]), ["extension"], "check")


def clusters() -> pd.DataFrame:
    means = experiments("clusters").query("strength == 0.5 or strength == 0 and model != 'extended'")
    means = means.assign(
        column=means["corpus"] + ": " + means["measure"], strength=means["strength"].map("{:g}".format)
    )
    return wide(plain(means, "mean", 3), ["model", "strength"], "column")


def cannot_link() -> pd.DataFrame:
    effects = experiments("effects").query("strength == 0.5")
    effects = effects.assign(lower=effects["gain"] - effects["margin"], upper=effects["gain"] + effects["margin"])
    return wide(with_intervals(effects, "gain", 3), ["model", "corpus"], "measure")


def sensitivity() -> pd.DataFrame:
    taus = experiments("sensitivity")
    return wide(plain(taus.assign(m=taus["m"].map("m = {:g}".format)), "tau with stars"), ["method"], "m")


def coverage() -> pd.DataFrame:
    held = evaluation("coverage")
    return wide(
        plain(held.assign(comments=held["comments"].map("{} comments".format)), "held"), ["sellers"], "comments"
    )


TABLES: dict[str, Callable[[], pd.DataFrame]] = {
    "headlines": headlines,
    "rankings": lambda: figures_of("figure == 'tau'", ["system"], "check"),
    "hotels": lambda: wide(with_intervals(evaluation("hotels")), ["system"], "check"),
    "comments": lambda: figures_of("figure not in ['tau', 'triplet F1']", ["check", "system"], "figure"),
    "triplets": lambda: figures_of("figure == 'triplet F1'", ["system"], "figure"),
    "feedback": feedback,
    "stars": lambda: evaluation("stars"),
    "losses": losses,
    "reading": lambda: gains("figure != 'tau'"),
    "scoring": lambda: gains("figure == 'tau'"),
    "coverage": coverage,
    "ties": lambda: evaluation("ties"),
    "clusters": clusters,
    "cannot-link": cannot_link,
    "parts": lambda: wide(plain(experiments("parts"), "mean", 3), ["corpus", "domain", "opinions"], "model"),
    "discovered": lambda: wide(plain(experiments("discovered"), "mean"), ["corpus", "K", "model"], "measure"),
    "precision": lambda: wide(with_intervals(experiments("precision"), "precision"), ["data", "method"], "rating"),
    "weighting": lambda: wide(with_intervals(experiments("weighting")), ["setting"], "figure"),
    "sensitivity": sensitivity,
    "aspects": lambda: experiments("aspects"),
}


def markdown(table: pd.DataFrame) -> str:
    def written(cell: object) -> str:
        return number(cell) if isinstance(cell, float) else f"{cell:,}" if isinstance(cell, int) else str(cell)

    header = [name if name.startswith(("m =", "eBay")) else name[0].upper() + name[1:] for name in table.columns]
    rows = [header, ["---"] * len(header), *(map(written, row) for row in table.itertuples(index=False))]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def filled(text: str) -> str:
    return MARKED.sub(lambda marked: f"{marked[1]}\n{markdown(TABLES[marked[2]]())}\n{marked[3]}", text)


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(filled(page.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
