"""Edits data so that chosen rules cannot be mined from it."""

from robustsql.hiding.datasets import Dataset
from robustsql.hiding.sanitize import METHODS, PAPER_METHODS, Outcome, sanitize
from robustsql.hiding.secrets import Secret
from robustsql.hiding.survey import Task

__all__ = ["METHODS", "PAPER_METHODS", "Dataset", "Outcome", "Secret", "Task", "sanitize"]
