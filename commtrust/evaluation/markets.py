"""Public reviews with stars or verdicts. `file` and `row` identify a review without quoting it."""

import pandas as pd

from commtrust.evaluation.datasets import LABELS, dimension_of, fetch

HELD_OUT = 5  # Of a file that is both learned from and scored, every fifth row is kept for scoring.
AIRBNB_ASPECTS = ["accuracy", "cleanliness", "checkin", "communication", "location", "value"]


def restaurants() -> pd.DataFrame:
    """100 restaurants in India."""
    file = "restaurants/reviews.csv"
    table = pd.read_csv(fetch(file))
    stars = pd.to_numeric(table["Rating"], errors="coerce")
    date = pd.to_datetime(table["Time"], format="%m/%d/%Y %H:%M")
    reviews = reviews_in(file, table["Review"], seller=table["Restaurant"].str.strip(), stars=stars, date=date)
    return reviews.dropna(subset="stars").reset_index(drop=True)


def airbnb() -> pd.DataFrame:
    """Inside Airbnb's listings in Albany that have 50 reviews. Each review carries its listing's published stars."""
    file = "airbnb-albany/reviews.csv.gz"
    table, listings = pd.read_csv(fetch(file)), pd.read_csv(fetch("airbnb-albany/listings.csv"), index_col="id")
    stars = listings[[f"review_scores_{name}" for name in ["rating", *AIRBNB_ASPECTS]]].dropna()
    reviews = reviews_in(file, table["comments"], seller=table["listing_id"])
    reviews = reviews.join(stars.set_axis(["stars", *AIRBNB_ASPECTS], axis=1), on="seller", how="inner")
    return reviews[reviews.groupby("seller")["row"].transform("size") >= 50].astype({"seller": "str"})


def lounges() -> pd.DataFrame:
    """Skytrax's reviews of airport lounges, with the airline as seller."""
    file = "skytrax/lounge.csv"
    table = pd.read_csv(fetch(file)).drop_duplicates("content")
    columns = {"overall": "stars"} | LABELS["lounges"]
    stars = {name: table[f"{column}_rating"].replace(0, float("nan")) for column, name in columns.items()}
    reviews = reviews_in(file, table["content"], seller=table["airline_name"], **stars)
    return reviews.query("stars <= 5")  # Some are of 10.


def paid_fakes() -> pd.DataFrame:
    """The hotel reviews that Ott and others paid people to make up, with the stars that such a fake would give."""
    file = "ott/deceptive-opinion.csv"
    table = pd.read_csv(fetch(file)).query("deceptive == 'deceptive'")
    return reviews_in(file, table["text"], stars=table["polarity"].map({"positive": 5, "negative": 1}))


def memd(domain: str) -> pd.DataFrame:
    """MEMD-ABSA's test sentences on Books or Clothing that have signed `labels`."""
    file, signs = f"memd-absa/{domain}/Test.json", {"POS": "+", "NEG": "-"}
    table = pd.read_json(fetch(file))
    signed = [[one for one in own if one["sentiment"] in signs] for own in table["quadruples"]]
    labels = [[f"{dimension_of(one['category'], domain)}{signs[one['sentiment']]}" for one in own] for own in signed]
    return reviews_in(file, table["raw_words"], labels=labels).query("labels.str.len() > 0")


def app_reviews() -> pd.DataFrame:
    """FABSA's reviews of apps and firms that have signed `labels`. A review's one specific complaint is its `theme`."""
    file = "fabsa/reviews.csv"
    table = pd.read_csv(fetch(file))
    aspects = table["labels"].str.findall(r"'([\w-]+)\.[\w-]+\.(-?1)'")  # As in 'value.discounts-promotions.-1'.
    labels = [sorted({LABELS["apps"][name] + ("+" if sign == "1" else "-") for name, sign in own}) for own in aspects]
    complaints = table["labels"].str.findall(r"\.(?!general)([\w-]+)\.-1'")
    reviews = reviews_in(file, table["text"], labels=labels, theme=complaints.str[0].where(complaints.str.len() == 1))
    return reviews[reviews["labels"].str.len() > 0].reset_index(drop=True)


def daraz(split: str = "train") -> pd.DataFrame:
    """Marketplace reviews, most in romanised Urdu, each with a `sign` of 1, 0 or -1. `split` is train or test."""
    file = "daraz/reviews.csv"
    table = pd.read_csv(fetch(file))
    sign = table["Sentiment"].str.strip().str.lower().map({"positive": 1, "neutral": 0, "negative": -1})
    return _split(reviews_in(file, table["Review"], sign=sign), split)


def hindi_complaints(split: str = "train") -> pd.DataFrame:
    """Devanagari reviews that people marked as a `complaint` or not. `split` is train or test."""
    file = "hindi-complaints/train.xlsx"
    table = pd.read_excel(fetch(file), engine="calamine")
    return _split(reviews_in(file, table["Reviews"], complaint=table["Label"] == 1), split)


def reviews_in(file: str, comments: pd.Series, **columns: object) -> pd.DataFrame:
    table = pd.DataFrame({"comment": comments.astype("str"), **columns, "file": file, "row": comments.index})
    return table.dropna(subset="comment")


def _split(reviews: pd.DataFrame, split: str) -> pd.DataFrame:
    """A copy of a held-out text is no part of the training reviews."""
    held_out = reviews["row"] % HELD_OUT == 0
    text = reviews["comment"].str.lower().str.strip()
    return reviews[held_out if split == "test" else ~text.isin(text[held_out])].reset_index(drop=True)
