"""Measures how far simulated attacks bend a recommender."""

from robustsql.auditing.grid import Grid, Outcomes, run_grid
from robustsql.auditing.holdout import Holdout, hold_out
from robustsql.auditing.options import ExperimentOptions
from robustsql.auditing.results import publish

__all__ = ["ExperimentOptions", "Grid", "Holdout", "Outcomes", "hold_out", "publish", "run_grid"]
