"""Finds fake accounts: by their collusion alone, or by learning from labelled users."""

from robustsql.defending.detection.groups import find_groups, find_targets
from robustsql.defending.detection.learning import learn, load_labels
from robustsql.defending.detection.profiles import SIGNALS, describe_profiles
from robustsql.defending.detection.ranking import score_users
from robustsql.defending.detection.scan import MOST_LEADS

__all__ = [
    "MOST_LEADS",
    "SIGNALS",
    "describe_profiles",
    "find_groups",
    "find_targets",
    "learn",
    "load_labels",
    "score_users",
]
