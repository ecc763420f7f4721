"""Every recommender, by the name that --model takes."""

from robustsql.recommending.base import Recommender
from robustsql.recommending.models.item_knn import ItemKnn
from robustsql.recommending.models.kmeans import KMeans
from robustsql.recommending.models.knn import UserKnn
from robustsql.recommending.models.plsa import Plsa
from robustsql.recommending.models.popular import MostPopular
from robustsql.recommending.models.rules import RuleRecommender
from robustsql.recommending.models.slim import Slim

MODELS: dict[str, type[Recommender]] = {
    model.name: model
    for model in (RuleRecommender, UserKnn, ItemKnn, MostPopular, KMeans, Plsa, Slim)
}
