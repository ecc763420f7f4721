"""Simulated profile injection attacks, on a run's private copy of the ratings."""

from robustsql.attacks.accounts import fake_users
from robustsql.attacks.attacker import Attacker, item_keys, study
from robustsql.attacks.campaigns import Campaign
from robustsql.attacks.options import AttackOptions
from robustsql.attacks.planning import plan_campaigns
from robustsql.attacks.registry import ATTACKS, Attack

__all__ = [
    "ATTACKS",
    "Attack",
    "AttackOptions",
    "Attacker",
    "Campaign",
    "fake_users",
    "item_keys",
    "plan_campaigns",
    "study",
]
