"""What a search for itemsets is given, how far it may go, and what it gives."""

import math
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction

from robustsql.engine import Table
from robustsql.errors import RobustSQLError

MAX_ITEMSETS = 10_000_000
MAX_RULES = 20_000_000


@dataclass(frozen=True)
class Support:
    """An itemset is frequent when it reaches both the share and the count."""

    share: Fraction = Fraction(0)
    count: int = 1

    def min_count(self, baskets: int) -> int:
        return max(self.count, math.ceil(self.share * baskets))


@dataclass
class Candidates:
    """The candidates whose support was counted, by size. Pairs that are listed have no table."""

    by_size: Counter[int] = field(default_factory=Counter)
    tables: dict[int, list[Table]] = field(default_factory=dict)

    def add(self, size: int, table: Table) -> None:
        self.by_size[size] += table.rows
        self.tables.setdefault(size, []).append(table)


@dataclass(frozen=True)
class Found:
    """What a kernel gives."""

    itemsets: Table
    candidates: Candidates


class TooManyError(RobustSQLError):
    """The thresholds give more itemsets or rules than the limit."""

    # The search's frequent items, once they are known.
    items: Table | None = None


@dataclass(frozen=True)
class Limits:
    itemsets: int = MAX_ITEMSETS
    rules: int = MAX_RULES

    @property
    def candidates(self) -> int:
        return max(2 * self.itemsets, MAX_ITEMSETS)

    def check_itemsets(self, at_least: int) -> None:
        if at_least > self.itemsets:
            raise _too_many_itemsets(f"There are more than {self.itemsets:,} frequent itemsets")

    def check_candidates(self, count: int) -> None:
        if count > self.candidates:
            raise _too_many_itemsets(f"One level has over {self.candidates:,} candidate itemsets")

    def check_pairs(self, count: int) -> None:
        # Pairs are counted as they are listed, so far more fit than candidates, which are stored.
        if count > (most := 100 * self.candidates):
            raise _too_many_itemsets(f"The baskets hold over {most:,} candidate pairs")

    def check_rules(self, at_least: int) -> None:
        if at_least > self.rules:
            raise TooManyError(
                f"There are more than {self.rules:,} rules, which is the limit. Raise "
                "--min-confidence or --min-support, set --max-length, or raise --max-rules. "
                "For itemsets alone, mine with --no-rules."
            )


def _too_many_itemsets(cause: str) -> TooManyError:
    return TooManyError(
        f"{cause}, which is the limit. Raise --min-support or --min-count, set --max-length, "
        "or raise --max-itemsets."
    )


def subset_count(items: int, most_chosen: int | None) -> int:
    """How many subsets of these items there are, up to a size."""
    if most_chosen is None or most_chosen >= items:
        return 1 << items
    return sum(math.comb(items, chosen) for chosen in range(most_chosen + 1))
