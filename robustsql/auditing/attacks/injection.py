"""Mixes fake accounts in among the real ones."""

import math
from dataclasses import dataclass, replace

from robustsql.auditing.attacks.campaigns import Campaign
from robustsql.data.new_users import fake_users
from robustsql.data.ratings import Ratings
from robustsql.engine import Executor, Table
from robustsql.errors import RobustSQLError


@dataclass(frozen=True)
class Injection:
    ratings: Table
    labels: Table
    fake_accounts: int
    # How many fakes could be told by their id alone, unless the ids are shuffled.
    telling_ids: int
    are_ids_shuffled: bool


def inject_campaigns(
    sql: Executor,
    ratings: Ratings,
    campaigns: list[Campaign],
    seed: int,
    *,
    is_spread: bool,
    shuffles_ids: bool | None,
) -> Injection:
    """Where `shuffles_ids` is None, ids are shuffled only if some would give a fake away."""
    count = 0
    for campaign in campaigns:
        targets = len(campaign.targets)
        accounts = campaign.most_profiles * (1 if is_spread else targets)
        sizes = dict.fromkeys(campaign.sizes, math.ceil(accounts / targets))
        with sql.throwaway():
            injected = sql.collect(
                "auditing/attacks/injected_ratings",
                "injected_ratings",
                attack=campaign.attack,
                fake_ratings=replace(campaign, sizes=sizes).fake_ratings(sql, campaign.targets),
                most_accounts=accounts,
                last_key=ratings.users.rows + count,
            )
        count = sql.value("auditing/attacks/injected_accounts", injected=injected)
    if not count:
        raise RobustSQLError("These fake profiles would hold no items. Raise --filler-size.")

    fakes = fake_users(sql, ratings.users, count, disguise_seed=seed)
    outlying = sql.value("auditing/attacks/outlying_ids", fake_users=fakes, users=ratings.users)
    if shuffles_ids is None:
        shuffles_ids = outlying > 0
    everyone = sql.keep(
        "auditing/attacks/accounts",
        users=ratings.users,
        fake_users=fakes,
        shuffles_ids=shuffles_ids,
        seed=seed,
    )
    shared = {"injected": injected, "accounts": everyone, "items": ratings.items, "seed": seed}
    sql.keep("auditing/attacks/injections", **shared)
    attacked = sql.keep(
        "auditing/attacks/attacked_ratings",
        "ratings",
        ratings=ratings.table,
        scale=ratings.scale,
        **shared,
    )
    labels = sql.keep("auditing/attacks/labels", **shared)
    return Injection(attacked, labels, count, outlying, shuffles_ids)
