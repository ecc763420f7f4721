"""Defences, which keep fake profiles out of what a recommender learns."""

from robustsql.defences.registry import DefenceOptions
from robustsql.defences.weighing import Comparison

__all__ = ["Comparison", "DefenceOptions"]
