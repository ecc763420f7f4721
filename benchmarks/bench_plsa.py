"""One PLSA iteration, beside scikit-learn's NMF, whose KL loss is the same objective."""

import numpy as np
import pandas as pd
import scipy.sparse
from sklearn.decomposition import NMF

import robustsql
from benchmarks.harness import data_folder, timed
from tests.scratch import fresh_path

FACTORS = 30
# An iteration's time is the difference between two fits, so that loading and scoring cancel out.
FEW, MANY = 10, 50
COLUMNS = ["user_id", "item_id", "rating"]


def ours(ratings, iterations):
    return robustsql.recommend(
        ratings, model="plsa", user=1, segments=FACTORS, iterations=iterations, db=fresh_path()
    )


def scikit_learn(matrix, iterations):
    model = NMF(
        FACTORS,
        init="random",
        solver="mu",
        beta_loss="kullback-leibler",
        max_iter=iterations,
        tol=0,
        random_state=0,
    )
    return model.fit_transform(matrix), model.components_.T


def log_likelihood(ratings, by_user, by_item):
    joint = (by_user[ratings.user_id] * by_item[ratings.item_id]).sum(axis=1)
    total = by_user.sum(axis=0) @ by_item.sum(axis=0)
    return np.average(np.log(joint / total), weights=ratings.rating)


def per_iteration(fit, data):
    few, _ = timed(lambda: fit(data, FEW))
    many, result = timed(lambda: fit(data, MANY))
    return (many - few) / (MANY - FEW), result


def report():
    print("| Ratings | Ours, ms | scikit-learn, ms | Its time over ours | Log-likelihoods |")
    print("|---|--:|--:|--:|--:|")
    for name, separator in (("ml-100k/u.data", "\t"), ("ml-1m-part/ratings.dat.gz", "::")):
        ratings = pd.read_csv(
            data_folder() / name, sep=separator, names=COLUMNS, usecols=[0, 1, 2], engine="python"
        )
        matrix = scipy.sparse.csr_matrix(
            (ratings.rating.astype(float), (ratings.user_id, ratings.item_id))
        )
        our_seconds, run = per_iteration(ours, ratings)
        their_seconds, factors = per_iteration(scikit_learn, matrix)
        reached = run.table("plsa_iterations").log_likelihood.max()
        theirs = log_likelihood(ratings, *factors)
        # The starts differ, and so do the local optima.
        assert abs(reached - theirs) < 0.03, (reached, theirs)
        print(
            f"| {name} | {our_seconds * 1000:.0f} | {their_seconds * 1000:.0f} "
            f"| **{their_seconds / our_seconds:.2f}x** (aim 1x to 2x) "
            f"| {reached:.3f}, {theirs:.3f} |",
            flush=True,
        )
