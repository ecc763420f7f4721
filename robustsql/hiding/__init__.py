"""Edits data so that chosen rules cannot be mined from it."""

from robustsql.hiding.datasets import BasketData, Dataset, RatingData
from robustsql.hiding.sanitize import METHODS, Outcome, sanitize
from robustsql.hiding.secrets import Secret
from robustsql.hiding.survey import Task, Thresholds

__all__ = [
    "METHODS",
    "BasketData",
    "Dataset",
    "Outcome",
    "RatingData",
    "Secret",
    "Task",
    "Thresholds",
    "sanitize",
]
