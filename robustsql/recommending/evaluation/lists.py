"""Tests top-N lists: each is made from part of a profile, and should find the likes in the rest."""

from collections.abc import Mapping
from dataclasses import replace

from robustsql.data.ratings import Scale
from robustsql.engine import Executor, Table
from robustsql.recommending import ModelOptions, Recommender, Training
from robustsql.recommending.batches import in_batches
from robustsql.recommending.evaluation.splits import ListTest, Split
from robustsql.recommending.models.popular import MostPopular

BASELINE = MostPopular.name


class Lists:
    """The lists that models make for the same profiles. Its tables are scratch, and by keys."""

    def __init__(self, sql: Executor, split: Split, scale: Scale, seed: int) -> None:
        assert split.lists is not None
        self.sql = sql
        self.top = split.lists.top
        self.models: list[str] = []
        candidates = sql.scratch(
            "recommending/evaluation/lists/candidates",
            split=split.table,
            last_fold=split.folds,
            hidden_share=split.lists.hidden_share if split.is_by_users else None,
            is_purchases=scale.is_purchases,
            seed=seed,
        )
        self.hidden = sql.scratch(
            "recommending/evaluation/lists/hidden",
            candidates=candidates,
            most=split.lists.most,
            seed=seed,
        )
        self.possible, self.count = (
            sql.value("recommending/evaluation/lists/list_count", hidden=each)
            for each in (candidates, self.hidden)
        )
        sql.drop(candidates)
        self.known = sql.scratch(
            "recommending/evaluation/lists/known", split=split.table, hidden=self.hidden
        )
        self.ranks = sql.scratch("recommending/evaluation/lists/listed", ranks=None)

    def add(self, name: str, model: Recommender, folds: range) -> None:
        """Have a model, fitted on these folds, make their lists."""
        sql = self.sql
        if name not in self.models:
            self.models.append(name)

        def recommend(batch: Table) -> Table:
            ranks = model.recommend(batch, self.top)
            return sql.append(
                self.ranks, "recommending/evaluation/lists/listed", model=name, ranks=ranks
            )

        known = sql.scratch("recommending/evaluation/lists/in_folds", known=self.known, folds=folds)
        if known.rows:
            load = model.load()
            load = replace(load, base=load.base + self.top)
            in_batches(sql, known, load, f"{name} lists", recommend)

    def quality(self, users: Table | None = None) -> Table:
        """One row per model and list. With the users' ids it is kept."""
        return (self.sql.keep if users else self.sql.scratch)(
            "recommending/evaluation/lists/list_quality",
            models=self.models,
            hidden=self.hidden,
            ranks=self.ranks,
            top=self.top,
            users=users,
        )

    def measures(self, quality: Table, items: Table | None, by_fold: bool = False) -> Table:
        """The means of `quality`, for each model. `items` is the catalogue."""
        return self.sql.scratch(
            "recommending/evaluation/lists/list_measures",
            quality=quality,
            models=self.models,
            ranks=self.ranks,
            items=items and items.rows,
            by_fold=by_fold,
        )


def measure_lists(
    sql: Executor, models: Mapping[str, Recommender], training: Training, held_out: Table
) -> Table:
    """The quality of the top 10 of models fitted on scenario 0, and of `popular` on `training`.

    `held_out` is (user_key, item_key, points) of other users. The result has a row for each model:
    (model, users, precision, recall, ndcg, ndcg_low, ndcg_high, hit_rate).
    """
    table = sql.scratch_view("recommending/evaluation/lists/only_fold", ratings=held_out)
    split = Split(table, folds=0, is_by_users=True, lists=ListTest())
    lists = Lists(sql, split, training.scale, training.seed)
    if BASELINE not in models:
        models = {**models, BASELINE: MostPopular(sql, training, ModelOptions())}
    for name, model in models.items():
        lists.add(name, model, range(1))
    return lists.measures(lists.quality(), items=None)
