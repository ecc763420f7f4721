"""Every recommender, by the name that --model takes."""

from robustsql.options import one_of
from robustsql.recommenders.base import Recommender
from robustsql.recommenders.item_knn import ItemKnn
from robustsql.recommenders.kmeans import KMeans
from robustsql.recommenders.knn import UserKnn
from robustsql.recommenders.plsa import Plsa
from robustsql.recommenders.popular import MostPopular
from robustsql.recommenders.rules import RuleRecommender

MODELS: dict[str, type[Recommender]] = {
    "rules": RuleRecommender,
    "knn": UserKnn,
    "item-knn": ItemKnn,
    "popular": MostPopular,
    "kmeans": KMeans,
    "plsa": Plsa,
}
MODEL = one_of(*MODELS)
