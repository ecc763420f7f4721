"""Tests a fitted recommender on held-out ratings, and adds the outcomes to the run's tables."""

from dataclasses import replace

from robustsql.engine import Table
from robustsql.metrics import knn_folds
from robustsql.metrics.splits import Task, Trial
from robustsql.recommenders import Recommender
from robustsql.recommenders.batches import in_batches
from robustsql.sources import Ratings


def add_predictions(
    model: Recommender, name: str, trial: Trial, ratings: Ratings, into: str = "predictions"
) -> Table:
    sql, task = model.sql, trial.prediction
    scores = sql.scratch("metrics/accuracy/test_scores", scores=None)

    def predict(batch: Table) -> Table:
        found = model.score_left_out(batch) if trial.leaves_out else model.score(batch, task.hidden)
        return sql.append(scores, "metrics/accuracy/test_scores", scores=found)

    if knn_folds.add_scores(model, trial, scores) is None:
        in_batches(sql, task.known, model.load(), f"{name} predictions", predict)
    return sql.collect(
        "metrics/accuracy/predictions",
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
    hits = sql.scratch("metrics/accuracy/list_hits", ranks=None)

    def recommend(batch: Table) -> Table:
        ranks = model.recommend(batch, top)
        return sql.append(hits, "metrics/accuracy/list_hits", ranks=ranks, hidden=task.hidden)

    load = model.load()
    in_batches(sql, task.known, replace(load, base=load.base + top), f"{name} lists", recommend)
    return sql.collect(
        "metrics/accuracy/list_quality",
        "list_quality",
        model=name,
        hidden=task.hidden,
        hits=hits,
        top=top,
        users=ratings.users,
    )
