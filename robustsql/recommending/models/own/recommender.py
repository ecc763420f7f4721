"""Hands each scenario to the user's code, and checks what comes back."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import ClassVar

import duckdb

from robustsql.data.new_users import fake_users
from robustsql.engine import Table, UserSQL
from robustsql.errors import MOST_CHOICES_LISTED, RobustSQLError
from robustsql.recommending.base import Ids, Recommender
from robustsql.recommending.batches import Load
from robustsql.recommending.models.own.code import Code

COLUMNS = ("user_id", "item_id", "score")
SHAPE = f"({', '.join(COLUMNS)})"
# How an id of each type reaches a DataFrame. Any other type would not come back exact: it is text.
FRAME_TYPES = {
    **dict.fromkeys(("TINYINT", "SMALLINT", "INTEGER", "BIGINT"), "BIGINT"),
    **dict.fromkeys(("UTINYINT", "USMALLINT", "UINTEGER"), "BIGINT"),
    "UBIGINT": "UBIGINT",
    "DOUBLE": "DOUBLE",
}
FAULTS = {
    "user": "the user_id {user!r}, which is not in profiles. Return the ids that it was given",
    "item": "the item_id {item!r}, which is not in the data. Return the ids that it was given",
    "score": "the score {score} for user {user!r} and item {item!r}. A score is a finite number: "
    "leave out a pair that has none",
    "repeat": "several scores for user {user!r} and item {item!r}. Return one row for each pair",
}


class OwnRecommender(Recommender):
    """The code learns and scores in one call, so each scoring is a fit. A subclass names it."""

    code: ClassVar[Code]
    # So that a negative score is ranked too. No measure takes its scores for ratings.
    predicts_ratings = True
    takes_baskets = True

    def fit(self) -> None:
        assert self.training.ids is not None
        self.users = self._frame_ids(self.training.ids.users, "user")
        self.items = self._frame_ids(self.training.ids.items, "item")

    def score(self, profiles: Table, wanted: Table | None = None) -> Table:
        return self._scores(profiles, wanted=wanted, top=None)

    def recommend(self, profiles: Table, top: int) -> Table:
        return self.rank(self._scores(profiles, wanted=None, top=top), top)

    def score_left_out(self, profiles: Table) -> Table:
        raise NotImplementedError("It would take a call of the model for each rating.")

    def explain(self, profiles: Table, wanted: Table, ids: Ids) -> Table:
        return self.sql.scratch("recommending/models/own/no_reasons", wanted=wanted)

    def load(self) -> Load:
        return Load(base=0, is_whole=True)

    def _frame_ids(self, ids: Table, kind: str) -> Table:
        return self.sql.scratch(
            "recommending/models/own/frame_ids",
            f"frame_{kind}s",
            ids=ids,
            of_users=kind == "user",
            id_type=UserSQL(FRAME_TYPES.get(self.sql.columns(ids)[f"{kind}_id"], "VARCHAR")),
        )

    def _scores(self, profiles: Table, **filters: object) -> Table:
        sql, training = self.sql, self.training
        scores = sql.scratch("recommending/models/own/scores", "own_scores", returned=None)
        accounts = sql.scratch(
            "recommending/models/own/accounts",
            training=training.ratings,
            profiles=profiles,
            users=self.users,
        )
        counts = sql.rows("recommending/models/own/scenarios", accounts=accounts)
        with sql.throwaway():
            # Making ids takes longer than a small model does, so scenarios share them.
            unused_ids = cache(lambda count: fake_users(sql, self.users, count, training.seed))
            for scenario, unnamed in counts:
                spare = unused_ids(1 << unnamed.bit_length()) if unnamed else None
                with sql.throwaway():
                    aliases = sql.scratch(
                        "recommending/models/own/aliases",
                        accounts=accounts,
                        scenario=scenario,
                        unused_ids=spare,
                        seed=training.seed,
                    )
                    scores = sql.append(
                        scores,
                        "recommending/models/own/scores",
                        returned=self._call(scenario, profiles, aliases),
                        **filters,
                    )
        sql.drop(accounts)
        return scores

    def _call(self, scenario: int, profiles: Table, aliases: Table) -> Table:
        """The checked scores of one scenario, by keys."""
        sql = self.sql
        shared = {"scenario": scenario, "aliases": aliases, "items": self.items}
        scale = self.training.scale
        train, to_score = (
            sql.frame(
                "recommending/models/own/frame",
                ratings=ratings,
                unit=None if scale.is_purchases else scale.unit,
                **shared,
            )
            for ratings in (self.training.ratings, profiles)
        )
        with self._registered(self.code.call(sql, train, to_score)) as rows:
            returned = sql.scratch(
                "recommending/models/own/returned",
                result=rows,
                profiles=profiles,
                user_type=UserSQL(sql.columns(self.users)["user_id"]),
                item_type=UserSQL(sql.columns(self.items)["item_id"]),
                **shared,
            )
        for fault, user, item, score in sql.rows("recommending/models/own/fault", rows=returned):
            raise self._refusal(FAULTS[fault].format(user=user, item=item, score=score))
        return returned

    @contextmanager
    def _registered(self, result: object) -> Iterator[Table]:
        import pandas

        if not isinstance(result, pandas.DataFrame):
            kind = f"{type(result).__module__}.{type(result).__name__}".removeprefix("builtins.")
            raise self._refusal(f"a {kind}. Return a pandas DataFrame of {SHAPE}")
        names = [str(name).lower() for name in result.columns]
        if any(names.count(column) != 1 for column in COLUMNS):
            shown = ", ".join(names[:MOST_CHOICES_LISTED])
            raise self._refusal(f"the columns ({shown}). Return one each of {SHAPE}")
        rows = result.iloc[:, [names.index(column) for column in COLUMNS]].set_axis(COLUMNS, axis=1)
        # By this name, a replay of the run knows that it read rows which are gone.
        name = f"frame_{len(self.sql.steps)}"
        try:
            table = self.sql.register(name, rows)
        except duckdb.Error as error:
            raise self._refusal(f"a column that cannot be read: {error}") from error
        try:
            yield table
        finally:
            self.sql.session.connection.unregister(name)

    def _refusal(self, what: str) -> RobustSQLError:
        return RobustSQLError(f"The model {self.code} returned {what}.")
