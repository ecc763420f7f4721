"""Biased matrix factorisation of ratings, from Surprise, which calls it SVD."""

import numpy as np
from matrices import ids_in, score_rows
from surprise import SVD, Dataset, Reader

FACTORS = 20
PENALTY = 0.02


def biased_mf(train, profiles):
    if "rating" not in train:
        raise ValueError("this model needs ratings")
    reader = Reader(rating_scale=(train.rating.min(), train.rating.max()))
    known = Dataset.load_from_df(train, reader).build_full_trainset()
    model = SVD(n_factors=FACTORS, reg_all=PENALTY, random_state=0).fit(known)

    users, items = ids_in(profiles.user_id), ids_in(train.item_id)
    inner = [known.to_inner_iid(item) for item in items]
    baselines = known.global_mean + model.bi[inner]
    # The column of ones takes the user's bias.
    factors = np.column_stack([model.qi[inner], np.ones(len(items))])

    # Surprise scores only the users that it was trained on, so each profile is solved for.
    tastes = np.zeros((len(users), FACTORS + 1))
    for user, rows in profiles[profiles.item_id.isin(items)].groupby("user_id"):
        rated = items.get_indexer(rows.item_id)
        normal = factors[rated].T @ factors[rated] + PENALTY * len(rated) * np.eye(FACTORS + 1)
        residuals = rows.rating.to_numpy() - baselines[rated]
        tastes[users.get_loc(user)] = np.linalg.solve(normal, factors[rated].T @ residuals)
    return score_rows(baselines + tastes @ factors.T, users, items)
