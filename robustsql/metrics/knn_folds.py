"""A shortcut for kNN on folds of ratings, which gives the same scores as a refit for each fold.

Two users' shared ratings are nearly the same in every fold, so they are visited once, with a
column of sums for each fold.
"""

from dataclasses import replace

from robustsql.engine import Table
from robustsql.metrics.splits import Trial
from robustsql.recommenders import Recommender
from robustsql.recommenders.batches import in_batches
from robustsql.recommenders.knn import UserKnn

# With fewer folds, refitting is as quick.
LEAST_FOLDS = 3
# Each sum has 21 bits.
SUM_LIMIT = 2**21


def add_scores(model: Recommender, trial: Trial, scores: Table) -> Table | None:
    """Add the hidden ratings' scores, or return None where the shortcut does not apply."""
    # A defence may have taken users out of the training set.
    if not isinstance(model, UserKnn) or model.training.ratings != trial.training:
        return None
    if trial.leaves_out or len(trial.folds) < LEAST_FOLDS:
        return None
    sql, scale, neighborhood = model.sql, model.training.scale, model.neighborhood
    on_scale = {"split": trial.split.table, "lowest": scale.lowest, "step": scale.step}
    steps = sql.scratch("metrics/knn_folds/fold_steps", folds=trial.folds, **on_scale)
    highest, longest, user_span, is_on_steps = sql.row(
        "metrics/knn_folds/step_range", steps=steps, **on_scale
    )
    if not is_on_steps or max(highest, 1) ** 2 * longest >= SUM_LIMIT:
        return None
    means = sql.scratch(
        "metrics/knn_folds/known_means", known=trial.prediction.known, unit=scale.unit
    )

    def predict(profiles: Table) -> Table:
        with sql.joins_as_written():
            weights = sql.scratch(
                "metrics/knn_folds/fold_weights",
                steps=steps,
                folds=trial.folds,
                profiles=profiles,
                nearness=neighborhood.nearness,
            )
            nearest = sql.scratch(
                "metrics/knn_folds/nearest_in_fold",
                weights=weights,
                hidden=trial.prediction.hidden,
                peer_ratings=neighborhood.peer_ratings,
                means=means,
                profiles=profiles,
                size=neighborhood.heap_size,
                folds=trial.folds,
                stride=user_span,
            )
        found = neighborhood.scores(nearest)
        return sql.append(scores, "metrics/accuracy/test_scores", scores=found)

    load = neighborhood.load(for_scores=False)
    wide_load = replace(load, cap=load.cap * (1 + len(trial.folds) // 3))
    return in_batches(sql, steps, wide_load, "knn predictions", predict)
