"""Recommenders, behind one interface."""

from robustsql.recommending.base import Fit, Ids, Recommender, Training
from robustsql.recommending.choice import (
    MODEL,
    ModelChoice,
    OwnModel,
    check_models,
    is_own,
    recommender_of,
)
from robustsql.recommending.options import ModelOptions
from robustsql.recommending.registry import MODELS

__all__ = [
    "MODEL",
    "MODELS",
    "Fit",
    "Ids",
    "ModelChoice",
    "ModelOptions",
    "OwnModel",
    "Recommender",
    "Training",
    "check_models",
    "is_own",
    "recommender_of",
]
