"""The simpler tools that the method is compared with: VADER's word list, and linear models of TF-IDF."""

import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

VADER_NEGATIVE = -0.05  # Its authors' threshold.


def vader(texts: pd.Series) -> pd.Series:
    """VADER's compound score, from -1 to 1."""
    analyser = SentimentIntensityAnalyzer()
    return texts.map(lambda text: analyser.polarity_scores(text)["compound"])


def learned_labels(texts: pd.Series, train: pd.Series, labels: pd.DataFrame) -> pd.DataFrame:
    """For each true/false column of the `train` texts' labels, a linear SVM's answers on `texts`."""
    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    words = TfidfVectorizer(token_pattern=r"[^\s.,!?।]+", ngram_range=(1, 2), sublinear_tf=True)
    linear = OneVsRestClassifier(LinearSVC(C=0.2, class_weight="balanced", random_state=0))
    model = make_pipeline(make_union(letters, words), linear).fit(train, labels)
    return pd.DataFrame(model.predict(texts), texts.index, labels.columns) > 0


def learned_stars(texts: pd.Series, train: pd.DataFrame) -> pd.Series:
    """Each text's stars, as a ridge regression predicts them from the `comment` and `stars` of other reviews."""
    model = make_pipeline(_word_pairs(), Ridge()).fit(train["comment"], train["stars"])
    return pd.Series(model.predict(texts), texts.index)


def cross_validated_stars(reviews: pd.DataFrame) -> pd.Series:
    """The same regression within one market, in five folds, so that no seller is scored by its own stars."""
    words = _word_pairs().fit_transform(reviews["comment"])
    folds = GroupKFold(min(5, reviews["seller"].nunique()))
    stars = cross_val_predict(Ridge(), words, reviews["stars"], groups=reviews["seller"], cv=folds)
    return pd.Series(stars, reviews.index)


def _word_pairs() -> TfidfVectorizer:
    return TfidfVectorizer(ngram_range=(1, 2), min_df=5, sublinear_tf=True)
