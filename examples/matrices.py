"""Between the DataFrames that a model is given and the matrices that it works on."""

import numpy as np
import pandas as pd
from scipy import sparse


def ids_in(column):
    return pd.Index(column.unique()).sort_values()


def holdings(rows, items):
    """The users, and a sparse matrix of users by `items` with a 1 for each item that they hold."""
    users = ids_in(rows.user_id)
    rows = rows[rows.item_id.isin(items)]
    places = users.get_indexer(rows.user_id), items.get_indexer(rows.item_id)
    return users, sparse.csr_matrix((np.ones(len(rows)), places), shape=(len(users), len(items)))


def score_rows(scores, users, items):
    """A matrix of users by items, as the DataFrame that a model returns."""
    return pd.DataFrame(
        {
            "user_id": users.repeat(len(items)),
            "item_id": items[np.tile(np.arange(len(items)), len(users))],
            "score": scores.ravel(),
        }
    )
