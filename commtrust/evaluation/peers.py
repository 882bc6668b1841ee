"""The simpler tools that the method is compared with: VADER's word list, and models of TF-IDF (an extra)."""

import pandas as pd
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

VADER_NEGATIVE = -0.05  # Its authors' threshold.
WORD = r"[\w\u0900-\u0963]+"  # The usual pattern cuts a Hindi word at each vowel sign.


def vader(texts: pd.Series) -> pd.Series:
    """VADER's compound score, from -1 to 1."""
    analyser = SentimentIntensityAnalyzer()
    return texts.map(lambda text: analyser.polarity_scores(text)["compound"])


def learned_labels(texts: pd.Series, train: pd.Series, labels: pd.DataFrame) -> pd.DataFrame:
    """For each true/false column of the `train` texts' labels, a linear SVM's answers on `texts`."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.multiclass import OneVsRestClassifier
    from sklearn.pipeline import make_pipeline, make_union
    from sklearn.svm import LinearSVC

    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    words = TfidfVectorizer(token_pattern=WORD, ngram_range=(1, 2), sublinear_tf=True)
    linear = OneVsRestClassifier(LinearSVC(C=0.2, class_weight="balanced", random_state=0))
    model = make_pipeline(make_union(letters, words), linear).fit(train, labels)
    return pd.DataFrame(model.predict(texts), texts.index, labels.columns) > 0


def learned_stars(reviews: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    """How far above the usual stars a ridge regression puts each `comment`. It learns from the other sellers."""
    from sklearn.dummy import DummyRegressor
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import Ridge
    from sklearn.model_selection import GroupKFold, cross_val_predict

    rare = min(5, len(reviews) // 200 + 1)
    words = TfidfVectorizer(token_pattern=WORD, ngram_range=(1, 2), min_df=rare, sublinear_tf=True)
    stars = (
        reviews[columns].fillna(reviews.groupby("seller")[columns].transform("mean")).fillna(reviews[columns].mean())
    )
    folds = GroupKFold(min(5, reviews["seller"].nunique()))
    counts = words.fit_transform(reviews["comment"])
    # Less the others' mean, which is lowest just where the sellers left out are best, and would rank them backwards.
    predicted, usual = (
        cross_val_predict(model, counts, stars, groups=reviews["seller"], cv=folds).reshape(stars.shape)
        for model in (Ridge(tol=0.001), DummyRegressor())
    )
    return pd.DataFrame(predicted - usual, reviews.index, columns)


def clusters(texts: pd.Series, K: int) -> pd.Series:
    """k-means, which is told the right number of groups."""
    from sklearn.cluster import KMeans
    from sklearn.feature_extraction.text import TfidfVectorizer

    counts = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit_transform(texts)
    return pd.Series(KMeans(K, n_init=10, random_state=0).fit_predict(counts), texts.index)
