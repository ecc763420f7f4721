"""Sets test users aside, before anything is learnt from the data."""

from dataclasses import dataclass

from robustsql.auditing.attacks import Attacker, item_keys, study
from robustsql.auditing.attacks.sampling import stratified_keys
from robustsql.auditing.options import ExperimentOptions
from robustsql.data.ids import resolve_users
from robustsql.data.ratings import Ratings
from robustsql.engine import Executor, Table
from robustsql.errors import RobustSQLError
from robustsql.recommending import Ids, Training

TEST_USERS = 50
# A basket is short, so whether it is offered an item is mostly luck.
TEST_BASKETS = 200


@dataclass(frozen=True)
class Holdout:
    # (user_key, user_id, for_all_attacks), and their (user_key, item_key, points).
    test_users: Table
    test_ratings: Table
    # Knows everyone else, who are the training users.
    attacker: Attacker

    def training(self, sql: Executor) -> Training:
        attacker, ratings = self.attacker, self.attacker.ratings
        table = sql.scratch_view("data/training_ratings", ratings=attacker.training)
        return Training(table, ratings.scale, attacker.seed, ids=Ids(ratings.users, ratings.items))

    def within_training(self, sql: Executor, most: int, purpose: str) -> "Holdout":
        """Set some of the training users aside in turn. The test users have no part in it."""
        attacker = self.attacker
        if attacker.training_users == 1:
            raise RobustSQLError("One user is too few to learn from. Lower --test-users.")
        count = _test_count(attacker.training_users, most)
        keys = _sample(sql, attacker.training, count, f"{attacker.seed} {purpose}")
        users = sql.scratch(
            "auditing/test_users", users=attacker.ratings.users, general=keys, in_segment=()
        )
        ratings = sql.scratch("auditing/test_ratings", ratings=attacker.training, test_users=users)
        training = sql.scratch(
            "auditing/attacks/training", ratings=attacker.training, test_users=users
        )
        left = attacker.training_users - users.rows
        known = study(sql, attacker.ratings, attacker.seed, attacker.segment_items, training, left)
        return Holdout(users, ratings, known)


def hold_out(sql: Executor, ratings: Ratings, options: ExperimentOptions, seed: int) -> Holdout:
    segment_items = item_keys(sql, ratings, options.segment_item)
    most = TEST_BASKETS if ratings.scale.is_purchases else TEST_USERS
    count = options.test_users or _test_count(ratings.users.rows, most)

    def sample(among: Table | None = None) -> tuple[int, ...]:
        return _sample(sql, ratings.table, count, f"{seed} test users", among)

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
    training = sql.scratch(
        "auditing/attacks/training", ratings=ratings.table, test_users=test_users
    )
    left = ratings.users.rows - test_users.rows
    attacker = study(sql, ratings, seed, segment_items, training, left)
    return Holdout(test_users, test_ratings, attacker)


def _test_count(users: int, most: int) -> int:
    return max(1, min(most, users // 5))


def _sample(
    sql: Executor, ratings: Table, count: int, seed: str, among: Table | None = None
) -> tuple[int, ...]:
    population = sql.scratch("auditing/user_population", ratings=ratings, among=among)
    return stratified_keys(sql, population, count, seed)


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
