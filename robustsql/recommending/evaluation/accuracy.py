"""Tests a fitted recommender on held-out ratings, and adds the outcomes to the run's tables."""

from collections.abc import Mapping
from dataclasses import replace

from robustsql.data.ratings import Ratings
from robustsql.engine import Executor, Table
from robustsql.recommending import Fit, ModelOptions, Recommender, Training
from robustsql.recommending.batches import in_batches
from robustsql.recommending.evaluation import knn_folds
from robustsql.recommending.evaluation.splits import Split, Task, Trial, trial_of


def measure_accuracy(
    sql: Executor,
    ratings: Ratings,
    split: Split,
    fits: Mapping[str, Fit],
    options: ModelOptions,
    seed: int,
    into: str,
) -> Table:
    """A scratch table of accuracy, by model. The predictions are kept in the table `into`."""
    for folds in split.fold_groups():
        with sql.throwaway():
            trial = trial_of(sql, split, folds)
            training = Training(trial.training, ratings.scale, seed)
            for name, fit in fits.items():
                model = fit(sql, training, options)
                predictions = add_predictions(model, name, trial, ratings, into)
    return sql.scratch(
        "recommending/evaluation/accuracy",
        predictions=predictions,
        lists=None,
        rating_models=[],
        by_fold=False,
    )


def add_predictions(
    model: Recommender, name: str, trial: Trial, ratings: Ratings, into: str = "predictions"
) -> Table:
    sql, task = model.sql, trial.prediction
    scores = sql.scratch("recommending/evaluation/test_scores", scores=None)

    def predict(batch: Table) -> Table:
        found = model.score_left_out(batch) if trial.leaves_out else model.score(batch, task.hidden)
        return sql.append(scores, "recommending/evaluation/test_scores", scores=found)

    if knn_folds.add_scores(model, trial, scores) is None:
        in_batches(sql, task.known, model.load(), f"{name} predictions", predict)
    return sql.collect(
        "recommending/evaluation/predictions",
        into,
        model=name,
        hidden=task.hidden,
        scores=scores,
        users=ratings.users,
        items=ratings.items,
        unit=ratings.scale.unit,
    )


def add_lists(model: Recommender, name: str, task: Task, top: int, ratings: Ratings) -> Table:
    sql = model.sql
    hits = sql.scratch("recommending/evaluation/list_hits", ranks=None)

    def recommend(batch: Table) -> Table:
        ranks = model.recommend(batch, top)
        return sql.append(
            hits, "recommending/evaluation/list_hits", ranks=ranks, hidden=task.hidden
        )

    load = model.load()
    in_batches(sql, task.known, replace(load, base=load.base + top), f"{name} lists", recommend)
    return sql.collect(
        "recommending/evaluation/list_quality",
        "list_quality",
        model=name,
        hidden=task.hidden,
        hits=hits,
        top=top,
        users=ratings.users,
    )
