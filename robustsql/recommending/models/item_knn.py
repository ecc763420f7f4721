"""Item-based k-nearest neighbors."""

from robustsql.engine import Table
from robustsql.recommending.base import Ids, Recommender
from robustsql.recommending.batches import Load, heap_load, in_batches
from robustsql.recommending.models.knn import UserKnn, user_neighborhood


class ItemKnn(Recommender):
    """Predicts each item from the most similar items that the user rated."""

    name = "item-knn"
    option_names = UserKnn.option_names
    predicts_ratings = True

    @property
    def counts_pairs(self) -> bool:
        return True

    def fit(self) -> None:
        sql = self.sql
        # With users and items swapped, similar "users" are similar items.
        swapped = sql.scratch(
            "recommending/models/item_knn/swapped_ratings", ratings=self.training.ratings
        )
        neighborhood = user_neighborhood(sql, swapped, self.training.scale, self.options)
        self.items = sql.scratch(
            "recommending/models/item_knn/item_means",
            ratings=self.training.ratings,
            peers=neighborhood.peers,
            unit=self.training.scale.unit,
        )
        self.shrinkage = neighborhood.nearness.shrinkage
        self.size = neighborhood.heap_size
        self.similarities = sql.scratch(
            "recommending/models/item_knn/item_similarities", pairs=None
        )

        def add_similarities(batch: Table) -> Table:
            active = neighborhood.active_ratings(batch)
            pairs = neighborhood.similarities(active)
            return sql.append(
                self.similarities,
                "recommending/models/item_knn/item_similarities",
                pairs=pairs,
                active=active,
            )

        load = neighborhood.load(for_scores=False)
        in_batches(sql, swapped, load, "item similarities", add_similarities)

    def score(self, profiles: Table, wanted: Table | None = None) -> Table:
        return self._scores(self._neighbors(profiles, wanted))

    def score_left_out(self, profiles: Table) -> Table:
        # No item is its own neighbor, and the means are the items', so nothing needs taking out.
        return self._scores(self._neighbors(profiles, profiles, leaves_out=True))

    def explain(self, profiles: Table, wanted: Table, ids: Ids) -> Table:
        return self.sql.scratch(
            "recommending/models/item_knn/item_reasons",
            neighbors=self._neighbors(profiles, wanted),
            similarities=self.similarities,
            items=ids.items,
        )

    def publish(self, ids: Ids) -> None:
        self.sql.keep(
            "recommending/models/item_knn/similar_items",
            similarities=self.similarities,
            means=self.items,
            items=ids.items,
            size=self.size,
        )

    def load(self) -> Load:
        heap = heap_load(self.size)
        reach = self.sql.scratch(
            "recommending/models/item_knn/item_reach",
            similarities=self.similarities,
            items=self.items,
            heap=heap,
        )
        return Load(1, reach, self.item_count() * heap)

    def _neighbors(self, profiles: Table, wanted: Table | None, leaves_out: bool = False) -> Table:
        rated = self.sql.scratch(
            "recommending/models/item_knn/rated_items",
            profiles=profiles,
            items=self.items,
            unit=self.training.scale.unit,
        )
        nearest = self.sql.scratch(
            "recommending/models/item_knn/nearest_items",
            rated=rated,
            similarities=self.similarities,
            wanted=wanted,
            size=self.size,
            leaves_out=leaves_out,
        )
        return self.sql.scratch_view(
            "recommending/models/item_knn/item_neighbors", nearest=nearest, rated=rated
        )

    def _scores(self, neighbors: Table) -> Table:
        return self.sql.scratch(
            "recommending/models/item_knn/scores",
            neighbors=neighbors,
            items=self.items,
            scale=self.training.scale,
            shrinkage=self.shrinkage,
        )
