"""Mixes fake accounts in among the real ones."""

from dataclasses import dataclass

from robustsql.auditing.attacks.campaigns import Campaign
from robustsql.data.new_users import fake_users
from robustsql.data.ratings import Ratings
from robustsql.engine import Executor, Table


@dataclass(frozen=True)
class Injection:
    ratings: Table
    labels: Table
    fake_accounts: int
    # How many fakes could be told by their id alone.
    telling_ids: int


def inject_campaigns(
    sql: Executor, ratings: Ratings, campaigns: list[Campaign], seed: int, shuffles_ids: bool
) -> Injection:
    count = 0
    for campaign in campaigns:
        with sql.throwaway():
            injected = sql.collect(
                "auditing/attacks/injected_ratings",
                "injected_ratings",
                attack=campaign.attack,
                fake_ratings=campaign.fake_ratings(sql, campaign.targets),
                profiles=campaign.most_profiles,
                earlier_accounts=count,
            )
        count += len(campaign.targets) * campaign.most_profiles

    fakes = fake_users(sql, ratings.users, count, disguise_seed=seed)
    outlying = sql.value("auditing/attacks/outlying_ids", fake_users=fakes, users=ratings.users)
    accounts = sql.keep(
        "auditing/attacks/accounts",
        users=ratings.users,
        fake_users=fakes,
        shuffles_ids=shuffles_ids,
        seed=seed,
    )
    shared = {"injected": injected, "accounts": accounts, "items": ratings.items, "seed": seed}
    sql.keep("auditing/attacks/injections", **shared)
    attacked = sql.keep(
        "auditing/attacks/attacked_ratings",
        "ratings",
        ratings=ratings.table,
        scale=ratings.scale,
        **shared,
    )
    labels = sql.keep("auditing/attacks/labels", **shared)
    return Injection(attacked, labels, count, telling_ids=0 if shuffles_ids else outlying)
