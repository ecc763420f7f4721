"""User-based k-nearest neighbors."""

from robustsql.engine import Table
from robustsql.recommenders.base import Ids, Recommender
from robustsql.recommenders.neighborhood import Nearness, Neighborhood


class UserKnn(Recommender):
    """Predicts each item from the most similar users who rated it."""

    predicts_ratings = True

    def fit(self) -> None:
        options, scale = self.options, self.training.scale
        peers = self.sql.scratch_view(
            "knn/user_deviations", ratings=self.training.ratings, unit=scale.unit
        )
        nearness = Nearness(options.neighbors, options.min_similarity, options.significance)
        self.neighborhood = Neighborhood(self.sql, peers, scale, nearness, are_users=True)

    def score(self, profiles: Table, wanted: Table | None = None) -> Table:
        return self.neighborhood.score(profiles, wanted)

    def score_left_out(self, profiles: Table) -> Table:
        return self.neighborhood.score_left_out(profiles)

    def explain(self, profiles: Table, wanted: Table, ids: Ids) -> Table:
        return self.sql.scratch(
            "knn/user_reasons",
            neighbors=self.neighborhood.neighbors(profiles, wanted),
            users=ids.users,
            unit=self.training.scale.unit,
        )
