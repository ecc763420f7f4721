"""Measures how far simulated attacks bend a recommender."""

from robustsql.auditing.grid import Grid, clean_models, run_grid
from robustsql.auditing.options import ExperimentOptions
from robustsql.auditing.planning import plan_grid, with_models
from robustsql.auditing.results import publish

__all__ = [
    "ExperimentOptions",
    "Grid",
    "clean_models",
    "plan_grid",
    "publish",
    "run_grid",
    "with_models",
]
