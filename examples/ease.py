"""EASE (Steck, 2019) in NumPy: a ridge regression of each item on all the others."""

import numpy as np
from matrices import holdings, ids_in, score_rows

PENALTY = 300


def ease(train, profiles):
    items = ids_in(train.item_id)
    _, held = holdings(train, items)
    users, asked = holdings(profiles, items)
    if len(items) <= held.shape[0]:
        inverse = np.linalg.inv((held.T @ held).toarray() + PENALTY * np.eye(len(items)))
    else:
        # The same matrix by Woodbury's identity, which inverts one of users by users.
        small = np.linalg.inv((held @ held.T).toarray() + PENALTY * np.eye(held.shape[0]))
        inverse = (np.eye(len(items)) - held.T @ (held.T @ small).T) / PENALTY
    weights = -inverse / np.diag(inverse)
    np.fill_diagonal(weights, 0)
    return score_rows(asked @ weights, users, items)
