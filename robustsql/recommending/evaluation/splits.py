"""Splits ratings into what a model learns from, and what it is tested on."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from robustsql.data.ratings import Ratings
from robustsql.data.tokens import like_cuts
from robustsql.engine import Executor, Table
from robustsql.errors import RobustSQLError

# Each fold has its own copy of the training set, so only this many ratings are fitted at once.
TRAINING_ROWS_AT_ONCE = 5_000_000
FOLDS_AT_ONCE = 20


@dataclass(frozen=True)
class Split:
    """`table` is (fold, user_key, item_key, points). A rating in no fold is never tested."""

    table: Table
    folds: int
    is_by_users: bool = False

    def fold_groups(self) -> Iterator[range]:
        size = min(max(1, TRAINING_ROWS_AT_ONCE // self.table.rows), FOLDS_AT_ONCE)
        for first in range(1, self.folds + 1, size):
            yield range(first, min(first + size, self.folds + 1))


@dataclass(frozen=True)
class Task:
    """The `known` profiles, and the `hidden` ratings of their users, with an `is_like` column."""

    known: Table
    hidden: Table


@dataclass(frozen=True)
class Trial:
    """Some folds, each as a scenario."""

    split: Split
    folds: range
    training: Table
    prediction: Task

    @property
    def leaves_out(self) -> bool:
        """Whether each known rating is hidden in turn."""
        return self.split.is_by_users


def split_in_folds(
    sql: Executor, ratings: Ratings, folds: int, seed: int, *, by_users: bool
) -> Split:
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
    return Split(table, folds, by_users)


def split_by_time(sql: Executor, ratings: Ratings, test_share: Fraction) -> Split:
    if not ratings.has_times:
        raise RobustSQLError(
            "--split time needs the time of each rating, and the source has none. "
            "Name its column with --time-col, or split by users or ratings."
        )
    table = sql.scratch(
        "recommending/evaluation/time_fold", ratings=ratings.table, training_share=1 - test_share
    )
    tested = sql.value("recommending/evaluation/tested_count", split=table)
    if tested == 0:
        raise RobustSQLError(
            "--split time leaves nothing to test: too many ratings share the latest time. "
            "Raise --test-share, or split by users or ratings."
        )
    sql.note(
        f"Trained on {table.rows - tested:,} ratings, and tested on the {tested:,} after them."
    )
    return Split(table, folds=1)


def trial_of(sql: Executor, split: Split, folds: range) -> Trial:
    training = sql.scratch("recommending/evaluation/fold_training", split=split.table, folds=folds)
    tests = sql.scratch("recommending/evaluation/fold_tests", split=split.table, folds=folds)
    # A rating is above the mean of the others just when it is above the mean of them all.
    known = (
        tests
        if split.is_by_users
        else sql.scratch("recommending/evaluation/known_ratings", training=training, tests=tests)
    )
    return Trial(split, folds, training, _task(sql, known, tests, split.is_by_users))


def ranking_task(sql: Executor, trial: Trial, test_share: Fraction, seed: int) -> Task:
    """What top-N lists are made from, and judged by. A test user hides a share of the profile."""
    if not trial.leaves_out:
        return trial.prediction
    drawn = sql.scratch(
        "recommending/evaluation/hidden_draws",
        profiles=trial.prediction.known,
        test_share=test_share,
        seed=seed,
    )
    known, hidden = (
        sql.scratch("recommending/evaluation/profile_part", drawn=drawn, is_hidden=is_hidden)
        for is_hidden in (False, True)
    )
    return _task(sql, known, hidden, leaves_out=False)


def _task(sql: Executor, known: Table, hidden: Table, leaves_out: bool) -> Task:
    cuts = like_cuts(sql, known)
    return Task(
        known,
        sql.scratch(
            "recommending/evaluation/verdicts", hidden=hidden, cuts=cuts, leaves_out=leaves_out
        ),
    )
