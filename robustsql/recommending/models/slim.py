"""SLIM: a ridge regression of each item on its nearest items.

With G the counts of baskets that hold both of two items, and S the neighbors of item j, its weights
solve (G_SS + diag(G_SS) + penalty * I) w = G_Sj. Adding an item's own count to its penalty lets one
default serve rare items and best-sellers alike, and makes the solution quick.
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
        self.weights = solve(sql, neighborhoods, rows, self.items, self.size, self.options.penalty)
        self.neighborhoods = neighborhoods
        sql.drop(rows)
        self.weight_lists = sql.scratch(
            "recommending/models/slim/weight_lists", weights=self.weights
        )

    def to_solve(self, neighborhoods: Table) -> Table:
        """The neighborhoods that get weights. An audit leaves out those that it knows."""
        return neighborhoods

    def score(self, profiles: Table, wanted: Table | None = None) -> Table:
        return self._sums(profiles, wanted, are_held=False)

    def score_left_out(self, profiles: Table) -> Table:
        # No item has a weight on itself, so nothing needs taking out.
        return self._sums(profiles, profiles, are_held=True)

    def recommend(self, profiles: Table, top: int) -> Table:
        if top > LONGEST_HEAP:
            return super().recommend(profiles, top)
        numbered = self.sql.scratch("recommending/models/slim/numbered_profiles", profiles=profiles)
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
            terms=self._terms(profiles, wanted),
            items=ids.items,
        )

    def publish(self, ids: Ids) -> None:
        self.sql.keep(
            "recommending/models/slim/item_weights", weights=self.weights, items=ids.items
        )

    def related(self) -> Table:
        return self.sql.scratch("recommending/models/slim/related", weights=self.weights)

    def load(self) -> Load:
        reach = self.sql.scratch("recommending/models/slim/weight_reach", lists=self.weight_lists)
        return Load(1, reach, self.item_count())

    def _terms(self, profiles: Table, wanted: Table | None) -> Table:
        return self.sql.scratch_view(
            "recommending/models/slim/terms",
            profiles=profiles,
            lists=self.weight_lists,
            wanted=wanted,
        )

    def _sums(self, profiles: Table, wanted: Table | None, are_held: bool) -> Table:
        terms = self._terms(profiles, wanted)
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
