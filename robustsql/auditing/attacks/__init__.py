"""Simulated profile injection attacks, on a run's private copy of the ratings."""

from robustsql.auditing.attacks.attacker import Attacker, item_keys, study
from robustsql.auditing.attacks.campaigns import Campaign
from robustsql.auditing.attacks.options import AttackOptions
from robustsql.auditing.attacks.planning import plan_campaigns
from robustsql.auditing.attacks.registry import ATTACKS, Attack
from robustsql.data.new_users import fake_users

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
