"""Cross-validated accuracy of kNN on MovieLens 100K

Surprise is fitted once for each fold, on our own folds of ratings. It cannot leave one rating of
a profile out without a refit, so our folds of users are timed against that same job, which makes
as many predictions.
"""

from functools import partial

import duckdb
import numpy as np
from surprise import Dataset, KNNWithMeans, Reader

import robustsql
from benchmarks.harness import Contest, Peer, data_folder
from tests.scratch import fresh_path

# Surprise takes every neighbor of positive similarity.
OPTIONS = {"table": "ratings", "model": "knn", "folds": 10, "paper": True, "min_similarity": 1e-9}


def movielens():
    path = fresh_path()
    with duckdb.connect(path) as connection:
        names = ["user_id", "item_id", "rating", "timestamp"]
        connection.read_csv(data_folder() / "ml-100k/u.data", names=names).to_table("ratings")
    return path


def surprise_scores(source, folds):
    with duckdb.connect(source, read_only=True) as connection:
        ratings = connection.sql("select user_id, item_id, rating from ratings").df()
    scores = {}
    ratings = ratings.merge(folds)
    for fold, tests in ratings.groupby("fold"):
        training = ratings.loc[ratings.fold != fold, ["user_id", "item_id", "rating"]]
        model = KNNWithMeans(k=20, sim_options={"name": "pearson"}, verbose=False)
        model.fit(Dataset.load_from_df(training, Reader()).build_full_trainset())
        for pair in zip(tests.user_id.tolist(), tests.item_id.tolist(), strict=True):
            guess = model.predict(*pair, clip=False)
            scores[pair] = guess.est if guess.details.get("actual_k") else np.nan
    return scores


def check_same_scores(run, scores):
    """Surprise breaks a tie for the last neighbor by row order, so a few scores may differ."""
    ours = run.table("predictions")
    theirs = np.array([scores[pair] for pair in zip(ours.user_id, ours.item_id, strict=True)])
    assert (ours.score.isna() == np.isnan(theirs)).all()
    assert np.isclose(ours.score, theirs, rtol=0, atol=1e-9, equal_nan=True).mean() > 0.9
    assert abs(run.table("accuracy").mae[0] - np.nanmean(abs(theirs - ours.rating))) < 1e-3


def check_same_job(run, scores):
    assert run.table("accuracy").ratings[0] == len(scores)


def contests():
    source = movielens()
    by_ratings = OPTIONS | {"split": "ratings", "top": 0}
    predictions = robustsql.evaluate(source, db=fresh_path(), **by_ratings).table("predictions")
    work = partial(surprise_scores, source, predictions[["user_id", "item_id", "fold"]])
    for label, options, check, target in (
        ("10 folds of ratings", by_ratings, check_same_scores, 8),
        ("10 folds of users", OPTIONS | {"top": 0}, check_same_job, 8),
        (
            "10 folds of users, and top-10 lists, which Surprise skips",
            OPTIONS,
            check_same_job,
            None,
        ),
    ):
        yield Contest(label, "evaluate", source, options, [Peer("Surprise", work, check, target)])
