"""Recommenders, behind one interface."""

from robustsql.recommending.base import Fit, Ids, Recommender, Training
from robustsql.recommending.options import ModelOptions
from robustsql.recommending.registry import MODEL, MODELS

__all__ = ["MODEL", "MODELS", "Fit", "Ids", "ModelOptions", "Recommender", "Training"]
