"""`slim`, beside EASE in NumPy and ALS from `implicit`: fitting, and ten items for everyone."""

from functools import partial

import duckdb
import numpy as np
import pandas as pd
import scipy.sparse
from threadpoolctl import threadpool_limits

from benchmarks.basket_inputs import generated, online_retail
from benchmarks.harness import Contest, Peer

TOP = 10
# It makes no difference to the time.
PENALTY = 50
USERS_AT_ONCE = 2000
LARGE = {"baskets": 500_000, "items": 100_000, "mean_length": 20}


def matrix_in(path):
    with duckdb.connect(path, read_only=True) as connection:
        lines = connection.sql("select basket_id, item_id from lines").df()
    baskets, items = (pd.factorize(lines[column])[0] for column in lines)
    return scipy.sparse.csr_matrix((np.ones(len(lines), "f4"), (baskets, items)))


def ease_weights(gram, penalty):
    inverse = np.linalg.inv(gram + penalty * np.eye(len(gram), dtype="f4"))
    weights = inverse / -np.diag(inverse)
    np.fill_diagonal(weights, 0)
    return weights


def top_columns(held, weights):
    lists = []
    for start in range(0, held.shape[0], USERS_AT_ONCE):
        some = held[start : start + USERS_AT_ONCE]
        losses = -(some @ weights)
        losses[some.nonzero()] = np.inf
        best = np.argpartition(losses, TOP)[:, :TOP]
        lists.append(np.take_along_axis(best, np.take_along_axis(losses, best, 1).argsort(), 1))
    return np.vstack(lists)


def ease(path):
    held = matrix_in(path)
    return top_columns(held, ease_weights((held.T @ held).toarray(), PENALTY))


def als(path):
    from implicit.als import AlternatingLeastSquares

    held = matrix_in(path)
    # It has threads of its own, and warns that those of BLAS slow it.
    with threadpool_limits(1, "blas"):
        model = AlternatingLeastSquares()
        model.fit(held, show_progress=False)
    return model.recommend(np.arange(held.shape[0]), held, N=TOP)[0]


def serves_as_many(run, lists):
    """Different models give different lists. bench_list_quality.py compares their quality."""
    served = len(run.table("recommendations").query("rank == 1"))
    assert served > 0.95 * len(lists), (served, len(lists))


def contests():
    # The peers give no reasons.
    options = {"table": "lines", "model": "slim", "explain": False}
    retail = online_retail()
    peer = Peer("EASE in NumPy", partial(ease, retail), serves_as_many, target=1)
    yield Contest("Online Retail", "recommend", retail, options, [peer])
    yield Contest(
        "Online Retail, with reasons", "recommend", retail, options | {"explain": True}, [peer]
    )
    large = generated(**LARGE)
    peer = Peer("implicit's ALS", partial(als, large), serves_as_many, target=2)
    yield Contest("10M purchases of 100,000 items", "recommend", large, options, [peer])
