"""User-based k-nearest neighbors."""

from robustsql.data.ratings import Scale
from robustsql.engine import Executor, Table
from robustsql.recommending.base import Ids
from robustsql.recommending.batches import Load
from robustsql.recommending.models.neighborhood import (
    NEARNESS_OPTIONS,
    Nearness,
    Neighborhood,
    NeighborhoodRecommender,
)
from robustsql.recommending.options import ModelOptions

DEFAULT_NEIGHBORS = 20
# In perfectly similar neighbors: half of a full neighborhood.
DEFAULT_SHRINKAGE = 10


def user_neighborhood(
    sql: Executor, ratings: Table, scale: Scale, options: ModelOptions
) -> Neighborhood:
    peers = sql.scratch_view(
        "recommending/models/knn/user_deviations", ratings=ratings, unit=scale.unit
    )
    nearness = Nearness(
        options.neighbors or DEFAULT_NEIGHBORS,
        options.min_similarity,
        options.significance,
        options.shrinkage_or(DEFAULT_SHRINKAGE),
    )
    return Neighborhood(sql, peers, scale, nearness, are_users=True)


class UserKnn(NeighborhoodRecommender):
    """Predicts each item from the most similar users who rated it."""

    name = "knn"
    option_names = ("neighbors", *NEARNESS_OPTIONS)

    def fit(self) -> None:
        self.neighborhood = user_neighborhood(
            self.sql, self.training.ratings, self.training.scale, self.options
        )

    def explain(self, profiles: Table, wanted: Table, ids: Ids) -> Table:
        return self.sql.scratch(
            "recommending/models/knn/user_reasons",
            neighbors=self.neighborhood.neighbors(profiles, wanted),
            users=ids.users,
            unit=self.training.scale.unit,
        )

    def load(self) -> Load:
        return self.neighborhood.load()
