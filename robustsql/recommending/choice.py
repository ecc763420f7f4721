"""What --model takes, and the recommender that a value of it stands for."""

from robustsql.options import one_of
from robustsql.recommending.base import Recommender
from robustsql.recommending.registry import MODELS

MODEL = one_of(*MODELS)


def recommender_of(model: str) -> type[Recommender]:
    return MODELS[model]
