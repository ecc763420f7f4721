"""Every recommender, by the name that --model takes."""

from robustsql.options import one_of
from robustsql.recommenders.base import Recommender
from robustsql.recommenders.item_knn import ItemKnn
from robustsql.recommenders.knn import UserKnn
from robustsql.recommenders.popular import MostPopular
from robustsql.recommenders.rules import RuleRecommender

MODELS: dict[str, type[Recommender]] = {
    "rules": RuleRecommender,
    "knn": UserKnn,
    "item-knn": ItemKnn,
    "popular": MostPopular,
}
MODEL = one_of(*MODELS)
