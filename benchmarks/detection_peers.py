"""Known ways to rank users by suspicion. Each takes a users-by-items matrix of ratings."""

import heapq
from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.linalg import svds


def pca_var_select(ratings: coo_array) -> np.ndarray:
    """Fakes load least on the first three components of the users' standard scores."""
    by_user = pd.Series(ratings.data).groupby(ratings.row)
    scores = ((ratings.data - by_user.transform("mean")) / by_user.transform("std")).fillna(0)
    values = scores.to_numpy() if scores.any() else ratings.data
    # Each user is a variable of unit variance, however long the profile.
    values = values / np.sqrt(np.bincount(ratings.row))[ratings.row]
    loadings, _, _ = svds(coo_array((values, ratings.coords), ratings.shape), k=3, random_state=0)
    return -np.square(loadings).sum(axis=1)


def rdma(ratings: coo_array) -> np.ndarray:
    """The mean distance from the items' mean ratings, each over the item's number of raters."""
    by_item = pd.Series(ratings.data).groupby(ratings.col)
    distances = (ratings.data - by_item.transform("mean")).abs() / by_item.transform("size")
    return distances.groupby(ratings.row).mean().to_numpy()


def fraudar(ratings: coo_array) -> np.ndarray:
    """How late a user leaves, as the graph is peeled with popular items' edges weighing less."""
    users, items = ratings.shape
    weights = 1 / np.log(np.bincount(ratings.col) + 5)[ratings.col]
    edges = coo_array((weights, (ratings.row, users + ratings.col)), (users + items,) * 2)
    graph = (edges + edges.T).tocsr()
    degrees, order = graph.sum(axis=1), np.zeros(users + items)
    heap = sorted(zip(degrees.tolist(), range(users + items), strict=True))
    peeled = 0
    while heap:
        _, node = heapq.heappop(heap)
        if order[node]:
            continue
        order[node] = peeled = peeled + 1
        own = slice(graph.indptr[node], graph.indptr[node + 1])
        for other, weight in zip(graph.indices[own], graph.data[own], strict=True):
            if not order[other]:
                degrees[other] -= weight
                heapq.heappush(heap, (degrees[other], other))
    return order[:users]


def low_rank_error(ratings: coo_array) -> np.ndarray:
    """The mean squared error of a user's ratings, under a model of rank ten."""
    values = ratings.data - ratings.data.mean() if ratings.data.std() else ratings.data
    left, sizes, right = svds(
        coo_array((values, ratings.coords), ratings.shape), k=10, random_state=0
    )
    errors = values - (left[ratings.row] * sizes * right.T[ratings.col]).sum(axis=1)
    return pd.Series(np.square(errors)).groupby(ratings.row).mean().to_numpy()


PEERS: dict[str, Callable[[coo_array], np.ndarray]] = {
    "PCA-VarSelect": pca_var_select,
    "RDMA": rdma,
    "Fraudar": fraudar,
    "Low-rank error": low_rank_error,
}


def peer_scores(rows: pd.DataFrame) -> pd.DataFrame:
    """A column for each peer, and a row for each user_id."""
    rows = rows.drop_duplicates(["user_id", "item_id"])
    (users, user_ids), (items, _) = pd.factorize(rows.user_id), pd.factorize(rows.item_id)
    values = rows.rating.to_numpy(float) if "rating" in rows else np.ones(len(rows))
    ratings = coo_array((values, (users, items)))
    return pd.DataFrame({name: peer(ratings) for name, peer in PEERS.items()}, user_ids)
