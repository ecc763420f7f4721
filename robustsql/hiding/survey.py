"""Mines data as a reader would, and marks the rules that give a secret away."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count

from robustsql.data.baskets import Baskets
from robustsql.engine import Executor, Table
from robustsql.hiding.secrets import Secrets
from robustsql.hiding.touched import mine_touched
from robustsql.mining.itemsets import Itemsets, Limits, Support, mine_itemsets
from robustsql.mining.itemsets.search import TooManyError
from robustsql.mining.rules import mine_rules

# A few huge baskets can hold billions of rules, which go when the short ones do. Past these
# numbers, which take seconds to list, the rules are taken by length, from that one up.
QUICK_LIMITS = Limits(itemsets=250_000, rules=2_000_000)
SHORT_LENGTH = 3


@dataclass(frozen=True)
class Thresholds:
    """A rule is minable when it is at or above all of these."""

    baskets: int
    min_count: int
    min_confidence: Fraction
    min_lift: Fraction | None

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
    """What to hide, from which miner, in how many baskets."""

    secrets: Secrets
    baskets: int
    support: Support
    min_confidence: Fraction
    min_lift: Fraction | None = None
    max_length: int | None = None
    margin: Fraction = Fraction(0)
    limits: Limits = Limits()
    seed: int = 0
    # Whether to mine the rules that hold no deletable item too.
    mines_everything: bool = False
    # How many of the baskets the edits have emptied. A reader does not see those.
    emptied: int = 0

    @property
    def stated(self) -> Thresholds:
        """The thresholds at which lost and new rules are counted."""
        min_count = self.support.min_count(self.baskets)
        return Thresholds(max(1, self.baskets), min_count, self.min_confidence, self.min_lift)

    @property
    def guarded(self) -> Thresholds:
        """The thresholds at which no secret may be minable, with the emptied baskets or without.

        The least count is lower without them, and every lift is higher with them.
        """
        min_count = self.support.min_count(self.baskets - self.emptied)
        return replace(self.stated, min_count=min_count).lowered(self.margin)

    def up_to(self, length: int) -> "Task":
        longest = min(length, self.max_length or length)
        return replace(self, max_length=longest, mines_everything=False)


@dataclass(frozen=True)
class Survey:
    task: Task
    baskets: Baskets
    itemsets: Itemsets
    minable: Table
    # How many of the minable rules are sensitive.
    leaks: int
    # False if there were too many rules to list. It still has a sensitive rule if there is any.
    is_complete: bool = True


def survey(sql: Executor, baskets: Baskets, task: Task, prefers_short: bool = False) -> Survey:
    """Every rule, or if they are too many, the shortest of the sensitive ones."""
    limits = task.limits
    if prefers_short:
        limits = Limits(
            min(limits.itemsets, QUICK_LIMITS.itemsets), min(limits.rules, QUICK_LIMITS.rules)
        )
    with suppress(TooManyError):
        return list_rules(sql, baskets, replace(task, limits=limits))
    # Without a lift, a longer right side is minable only if a shorter one is.
    most_right = None if task.min_lift else task.secrets.longest_right
    fewer = -1
    for length in count(SHORT_LENGTH):
        found = list_rules(sql, baskets, task.up_to(length), most_right)
        if found.leaks or found.itemsets.table.rows == fewer:
            break
        fewer = found.itemsets.table.rows
    return replace(found, is_complete=False)


def list_rules(
    sql: Executor, baskets: Baskets, task: Task, most_right: int | None = None
) -> Survey:
    guarded, secrets = task.guarded, task.secrets
    search = (Support(count=guarded.min_count), task.max_length, task.limits)
    if task.mines_everything:
        itemsets, sources = mine_itemsets(sql, baskets, *search), None
    else:
        itemsets, sources = mine_touched(sql, baskets, secrets.table, *search)
    rules = mine_rules(
        sql, itemsets, guarded.min_confidence, guarded.min_lift, most_right, task.limits, sources
    )
    minable = sql.scratch(
        "hiding/minable",
        itemsets=itemsets.table,
        rules=rules,
        secrets=secrets.table,
        has_named_itemsets=secrets.has_itemsets,
        has_both_sides=secrets.has_both_sides,
        stated=task.stated,
    )
    leaks = sql.value("hiding/leak_count", minable=minable)
    return Survey(task, baskets, itemsets, minable, leaks)
