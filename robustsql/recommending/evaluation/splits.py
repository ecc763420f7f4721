"""Splits ratings or purchases into what a model learns from, and what it is tested on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from fractions import Fraction

from robustsql.data.ratings import Ratings
from robustsql.data.tokens import like_cuts
from robustsql.engine import Executor, Table
from robustsql.errors import RobustSQLError

# Each fold has its own copy of the training set, so only this many ratings are fitted at once.
TRAINING_ROWS_AT_ONCE = 5_000_000
FOLDS_AT_ONCE = 20
# With fewer of the later users seen before, they are baskets, of which a few straddle the cut.
LEAST_RETURNING_SHARE = Fraction(1, 20)


@dataclass(frozen=True)
class ListTest:
    """How lists are tested: their length, and at most how many are made."""

    top: int = 10
    most: int = 10_000
    # What a held-out user hides.
    hidden_share: Fraction = Fraction(1, 5)


@dataclass(frozen=True)
class Split:
    """`table` is (fold, user_key, item_key, points). The folds from 1 to `folds` are tested."""

    table: Table
    folds: int
    # Whether a fold holds whole profiles, so that part of each must be given to the model.
    is_by_users: bool = False
    lists: ListTest | None = ListTest()
    # (user_key), if only a sample of the users has its ratings predicted.
    sample: Table | None = None

    def fold_groups(self) -> Iterator[range]:
        size = min(max(1, TRAINING_ROWS_AT_ONCE // self.table.rows), FOLDS_AT_ONCE)
        for first in range(1, self.folds + 1, size):
            yield range(first, min(first + size, self.folds + 1))


@dataclass(frozen=True)
class Task:
    """The `known` profiles, and the `hidden` ratings of their users, with an `is_like` column."""

    known: Table
    hidden: Table


def split_in_folds(
    sql: Executor, ratings: Ratings, folds: int, seed: int, *, by_users: bool
) -> Split:
    """A split that tests no lists, until it is given a `ListTest`."""
    count, unit = (ratings.users.rows, "users") if by_users else (ratings.table.rows, "ratings")
    if folds > count:
        fix = f"Give --folds {count} or fewer." if count > 1 else "It needs at least two."
        raise RobustSQLError(f"Cannot make {folds} folds of {unit}: the data has {count}. {fix}")
    table = sql.scratch(
        "recommending/evaluation/user_folds"
        if by_users
        else "recommending/evaluation/rating_folds",
        ratings=ratings.table,
        users=ratings.users,
        folds=folds,
        seed=seed,
    )
    return Split(table, folds, by_users, lists=None)


def split_by_time(sql: Executor, ratings: Ratings, cut: Fraction | datetime) -> Split:
    """Test on the latest share of the rows, or on those from a moment on."""
    rows = "purchases" if ratings.scale.is_purchases else "ratings"
    if not ratings.has_times:
        raise RobustSQLError(
            f"--split time needs the time of the {rows}, and the source has none. "
            "Name its column with --time-col, or split by users."
        )
    is_moment = isinstance(cut, datetime)
    table = sql.scratch(
        "recommending/evaluation/time_fold",
        ratings=ratings.table,
        training_share=None if isinstance(cut, datetime) else 1 - cut,
        first_second=cut.timestamp() if isinstance(cut, datetime) else None,
    )
    tested, users, returning = sql.row("recommending/evaluation/tested_count", split=table)
    if is_moment and tested in (0, table.rows):
        span = sql.row("recommending/evaluation/time_span", ratings=ratings.table)
        first, last = map(_day, span)
        raise RobustSQLError(
            f"--test-from leaves nothing to {'learn from' if tested else 'test'}: "
            f"the {rows} run from {first} to {last}."
        )
    if tested == 0:
        raise RobustSQLError(
            f"--split time leaves nothing to test: too many {rows} share the latest time. "
            "Raise --test-share, or split by users."
        )
    sql.note(f"Trained on {table.rows - tested:,} {rows}, and tested on the {tested:,} after them.")
    if ratings.scale.is_purchases and returning < users * LEAST_RETURNING_SHARE:
        sql.note("The later baskets are new, so each hides some items and is scored by the rest.")
        return Split(table, folds=1, is_by_users=True, lists=None)
    if returning < users:
        sql.note(
            f"{users - returning:,} of the {users:,} later users have no earlier {rows}, "
            "and so get no list."
        )
    return Split(table, folds=1, lists=None)


def sampled(sql: Executor, split: Split, most: int, seed: int) -> Split:
    """The same split, with the ratings of at most this many users to predict."""
    sample = sql.scratch(
        "recommending/evaluation/user_sample",
        split=split.table,
        last_fold=split.folds,
        most=most,
        seed=seed,
    )
    population = sql.value("recommending/evaluation/sample_population", sample=sample)
    if population <= most:
        return split
    sql.note(f"Predicted the ratings of {most:,} of the {population:,} held-out users.")
    return replace(split, sample=sample)


def training_of(sql: Executor, split: Split, folds: range) -> Table:
    """Each of these folds as a scenario."""
    return sql.scratch("recommending/evaluation/fold_training", split=split.table, folds=folds)


def prediction_task(sql: Executor, split: Split, folds: range, training: Table) -> Task:
    """Each held-out rating. In folds of users it is among the known too, to be left out in turn."""
    tests = sql.scratch(
        "recommending/evaluation/fold_tests", split=split.table, folds=folds, sample=split.sample
    )
    # A rating is above the mean of the others just when it is above the mean of them all.
    known = (
        tests
        if split.is_by_users
        else sql.scratch("recommending/evaluation/known_ratings", training=training, tests=tests)
    )
    hidden = sql.scratch(
        "recommending/evaluation/verdicts",
        hidden=tests,
        cuts=like_cuts(sql, known),
        leaves_out=split.is_by_users,
    )
    return Task(known, hidden)


def _day(seconds: float) -> str:
    try:
        return datetime.fromtimestamp(seconds, UTC).date().isoformat()
    except (ValueError, OverflowError, OSError):
        return f"{seconds:g} seconds after 1970"
