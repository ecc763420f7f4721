"""Simulated profile injection attacks, on a run's private copy of the ratings."""

from robustsql.auditing.attacks.attacker import Attacker, item_keys, study
from robustsql.auditing.attacks.campaigns import Campaign
from robustsql.auditing.attacks.options import AttackOptions
from robustsql.auditing.attacks.planning import Planner
from robustsql.auditing.attacks.registry import ATTACKS, PUSH_ATTACKS, TAILORED

__all__ = [
    "ATTACKS",
    "PUSH_ATTACKS",
    "TAILORED",
    "AttackOptions",
    "Attacker",
    "Campaign",
    "Planner",
    "item_keys",
    "study",
]
