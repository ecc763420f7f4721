"""Apriori's levels over bitmaps: generate candidates, prune them, and count their support."""

import math
from dataclasses import dataclass, field

from robustsql.engine import Executor, Table
from robustsql.mining.itemsets.search import Candidates, Limits, subset_count

# Bitmaps of more words than this are made and grown a part at a time, so that none spills.
WORDS_PER_PART = 16_000_000
# A level of this many itemsets gives too few candidates to be worth a look ahead.
SMALL_LEVEL = 500


@dataclass(frozen=True)
class Level:
    """Frequent itemsets of one size: all of them, or those of one part of the search."""

    table: Table
    size: int
    is_whole: bool
    # The most candidates that they can give; none at the length cap.
    extensions: int


@dataclass
class Levels:
    """The levels found so far, and the steps that add one."""

    sql: Executor
    items: Table
    max_length: int | None
    limits: Limits
    tables: list[Table] = field(default_factory=list)
    counted: Candidates = field(default_factory=Candidates)

    def add(self, table: Table, size: int, is_whole: bool = True) -> Level:
        extensions, implied = (
            self.sql.row("mining/itemsets/bitmaps/level_size", level=table)
            if table.rows > SMALL_LEVEL
            else (math.comb(table.rows, 2), 0)
        )
        self.tables.append(table)
        self.limits.check_itemsets(sum(each.rows for each in self.tables))
        # Every subset of the items that a parent implies is frequent: no need to wait for them.
        room = None if self.max_length is None else self.max_length - size + 1
        self.limits.check_itemsets(subset_count(implied, room) - 1)
        return Level(table, size, is_whole, 0 if size == self.max_length else extensions)

    def candidates(self, level: Level) -> Table | None:
        if not level.extensions:
            return None
        most = self.limits.candidates
        candidates = self.sql.scratch(
            "mining/itemsets/bitmaps/candidates",
            f"keyed_candidates_{level.size + 1}",
            level=level.table,
            items=self.items,
            can_prune=level.is_whole and level.size > 1,
            most_rows=most + 1 if level.extensions > most else None,
        )
        self.limits.check_candidates(candidates.rows)
        return candidates if candidates.rows else None

    def grow(self, level: Level, candidates: Table, bitmaps: Table, words: int) -> None:
        """Count a level's candidates, and those that follow from them, until none is left."""
        sql, size = self.sql, level.size + 1
        self.counted.add(size, candidates)
        words_each = words * bitmaps.rows / min(level.table.rows, 2 * candidates.rows)
        parts = math.ceil(candidates.rows * words_each / WORDS_PER_PART)
        if sql.abilities.spills_lists:
            parts = 1
        if parts > 1:
            whole = candidates
            candidates = sql.scratch(
                "mining/itemsets/bitmaps/parted_candidates", candidates=whole, parts=parts
            )
            sql.drop(whole)
        for part in range(parts):
            chosen = candidates
            if parts > 1:
                chosen = sql.scratch(
                    "mining/itemsets/bitmaps/candidate_part", candidates=candidates, part=part
                )
            shared = {"candidates": chosen, "bitmaps": bitmaps, "words": words}
            table = sql.scratch(
                "mining/itemsets/bitmaps/level",
                f"keyed_level_{size}",
                level=level.table,
                items=self.items,
                **shared,
            )
            grown = self.add(table, size, level.is_whole and parts == 1)
            following = self.candidates(grown)
            next_bitmaps = following and sql.scratch(
                "mining/itemsets/bitmaps/bitmaps",
                f"bitmaps_{size}",
                next_candidates=following,
                **shared,
            )
            sql.drop(chosen, *([candidates, bitmaps] if part == parts - 1 else []))
            if following and next_bitmaps:
                self.grow(grown, following, next_bitmaps, words)
