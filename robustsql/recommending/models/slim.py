"""SLIM: a ridge regression of each item on its nearest items.

Best-sellers also have a base weight, which every profile gets: else a cart that holds none of the
neighbors of an item that is in half of all baskets would never be offered it.
"""

from robustsql.engine import Executor, Table
from robustsql.engine.batches import each_batch
from robustsql.mining.itemsets import Support
from robustsql.recommending.base import Ids, Recommender
from robustsql.recommending.batches import Load
from robustsql.recommending.models.pairs import ItemRange, PairCounter
from robustsql.recommending.models.slim_equations import WEIGHTING, Equations

# The items with a base weight, and the part of the intercept that it is. With the whole intercept,
# a bakery's lists lose 2% of their NDCG. With none, a supermarket's lose 7%.
BEST_SELLERS = 30
INTERCEPT_PART = 0.25
# A longer list is ranked by sorting, since a heap takes its whole size for each profile.
LONGEST_HEAP = 1000


class Slim(Recommender):
    """Scores an item by the sum of the weights of the profile's items. A rating is a purchase."""

    name = "slim"
    option_names = ("neighbors", "penalty")
    predicts_ratings = False
    takes_baskets = True
    ignores_ratings = True

    @property
    def counts_pairs(self) -> bool:
        return True

    def fit(self) -> None:
        sql = self.sql
        counter = PairCounter(sql, self.training.ratings, Support(), WEIGHTING)
        equations = self.equations = Equations(sql, counter.items, self.options)

        def find_neighbors(batch: ItemRange) -> Table:
            pairs = self.pair_counts(counter, batch)
            found = equations.add_neighborhoods(pairs)
            return equations.add_rows(pairs, batch) if batch.is_whole else found

        def look_up(batch: ItemRange) -> Table:
            return equations.add_rows(counter.count(batch, lower_half=True), batch)

        each_batch(sql, counter.batches, "neighbors", find_neighbors)
        # Pairs that fill several batches are counted again, which takes less memory than holding.
        if partial := [batch for batch in counter.batches if not batch.is_whole]:
            each_batch(sql, partial, "matrices", look_up)
        sql.drop(counter.baskets)
        self.weigh(equations)

    def pair_counts(self, counter: PairCounter, batch: ItemRange) -> Table:
        return counter.count(batch)

    def weigh(self, equations: Equations) -> None:
        sql = self.sql
        self.weights = equations.solve()
        self.best_sellers = best_sellers_of(sql, equations.items)
        self.all_weights = sql.scratch_view(
            "recommending/models/slim/all_weights",
            weights=self.weights,
            items=equations.items,
            best_sellers=self.best_sellers,
            part=INTERCEPT_PART,
        )
        self.weight_lists = sql.scratch(
            "recommending/models/slim/weight_lists", weights=self.all_weights
        )

    def score(self, profiles: Table, wanted: Table | None = None) -> Table:
        return self._sums(profiles, wanted, are_held=False)

    def score_left_out(self, profiles: Table) -> Table:
        # No item has a weight on itself, so nothing needs taking out.
        return self._sums(profiles, profiles, are_held=True)

    def recommend(self, profiles: Table, top: int) -> Table:
        if top > LONGEST_HEAP:
            return super().recommend(profiles, top)
        numbered = self.sql.scratch(
            "recommending/models/slim/numbered_profiles", profiles=self._held(profiles)
        )
        with self.sql.joins_as_written():
            return self.sql.scratch(
                "recommending/models/slim/top_ranks",
                profiles=numbered,
                lists=self.weight_lists,
                top=top,
            )

    def explain(self, profiles: Table, wanted: Table, ids: Ids) -> Table:
        return self.sql.scratch(
            "recommending/models/slim/weight_reasons",
            terms=self._terms(self._held(profiles), wanted),
            items=ids.items,
        )

    def publish(self, ids: Ids) -> None:
        self.sql.keep(
            "recommending/models/slim/item_weights", weights=self.all_weights, items=ids.items
        )

    def related(self) -> Table:
        return self.sql.scratch("recommending/models/slim/related", weights=self.weights)

    def load(self) -> Load:
        reach = self.sql.scratch("recommending/models/slim/weight_reach", lists=self.weight_lists)
        return Load(BEST_SELLERS, reach, self.item_count())

    def _held(self, profiles: Table, is_left_out: bool = False) -> Table:
        return self.sql.scratch_view(
            "recommending/models/slim/held_items", profiles=profiles, is_left_out=is_left_out
        )

    def _terms(self, held: Table, wanted: Table | None) -> Table:
        return self.sql.scratch_view(
            "recommending/models/slim/terms",
            profiles=held,
            lists=self.weight_lists,
            wanted=wanted,
        )

    def _sums(self, profiles: Table, wanted: Table | None, are_held: bool) -> Table:
        terms = self._terms(self._held(profiles, is_left_out=are_held), wanted)
        with self.sql.joins_as_written():
            return self.sql.scratch(
                "recommending/models/slim/scores", terms=terms, held=None if are_held else profiles
            )


def best_sellers_of(sql: Executor, items: Table) -> Table:
    return sql.scratch("recommending/models/slim/best_sellers", items=items, size=BEST_SELLERS)
