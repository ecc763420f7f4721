"""Sets test users aside, before anything is learnt from the data."""

from dataclasses import dataclass

from robustsql.auditing.attacks import Attacker, item_keys, study
from robustsql.auditing.attacks.sampling import stratified_keys
from robustsql.auditing.options import ExperimentOptions
from robustsql.data.ids import resolve_users
from robustsql.data.ratings import Ratings
from robustsql.engine import Executor, Table
from robustsql.errors import RobustSQLError

TEST_USERS = 50


@dataclass(frozen=True)
class Holdout:
    # (user_key, user_id, for_all_attacks), and their (user_key, item_key, points).
    test_users: Table
    test_ratings: Table
    # Knows everyone else, who are the training users.
    attacker: Attacker


def hold_out(sql: Executor, ratings: Ratings, options: ExperimentOptions, seed: int) -> Holdout:
    segment_items = item_keys(sql, ratings, options.segment_item)
    count = options.test_users or max(1, min(TEST_USERS, ratings.users.rows // 5))

    def sample(among: Table | None = None) -> tuple[int, ...]:
        population = sql.scratch("auditing/user_population", ratings=ratings.table, among=among)
        return stratified_keys(sql, population, count, f"{seed} test users")

    general: tuple[int, ...] = ()
    in_segment: tuple[int, ...] = ()
    if options.test_user:
        chosen = resolve_users(sql, ratings.users, options.test_user)
        keys = sql.rows("auditing/user_keys", users=ratings.users, chosen=chosen)
        general = tuple(key for (key,) in keys)
    else:
        if segment_items:
            in_segment = sample(_segment_fans(sql, ratings, segment_items))
        if not segment_items or options.attack_names != ("segment",) or options.profiles:
            general = sample()

    test_users = sql.keep(
        "auditing/test_users", users=ratings.users, general=general, in_segment=in_segment
    )
    if test_users.rows == ratings.users.rows:
        raise RobustSQLError(
            f"The test users are all {test_users.rows:,} users, so none is left to learn from. "
            "Lower --test-users."
        )
    test_ratings = sql.scratch(
        "auditing/test_ratings", ratings=ratings.table, test_users=test_users
    )
    return Holdout(test_users, test_ratings, study(sql, ratings, seed, segment_items, test_users))


def _segment_fans(sql: Executor, ratings: Ratings, segment_items: tuple[int, ...]) -> Table:
    fans = sql.scratch(
        "auditing/segment_fans",
        ratings=ratings.table,
        segment_items=segment_items,
        scale=ratings.scale,
    )
    if not fans.rows:
        raise RobustSQLError(
            "Nobody rates an item of this segment highly. Choose another --segment-item."
        )
    return fans
