"""Mines data as a reader would, and marks the rules that give a secret away."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

from robustsql.data.baskets import Baskets
from robustsql.engine import Executor, Table
from robustsql.hiding.secrets import Secrets
from robustsql.mining.itemsets import Itemsets, Limits, Support, mine_itemsets
from robustsql.mining.rules import mine_rules


@dataclass(frozen=True)
class Thresholds:
    """A rule is minable when it is at or above all of these."""

    baskets: int
    min_count: int
    min_confidence: Fraction
    min_lift: Fraction | None = None
    max_length: int | None = None

    def lowered(self, margin: Fraction) -> "Thresholds":
        """Each threshold less this share of itself."""
        kept = 1 - margin
        return replace(
            self,
            min_count=max(1, math.floor(self.min_count * kept)),
            min_confidence=self.min_confidence * kept,
            min_lift=self.min_lift and self.min_lift * kept,
        )


@dataclass(frozen=True)
class Task:
    secrets: Secrets
    # Lost and new rules are counted at the stated thresholds.
    stated: Thresholds
    margin: Fraction = Fraction(0)
    limits: Limits = Limits()
    seed: int = 0

    @property
    def guarded(self) -> Thresholds:
        """The thresholds at which no secret may be minable."""
        return self.stated.lowered(self.margin)


@dataclass(frozen=True)
class Survey:
    baskets: Baskets
    itemsets: Itemsets
    minable: Table
    # How many of the minable rules are sensitive.
    leaks: int


def survey(sql: Executor, baskets: Baskets, task: Task) -> Survey:
    guarded = task.guarded
    support = Support(count=guarded.min_count)
    itemsets = mine_itemsets(sql, baskets, support, guarded.max_length, task.limits)
    rules = mine_rules(sql, itemsets, guarded.min_confidence, guarded.min_lift, limits=task.limits)
    minable = sql.scratch(
        "hiding/minable",
        itemsets=itemsets.table,
        rules=rules,
        secrets=task.secrets.table,
        has_named_itemsets=task.secrets.has_itemsets,
        stated=task.stated,
    )
    return Survey(baskets, itemsets, minable, sql.value("hiding/leak_count", minable=minable))
