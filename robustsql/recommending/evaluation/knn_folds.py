"""A shortcut for kNN on folds of ratings, which gives the same scores as a refit for each fold.

Two users' shared ratings are nearly the same in every fold, so they are visited once, with a
column of sums for each fold.
"""

from dataclasses import replace

from robustsql.engine import Table
from robustsql.recommending import Recommender
from robustsql.recommending.batches import in_batches
from robustsql.recommending.evaluation.splits import Split
from robustsql.recommending.models.knn import UserKnn
from robustsql.recommending.models.neighborhood import MOST_PEERS

# With fewer folds, refitting is as quick.
LEAST_FOLDS = 3
# A double holds whole numbers of this many bits.
EXACT_BITS = 53


def add_scores(
    model: Recommender, split: Split, folds: range, training: Table, scores: Table
) -> Table | None:
    """Add the hidden ratings' scores, or return None where the shortcut does not apply."""
    # A defence may have taken users out of the training set.
    if not isinstance(model, UserKnn) or model.training.ratings != training:
        return None
    if split.is_by_users or split.sample or len(folds) < LEAST_FOLDS:
        return None
    sql, scale, neighborhood = model.sql, model.training.scale, model.neighborhood
    on_scale = {"split": split.table, "lowest": scale.lowest, "step": scale.step}
    steps = sql.scratch("recommending/evaluation/knn_folds/fold_steps", folds=folds, **on_scale)
    highest, longest, user_span, is_on_steps = sql.row(
        "recommending/evaluation/knn_folds/step_range", steps=steps, **on_scale
    )
    bits = _sum_bits(highest, longest)
    if not is_on_steps or max(map(sum, bits)) > EXACT_BITS or steps.rows > MOST_PEERS:
        return None
    shared = {"steps": steps, "folds": folds, "stride": user_span}
    means = sql.scratch(
        "recommending/evaluation/knn_folds/fold_means", training=training, stride=user_span
    )

    def predict(profiles: Table) -> Table:
        with sql.joins_as_written():
            weights = sql.scratch(
                "recommending/evaluation/knn_folds/fold_weights",
                profiles=profiles,
                bits=bits,
                nearness=neighborhood.nearness,
                **shared,
            )
            nearest = sql.scratch(
                "recommending/evaluation/knn_folds/nearest_in_fold",
                weights=weights,
                profiles=profiles,
                size=neighborhood.heap_size,
                **shared,
            )
            found = sql.scratch(
                "recommending/evaluation/knn_folds/fold_scores",
                nearest=nearest,
                means=means,
                scale=scale,
                shrinkage=neighborhood.nearness.shrinkage,
                **shared,
            )
        return sql.append(scores, "recommending/evaluation/test_scores", scores=found)

    load = neighborhood.load(for_scores=False)
    wide_load = replace(load, cap=load.cap * (1 + len(folds) // 3))
    return in_batches(sql, steps, wide_load, "knn predictions", predict)


def _sum_bits(highest: int, longest: int) -> list[tuple[int, int, int]]:
    """The widths of Pearson's six sums, as fold_weights.sql packs them into two numbers."""
    count, total, squares = ((highest**power * longest).bit_length() for power in range(3))
    return [(count, squares, squares), (total, total, squares)]
