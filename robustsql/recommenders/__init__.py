"""Recommenders, behind one interface."""

from robustsql.recommenders.base import Fit, Ids, Recommender, Training
from robustsql.recommenders.options import ModelOptions
from robustsql.recommenders.registry import MODEL, MODELS

__all__ = ["MODEL", "MODELS", "Fit", "Ids", "ModelOptions", "Recommender", "Training"]
