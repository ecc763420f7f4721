"""Fits recommenders on each fold, and tests their lists and their calls on held-out ratings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from robustsql.data.ratings import Ratings
from robustsql.engine import Executor, Table
from robustsql.recommending import Fit, Ids, ModelOptions, Recommender, Training, is_own
from robustsql.recommending.batches import in_batches
from robustsql.recommending.evaluation import knn_folds
from robustsql.recommending.evaluation.lists import Lists
from robustsql.recommending.evaluation.splits import Split, Task, prediction_task, training_of


@dataclass(frozen=True)
class Contender:
    """A model under test, by the name that the results give it."""

    name: str
    fit: Fit
    options: ModelOptions
    # Whether it is asked if each held-out rating is a like. Some scores only rank.
    makes_calls: bool = True
    # Among several settings of a model, one that learns nothing just loses.
    may_be_empty: bool = False


class Trial:
    """Some contenders on one split. Their calls are kept in the table named `into`."""

    def __init__(
        self, sql: Executor, ratings: Ratings, split: Split, seed: int, into: str = "predictions"
    ) -> None:
        self.sql = sql
        self.ratings = ratings
        self.split = split
        self.seed = seed
        self.into = into
        self.lists = Lists(sql, split, ratings.scale, seed) if split.lists else None
        self.predictions: Table | None = None
        self.rating_models: set[str] = set()

    def run(self, contenders: Sequence[Contender]) -> None:
        groups = list(self.split.fold_groups())
        with self.sql.progress("folds", len(groups) * len(contenders)) as advance:
            for folds in groups:
                with self.sql.throwaway():
                    training = training_of(self.sql, self.split, folds)
                    task = None
                    if not self.ratings.scale.is_purchases:
                        task = prediction_task(self.sql, self.split, folds, training)
                    for contender in contenders:
                        with self.sql.throwaway():
                            self._test(contender, folds, training, task)
                        advance()

    def accuracy(self, quality: Table | None, by_fold: bool = False) -> Table:
        """A scratch table of every measure, null where it was not taken."""
        items = self.ratings.items
        return self.sql.scratch(
            "recommending/evaluation/measures",
            predictions=self.predictions,
            lists=self.lists and quality and self.lists.measures(quality, items, by_fold),
            rating_models=sorted(self.rating_models),
            by_fold=by_fold,
        )

    def _test(self, contender: Contender, folds: range, rows: Table, task: Task | None) -> None:
        ratings = self.ratings
        ids = Ids(ratings.users, ratings.items)
        training = Training(rows, ratings.scale, self.seed, contender.may_be_empty, ids=ids)
        model = contender.fit(self.sql, training, contender.options)
        if task and contender.makes_calls:
            self.predictions = self.sql.collect(
                "recommending/evaluation/predictions",
                self.into,
                model=contender.name,
                hidden=task.hidden,
                scores=self._scores(contender.name, model, folds, rows, task),
                users=ratings.users,
                items=ratings.items,
                unit=ratings.scale.unit,
            )
            if model.predicts_ratings:
                self.rating_models.add(contender.name)
        if self.lists:
            self.lists.add(contender.name, model, folds)

    def _scores(
        self, name: str, model: Recommender, folds: range, training: Table, task: Task
    ) -> Table:
        sql, leaves_out = self.sql, self.split.is_by_users
        scores = sql.scratch("recommending/evaluation/test_scores", scores=None)

        def predict(batch: Table) -> Table:
            found = model.score_left_out(batch) if leaves_out else model.score(batch, task.hidden)
            return sql.append(scores, "recommending/evaluation/test_scores", scores=found)

        return knn_folds.add_scores(model, self.split, folds, training, scores) or in_batches(
            sql, task.known, model.load(), f"{name} predictions", predict
        )


def measure_accuracy(
    sql: Executor,
    ratings: Ratings,
    split: Split,
    fits: Mapping[str, Fit],
    options: ModelOptions,
    seed: int,
    into: str,
) -> Table:
    """A scratch table of accuracy, by model. Any predictions are kept in the table `into`."""
    trial = Trial(sql, ratings, split, seed, into)
    trial.run([Contender(name, fit, options, not is_own(name)) for name, fit in fits.items()])
    return trial.accuracy(trial.lists.quality() if trial.lists else None)
