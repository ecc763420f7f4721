"""Defences, which keep fake profiles out of what a recommender learns."""

from robustsql.defending.defences.registry import DefenceOptions
from robustsql.defending.defences.weighing import Comparison

__all__ = ["Comparison", "DefenceOptions"]
