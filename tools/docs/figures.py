"""Fill the marked tables of the README and the docs from the reference runs: python tools/docs/figures.py

It also draws the README's figure, for which it downloads the Airbnb reviews unless COMMTRUST_DATA holds them.
The feedback sample is not public, so no run holds its figures: --feedback FILE scores it again, into feedback.csv.
"""

import argparse
import re
from collections.abc import Callable
from pathlib import Path

import pandas as pd

ROOT = Path(__file__).resolve().parents[2]
RUNS = ROOT / "papermill_runs"
FEEDBACK = Path(__file__).with_name("feedback.csv")
PAGES = [ROOT / "README.md", ROOT / "docs" / "accuracy.md", ROOT / "docs" / "papers.md"]
MARKED = re.compile(r"(<!-- table: ([\w-]+) -->\n).*?(<!-- end -->)", re.DOTALL)
SYSTEMS = {
    "default": "Default",
    "paper": "Paper",
    "VADER": "VADER",
    "TF-IDF": "TF-IDF, given that data's labels",
    "stars": "The reviews' stars",
}
HEADLINES = {
    ("restaurants", "tau"): ("Ranking 100 restaurants: Kendall's tau with other guests' stars", "seen"),
    ("restaurants, all-good", "tau"): ("The same, from four- and five-star reviews alone", "seen"),
    ("Airbnb", "tau"): ("Ranking 142 Airbnb listings, all rated 4.5 or more", "unseen"),
    ("Airbnb", "profile tau"): ("Their profiles: ranking them on cleanliness, location and four more", "unseen"),
    ("apps", "complaint F1"): ("Finding complaints in app reviews: F1", "unseen"),
    ("apps", "dimension F1"): ("Naming their dimensions, from a few words each: F1", "unseen"),
    ("app themes", "theme F1"): ("Gathering like complaints into themes: F1", "unseen"),
    ("Hindi complaints", "complaint F1"): ("Finding complaints in Hindi reviews: F1", "seen"),
}


def evaluation(name: str) -> pd.DataFrame:
    return pd.read_csv(RUNS / "evaluation" / f"{name}.csv")


def experiments(name: str) -> pd.DataFrame:
    return pd.read_csv(RUNS / "experiments" / f"{name}.csv")


def number(value: float, digits: int = 2) -> str:
    return f"{round(value, digits) + 0:.{digits}f}".replace("-", "−")


def values(table: pd.DataFrame, digits: int = 2, interval_of: str = "default") -> pd.DataFrame:
    """The table, with a `cell` for each value. One system's has its interval, as in 0.61 (0.52, 0.70)."""
    middle, lower, upper = (table[column].map(lambda x: number(x, digits)) for column in ("value", "lower", "upper"))
    return table.assign(cell=middle.mask(table["system"] == interval_of, middle + " (" + lower + ", " + upper + ")"))


def leads(table: pd.DataFrame) -> pd.DataFrame:
    """The rows that have a lead over the first system, with a `cell` for that and its interval."""
    table = table.dropna(subset="p")
    lead, lower, upper = (table[column].map(number) for column in ("lead", "lead_lower", "lead_upper"))
    return table.assign(cell=lead + " (" + lower + ", " + upper + ")")


def bold_if_clear(table: pd.DataFrame) -> pd.DataFrame:
    """The same without the interval: the lead is bold where that excludes 0."""
    table = table.dropna(subset="p")
    lead, clear = table["lead"].map(number), (table["lead_upper"] < 0) | (table["lead_lower"] > 0)
    return table.assign(cell=lead.mask(clear, "**" + lead + "**"))


def wide(table: pd.DataFrame, rows: list[str], columns: str) -> pd.DataFrame:
    """The cells laid out, with rows and columns in the order in which they first appear."""
    cells = table.set_index([*rows, columns])["cell"].unstack(fill_value="")
    return cells.loc[table.set_index(rows).index.unique(), table[columns].unique()].reset_index()


def by_system(query: str, *rows: str) -> pd.DataFrame:
    return wide(values(evaluation("figures").query(query)), list(rows), "system")


def headlines() -> pd.DataFrame:
    figures, rows = evaluation("figures"), []
    for (check, figure), (title, seen) in HEADLINES.items():
        found = figures[(figures["check"] == check) & (figures["figure"] == figure)].set_index("system")["value"]
        rows.append((title, seen, *(number(found[system]) if system in found else "" for system in SYSTEMS)))
    columns = ["On real reviews", "Data", *SYSTEMS.values()]
    return pd.DataFrame(rows, columns=columns)


def profiles() -> pd.DataFrame:
    ours = values(evaluation("figures").query("system == 'default' and figure in ['gain over overall', 'shape']"))
    ours = wide(ours, ["check"], "figure").set_axis(["check", "default's gain", "default's shape"], axis=1)
    return by_system("figure == 'profile tau' and system != 'length'", "check").merge(ours)


def losses() -> pd.DataFrame:
    ahead = evaluation("figures").query("lead_lower > 0 and figure.str.contains('F1|tau|shape')")
    named = (ahead["check"] + ": " + ahead["figure"]).groupby(ahead["system"]).agg("; ".join)
    return named.rename_axis("system").reset_index(name="clearly ahead of the default on")


def gains(query: str) -> pd.DataFrame:
    chosen = bold_if_clear(evaluation("gains").query(query))
    chosen["check"] = (chosen["check"] + ": " + chosen["figure"]).str.replace(".*: triplet", "triplet", regex=True)
    return wide(chosen, ["system"], "check")


def coverage() -> pd.DataFrame:
    held = evaluation("coverage")
    cell = held["held"].map(number) + "/" + held["by_dimension"].map(number)
    held = held.assign(cell=cell, comments=held["comments"].map("{} comments".format))
    return wide(held, ["sellers"], "comments")


def cannot_link() -> pd.DataFrame:
    fits = experiments("clusters").query("system != 'strength 1'")
    scores = values(fits.query("figure.str.endswith('index')"))
    scores = scores.groupby(["check", "system"], sort=False)["cell"].agg(" / ".join).reset_index()
    gain = wide(leads(fits.query("system == 'strength 0.5' and figure.str.startswith('adj')")), ["check"], "figure")
    gain = gain.set_axis(["check", "gain, over heads and seeds", "over seeds alone"], axis=1)
    return wide(scores, ["check"], "system").merge(gain)


def why() -> pd.DataFrame:
    table = bold_if_clear(experiments("why").query("figure == 'adjusted, these heads'"))
    table = table.assign(cell=table["cell"] + table["wrong"].map(" ({:.0%})".format), comments=table["system"])
    return wide(table, ["comments"], "check")


TABLES: dict[str, Callable[[], pd.DataFrame]] = {
    "headlines": headlines,
    "rankings": lambda: by_system("figure == 'tau'", "check"),
    "profiles": profiles,
    "complaints": lambda: by_system("figure == 'complaint F1'", "check"),
    "dimensions": lambda: by_system("figure == 'dimension F1'", "check"),
    "themes": lambda: by_system("figure in ['theme precision', 'theme F1']", "figure"),
    "feedback": lambda: wide(
        values(pd.read_csv(FEEDBACK).query("check == 'draw: random' and figure.str.endswith('F1')"), 2, "extended"),
        ["figure"],
        "system",
    ).rename(columns={"extended": "default"}),
    "stars": lambda: evaluation("stars"),
    "losses": losses,
    "fakes": lambda: wide(
        values(evaluation("fakes").query("figure.str.endswith(' 10 fakes') and system != 'fading'"), 0).replace(
            {"figure": {", 10 fakes": ""}}, regex=True
        ),
        ["check", "figure"],
        "system",
    ),
    "reading": lambda: gains("figure.str.endswith('F1') and check != 'phones, Hindi'"),
    "scoring": lambda: gains("figure == 'tau'"),
    "coverage": coverage,
    "ties": lambda: evaluation("ties"),
    "cannot-link": cannot_link,
    "why": why,
    "parts": lambda: wide(values(experiments("parts")), ["check"], "system"),
    "precision": lambda: wide(values(experiments("precision"), interval_of=""), ["check", "system"], "figure").rename(
        columns=lambda name: name.removesuffix(" precision")
    ),
    "weighting": lambda: wide(values(experiments("weighting"), interval_of="as published"), ["figure"], "system"),
}


def markdown(table: pd.DataFrame) -> str:
    def written(cell: object) -> str:
        return number(cell) if isinstance(cell, float) else f"{cell:,}" if isinstance(cell, int) else str(cell)

    header = [name if name.startswith(("m =", "eBay")) else name[0].upper() + name[1:] for name in table.columns]
    rows = [header, *(map(written, row) for row in table.itertuples(index=False))]
    first, *rest = (f"| {' | '.join(row)} |\n" for row in rows)
    return "".join([first, "|---" * len(header) + "|\n", *rest])


def filled(text: str) -> str:
    return MARKED.sub(lambda marked: f"{marked[1]}\n{markdown(TABLES[marked[2]]())}\n{marked[3]}", text)


def airbnb_figure() -> bytes:
    """Every listing that has the commonest stars, to both decimals. Trust plays no part in choosing them."""
    import seaborn as sns

    from commtrust import analyze
    from commtrust.evaluation import markets
    from commtrust.plots.theme import BLUE, GREY, INK, figure

    reviews = markets.airbnb()
    stars = reviews.groupby("seller")["stars"].first().mode()[0]
    result = analyze(reviews.loc[reviews["stars"] == stars, ["seller", "comment"]], domain="stay")
    ranking = result.ranking.set_index("seller")
    profiles = result.profiles.pivot(index="seller", columns="dimension", values="trust")
    profiles = profiles.loc[ranking.index, markets.AIRBNB_ASPECTS].rename(columns={"checkin": "check-in"})

    title = f"These Airbnb listings all have {stars} stars. Their guests' words tell them apart"
    made, (left, right) = figure(title, "", 3.6, 1, 2, sharey=True, width_ratios=[2, 5])
    names = [f"{chr(ord('A') + place)}: {count} reviews" for place, count in enumerate(ranking["comments"])]
    above = profiles - profiles.mean()
    style = {"cmap": "vlag_r", "cbar": False, "linewidths": 1, "annot_kws": {"color": INK}, "yticklabels": names}
    sns.heatmap(above / above.abs().max(axis=None), vmin=-1.5, vmax=1.5, annot=profiles, fmt=".2f", ax=right, **style)
    right.set(xlabel="trust on each dimension: blue is above the others, red below", ylabel="")
    right.tick_params(axis="x", rotation=0, labelsize=7.5)
    rows = [place + 0.5 for place in range(len(ranking))]
    left.hlines(rows, ranking["lower"], ranking["upper"], color=BLUE)
    left.scatter(ranking["trust"], rows, color=BLUE, zorder=3)
    left.set(xlabel="trust, with 90% interval")
    made.supxlabel("Reviews from Albany, New York, collected by Inside Airbnb", x=0.99, ha="right", size=8, color=GREY)
    return made.png()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--feedback", type=Path)
    parser.add_argument("--runs", type=Path, default=RUNS, help="the folder that holds evaluation and experiments")
    arguments = parser.parse_args()
    RUNS = arguments.runs
    if arguments.feedback:
        from commtrust.evaluation.accuracy import score_sample

        score_sample(arguments.feedback).iloc[:, :6].round(4).to_csv(FEEDBACK, index=False, lineterminator="\n")
    for page in PAGES:
        page.write_text(filled(page.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
    (ROOT / "docs" / "airbnb.png").write_bytes(airbnb_figure())
