"""Every recommender, by the name that --model takes."""

from robustsql.options import one_of
from robustsql.recommenders.base import Recommender
from robustsql.recommenders.knn import UserKnn
from robustsql.recommenders.rules import RuleRecommender

MODELS: dict[str, type[Recommender]] = {
    "rules": RuleRecommender,
    "knn": UserKnn,
}
MODEL = one_of(*MODELS)
