"""SLIM: a ridge regression of each item on its nearest items.

With G the counts of baskets that hold both of two items, and S the neighbors of item j, its weights
solve (G_SS + diag(G_SS) + penalty * I) w = G_Sj. Adding an item's own count to its penalty lets one
default serve rare items and best-sellers alike, and makes the solution quick.

Best-sellers also have a base weight, which every profile gets: else a cart that holds none of the
neighbors of an item that is in half of all baskets would never be offered it.
"""

import math
from fractions import Fraction

from robustsql.engine import Executor, Table
from robustsql.engine.batches import each_batch
from robustsql.mining.itemsets import Support
from robustsql.recommending.base import Ids, Recommender
from robustsql.recommending.batches import Load
from robustsql.recommending.models.pairs import ItemRange, PairCounter, Weighting

# With 32, MovieLens and Groceries lose 3% to 5% of their NDCG.
DEFAULT_NEIGHBORS = 64
# Counts are in sixteenths of a basket. A long basket says little about any one of its many pairs:
# counted in full, wholesale orders cost Online Retail 1% of its NDCG.
WEIGHTING = Weighting(whole=16, usual_length=100)
# In baskets. It keeps one shared basket from making two rare items the closest.
DAMPING = 20
# The items with a base weight, and the part of the intercept that it is. With the whole intercept,
# a bakery's lists lose 2% of their NDCG. With none, a supermarket's lose 7%.
BEST_SELLERS = 30
INTERCEPT_PART = 0.25
# Cells of the items' matrices, of 8 bytes each.
CELLS_PER_BATCH = 20_000_000
# The size of the residual, over the size that it began with, at which an item's weights are done.
TOLERANCE = 1e-11
# A longer list is ranked by sorting, since a heap takes its whole size for each profile.
LONGEST_HEAP = 1000


class Slim(Recommender):
    """Scores an item by the sum of the weights of the profile's items. A rating is a purchase."""

    name = "slim"
    option_names = ("neighbors", "penalty")
    predicts_ratings = False
    takes_baskets = True
    ignores_ratings = True

    def fit(self) -> None:
        sql = self.sql
        counter = PairCounter(sql, self.training.ratings, Support(), WEIGHTING)
        self.items = counter.items
        self.size = min(self.options.neighbors or DEFAULT_NEIGHBORS, max(self.items.rows, 1))
        self.best_sellers = sql.scratch(
            "recommending/models/slim/best_sellers", items=self.items, size=BEST_SELLERS
        )
        neighborhoods = sql.scratch("recommending/models/slim/neighborhoods", pairs=None)
        rows = sql.scratch("recommending/models/slim/matrix_rows", pairs=None)

        def find_neighbors(batch: ItemRange) -> Table:
            nonlocal rows
            pairs = counter.count(batch)
            found = add_neighborhoods(sql, neighborhoods, pairs, self.items, self.size)
            if batch.is_whole:
                rows = add_matrix_rows(sql, rows, pairs, self.to_solve(found), batch)
            return found

        def look_up(batch: ItemRange) -> Table:
            pairs = counter.count(batch, lower_half=True)
            return add_matrix_rows(sql, rows, pairs, self.to_solve(neighborhoods), batch)

        neighborhoods = each_batch(sql, counter.batches, "neighbors", find_neighbors)
        # Pairs that fill several batches are counted again, which is cheaper than holding them.
        if partial := [batch for batch in counter.batches if not batch.is_whole]:
            rows = each_batch(sql, partial, "matrices", look_up)
        sql.drop(counter.baskets)
        self.neighborhoods = neighborhoods
        solved = solve(sql, neighborhoods, rows, self.items, self.size, self.options.penalty)
        sql.drop(rows)
        self.weights = self.with_known(solved)
        self.all_weights = sql.scratch_view(
            "recommending/models/slim/all_weights",
            weights=self.weights,
            items=self.items,
            best_sellers=self.best_sellers,
            part=INTERCEPT_PART,
        )
        self.weight_lists = sql.scratch(
            "recommending/models/slim/weight_lists", weights=self.all_weights
        )

    def to_solve(self, neighborhoods: Table) -> Table:
        """The neighborhoods that get weights. An audit leaves out those that it knows."""
        return neighborhoods

    def with_known(self, solved: Table) -> Table:
        """The weights of all neighborhoods. An audit adds those that it left out."""
        return solved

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


def add_neighborhoods(sql: Executor, into: Table, pairs: Table, items: Table, size: int) -> Table:
    """Add (item_number, members) for each item that `pairs` counts against all others."""
    with sql.joins_as_written():
        return sql.append(
            into,
            "recommending/models/slim/neighborhoods",
            pairs=pairs,
            items=items,
            size=size,
            damping=DAMPING * WEIGHTING.whole,
        )


def add_matrix_rows(
    sql: Executor, into: Table, pairs: Table, neighborhoods: Table, batch: ItemRange
) -> Table:
    """Add the rows of each item's matrix that belong to the members which are in the batch."""
    shared = {"neighborhoods": neighborhoods, "batch": batch}
    parts = _parts(sql, sql.value("recommending/models/slim/cell_count", **shared))
    with sql.joins_as_written():
        for part in range(parts):
            into = sql.append(
                into,
                "recommending/models/slim/matrix_rows",
                pairs=pairs,
                part=part,
                parts=parts,
                **shared,
            )
    return into


def solve(
    sql: Executor, neighborhoods: Table, rows: Table, items: Table, size: int, penalty: Fraction
) -> Table:
    """(scenario, item_key, neighbor_key, weight) for the items that have `rows`.

    By conjugate gradients, on all of a batch's systems at once.
    """
    weights = sql.scratch("recommending/models/slim/weights", solutions=None)
    parts = _parts(sql, rows.rows * size)

    def solve_part(part: int) -> Table:
        systems = sql.scratch(
            "recommending/models/slim/systems",
            rows=rows,
            part=part,
            parts=parts,
            penalty=penalty * WEIGHTING.whole,
        )
        open_items = sql.scratch("recommending/models/slim/first_guesses", systems=systems)
        guesses = [open_items]
        while sql.value("recommending/models/slim/has_open", guesses=guesses[-1]):
            guesses.append(
                sql.scratch(
                    "recommending/models/slim/guesses",
                    systems=systems,
                    earlier=guesses[-1],
                    tolerance=TOLERANCE,
                )
            )
        return sql.append(
            weights,
            "recommending/models/slim/weights",
            solutions=guesses,
            neighborhoods=neighborhoods,
            items=items,
        )

    with sql.joins_as_written():
        return each_batch(sql, range(parts), "weights", solve_part)


def _parts(sql: Executor, cells: int) -> int:
    return max(1, math.ceil(cells / (CELLS_PER_BATCH * sql.abilities.batch_scale)))
