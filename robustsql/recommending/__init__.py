"""Recommenders, behind one interface."""

from robustsql.recommending.base import Fit, Ids, Recommender, Training
from robustsql.recommending.choice import MODEL, recommender_of
from robustsql.recommending.options import ModelOptions
from robustsql.recommending.registry import MODELS

__all__ = [
    "MODEL",
    "MODELS",
    "Fit",
    "Ids",
    "ModelOptions",
    "Recommender",
    "Training",
    "recommender_of",
]
