"""Baskets and ratings, behind the one interface that the hiding methods use."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from robustsql.data.baskets import Baskets
from robustsql.data.ratings import Ratings
from robustsql.engine import Executor, Table
from robustsql.hiding.secrets import Secret, Secrets, resolve_secrets


class Dataset(Protocol):
    """No method empties a basket, so their number, and with it the least count, never changes."""

    @property
    def baskets(self) -> Baskets:
        """The original data, as it is mined."""

    def resolve(self, sql: Executor, secrets: Sequence[Secret]) -> Secrets:
        """Find the items that the user typed."""

    def edited(self, sql: Executor, edits: Table, has_inserts: bool) -> Baskets:
        """The data as a reader would mine it after these edits."""

    def publish(self, sql: Executor, edits: Table, edited: Baskets, has_inserts: bool) -> Table:
        """Keep the tables `sanitized` and `edits`, in the source's ids, and return the second."""


@dataclass(frozen=True)
class BasketData:
    baskets: Baskets

    def resolve(self, sql: Executor, secrets: Sequence[Secret]) -> Secrets:
        return resolve_secrets(sql, secrets, self.baskets.lines, self.baskets.names)

    def edited(self, sql: Executor, edits: Table, has_inserts: bool) -> Baskets:
        return edited_baskets(sql, self.baskets, edits, has_inserts)

    def publish(self, sql: Executor, edits: Table, edited: Baskets, has_inserts: bool) -> Table:
        sql.keep("hiding/data/sanitized", lines=edited.lines, has_inserts=has_inserts)
        return sql.keep("hiding/data/edits", edits=edits)


def edited_baskets(sql: Executor, baskets: Baskets, edits: Table, has_inserts: bool) -> Baskets:
    lines = sql.scratch(
        "hiding/data/edited_lines", lines=baskets.lines, edits=edits, has_inserts=has_inserts
    )
    return Baskets(lines, baskets.count)


@dataclass(frozen=True)
class RatingData:
    """Each user is a basket of likes and dislikes. An edit deletes the rating behind a like."""

    ratings: Ratings
    baskets: Baskets

    @classmethod
    def of(cls, sql: Executor, ratings: Ratings) -> "RatingData":
        return cls(ratings, _verdicts(sql, ratings, None))

    def resolve(self, sql: Executor, secrets: Sequence[Secret]) -> Secrets:
        return resolve_secrets(sql, secrets, self.ratings.items, self.ratings.names, as_likes=True)

    def edited(self, sql: Executor, edits: Table, has_inserts: bool) -> Baskets:
        return _verdicts(sql, self.ratings, edits)

    def publish(self, sql: Executor, edits: Table, edited: Baskets, has_inserts: bool) -> Table:
        deleted = sql.keep(
            "hiding/data/rating_edits", "edits", edits=edits, items=self.ratings.items
        )
        sql.keep("hiding/data/sanitized_ratings", "sanitized", ratings=self.ratings, edits=deleted)
        return deleted


def _verdicts(sql: Executor, ratings: Ratings, edits: Table | None) -> Baskets:
    lines = sql.scratch("hiding/data/verdicts", ratings=ratings, edits=edits)
    return Baskets(lines, ratings.users.rows)
