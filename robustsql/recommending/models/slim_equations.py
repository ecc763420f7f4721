"""The equations for slim's weights, and their solution.

With G the counts of baskets that hold both of two items, and S the neighbors of item j, its weights
solve (G_SS + diag(G_SS) + penalty * I) w = G_Sj. Adding an item's own count to its penalty lets one
default serve rare items and best-sellers alike, and makes the solution quick.
"""

import math

from robustsql.engine import Executor, Table
from robustsql.engine.batches import each_batch
from robustsql.recommending.models.pairs import ItemRange, Weighting
from robustsql.recommending.options import ModelOptions

# With 32, MovieLens and Groceries lose 3% to 5% of their NDCG.
DEFAULT_NEIGHBORS = 64
# Counts are in sixteenths of a basket. A long basket says little about any one of its many pairs:
# counted in full, wholesale orders cost Online Retail 1% of its NDCG.
WEIGHTING = Weighting(whole=16, usual_length=100)
# Twenty baskets. It keeps one shared basket from making two rare items the closest.
DAMPING = 20 * WEIGHTING.whole
# Cells of the items' matrices, of 8 bytes each.
CELLS_PER_BATCH = 20_000_000
# The size of the residual, over the size that it began with, at which an item's weights are done.
TOLERANCE = 1e-11


class Equations:
    """One system for each item that is given a neighborhood.

    `items` is (scenario, item_key, item_number, count, share), and pairs are a `PairCounter`'s.
    """

    def __init__(self, sql: Executor, items: Table, options: ModelOptions) -> None:
        self.sql = sql
        self.items = items
        self.size = options.neighbors or DEFAULT_NEIGHBORS
        self.penalty = options.penalty * WEIGHTING.whole
        self.neighborhoods = sql.scratch("recommending/models/slim/neighborhoods", pairs=None)
        self._rows = sql.scratch("recommending/models/slim/matrix_rows", pairs=None)
        self._cells = 0

    def add_neighborhoods(self, pairs: Table) -> Table:
        """For each item that `pairs` counts against all others."""
        with self.sql.joins_as_written():
            self.neighborhoods = self.sql.append(
                self.neighborhoods,
                "recommending/models/slim/neighborhoods",
                pairs=pairs,
                items=self.items,
                size=self.size,
                # A heap takes its whole size at once, so it is no larger than it could ever fill.
                heap_size=min(self.size, max(self.items.rows, 1)),
                damping=DAMPING,
            )
        return self.neighborhoods

    def add_rows(self, pairs: Table, batch: ItemRange) -> Table:
        """The rows of each item's matrix that belong to the members which are in the batch."""
        sql, shared = self.sql, {"neighborhoods": self.neighborhoods, "batch": batch}
        cells = sql.value("recommending/models/slim/cell_count", **shared)
        self._cells += cells
        parts = self._parts(cells)
        with sql.joins_as_written():
            for part in range(parts):
                self._rows = sql.append(
                    self._rows,
                    "recommending/models/slim/matrix_rows",
                    pairs=pairs,
                    part=part,
                    parts=parts,
                    **shared,
                )
        return self._rows

    def solve(self) -> Table:
        """(scenario, item_key, neighbor_key, weight), by conjugate gradients on all at once."""
        sql = self.sql
        weights = sql.scratch("recommending/models/slim/weights", solutions=None)
        # The rows are the lower halves of the matrices.
        parts = self._parts(2 * self._cells)

        def solve_part(part: int) -> Table:
            systems = sql.scratch(
                "recommending/models/slim/systems",
                rows=self._rows,
                part=part,
                parts=parts,
                penalty=self.penalty,
            )
            guesses = [sql.scratch("recommending/models/slim/first_guesses", systems=systems)]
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
                neighborhoods=self.neighborhoods,
                items=self.items,
            )

        with sql.joins_as_written():
            weights = each_batch(sql, range(parts), "weights", solve_part)
        sql.drop(self._rows)
        return weights

    def _parts(self, cells: int) -> int:
        return max(1, math.ceil(cells / (CELLS_PER_BATCH * self.sql.abilities.batch_scale)))
