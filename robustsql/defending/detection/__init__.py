"""Finds fake accounts: by their collusion alone, or by learning from labelled users."""

from robustsql.defending.detection.groups import MOST_LEADS, SIGNALS, Scan, scan_for_groups
from robustsql.defending.detection.learning import learn, load_labels

__all__ = ["MOST_LEADS", "SIGNALS", "Scan", "learn", "load_labels", "scan_for_groups"]
