"""The most-popular baseline."""

from robustsql.engine import Table
from robustsql.recommending.base import Ids, Recommender
from robustsql.recommending.batches import Load


class MostPopular(Recommender):
    """Scores an item by its number of raters, and expects a like where most of them liked it."""

    name = "popular"
    predicts_ratings = False
    takes_baskets = True
    ignores_ratings = True

    def fit(self) -> None:
        lines = self.training.tokens(self.sql).lines
        self.popularity = self.sql.scratch("recommending/models/popular/popularity", lines=lines)

    def score(self, profiles: Table, wanted: Table | None = None) -> Table:
        return self.sql.scratch(
            "recommending/models/popular/scores",
            popularity=self.popularity,
            profiles=profiles,
            wanted=wanted,
        )

    def score_left_out(self, profiles: Table) -> Table:
        return self.sql.scratch(
            "recommending/models/popular/scores_left_out",
            popularity=self.popularity,
            profiles=profiles,
        )

    def explain(self, profiles: Table, wanted: Table, ids: Ids) -> Table:
        return self.sql.scratch(
            "recommending/models/popular/popularity_reasons",
            popularity=self.popularity,
            wanted=wanted,
            is_baskets=self.training.is_baskets,
        )

    def recommend(self, profiles: Table, top: int) -> Table:
        candidates = self.sql.scratch(
            "recommending/models/popular/candidates",
            popularity=self.popularity,
            profiles=profiles,
            top=min(top, self.popularity.rows),
        )
        return self.rank(self.score(profiles, candidates), top)

    def load(self) -> Load:
        return Load(base=1)
