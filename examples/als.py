"""Alternating least squares for implicit feedback, from the `implicit` library."""

import numpy as np
from implicit.cpu.als import AlternatingLeastSquares
from matrices import holdings, ids_in, score_rows
from threadpoolctl import threadpool_limits


@threadpool_limits.wrap(1, "blas")
def als(train, profiles):
    items = ids_in(train.item_id)
    _, held = holdings(train, items)
    users, asked = holdings(profiles, items)
    model = AlternatingLeastSquares(
        factors=32, regularization=10, alpha=2, iterations=10, random_state=0
    )
    model.fit(held, show_progress=False)
    # The profiles' users may be new, so each is solved for against the items' factors.
    factors = model.recalculate_user(np.arange(len(users)), asked)
    return score_rows(factors @ model.item_factors.T, users, items)
