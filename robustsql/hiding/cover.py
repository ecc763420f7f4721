"""The default method: a covering problem, solved by pricing the rules.

Each sensitive rule needs some deletions among the baskets that hold it, and one deletion can serve
many rules. Prices approximate the duals of that linear program, so they show which baskets serve
the rules that are hard to hide. Each round settles the prices, then makes a batch of deletions.
"""

from dataclasses import dataclass

from robustsql.engine import Executor, Table
from robustsql.hiding.survey import Survey, Task

# A pass watches rules, of each kind, until their counts add up to about this many rows.
LEAST_BUDGET = 250_000
BUDGET_PER_LINE = 2


@dataclass(frozen=True)
class Tuning:
    # 1% fewer lost rules is worth this many percent more deletions.
    rule_weight: float = 0.28
    # How soft the line is between the deletions that are worth their cost and the others.
    temperature: float = 0.1
    first_sweeps: int = 10
    sweeps: int = 5
    # A round tries this share of the deletions that it expects are left, and a few more.
    batch_share: float = 0.65
    least_batch: int = 3
    least_pay: float = 0.85


TUNING = Tuning()


@dataclass(frozen=True)
class Round:
    open_rules: int
    picks: Table


def cover(sql: Executor, found: Survey, task: Task, edits: Table) -> list[Round]:
    """One pass: add to `edits` the deletions that hide the watched rules."""
    shared = {"stated": task.stated, "guarded": task.guarded, "tuning": TUNING}
    rules, itemsets = _watch(sql, found, task)
    lines = found.baskets.lines
    deletions = sql.scratch(
        "hiding/cover/deletions", lines=lines, secrets=task.secrets.table, seed=task.seed
    )
    rounds: list[Round] = []
    with sql.joins_as_written():
        effects = sql.scratch(
            "hiding/cover/effects",
            lines=lines,
            items=found.itemsets.items,
            itemsets=itemsets,
            deletions=deletions,
        )
        prices = sql.scratch(
            "hiding/cover/first_prices", rules=rules, itemsets=itemsets, effects=effects
        )
        while True:
            standings = sql.scratch(
                "hiding/cover/standings",
                prices=prices,
                itemsets=itemsets,
                effects=effects,
                **shared,
            )
            open_rules = sql.value("hiding/cover/open_count", standings=standings)
            if not open_rules:
                break
            prices = sql.scratch(
                "hiding/cover/prices",
                standings=standings,
                effects=effects,
                sweep_count=TUNING.sweeps if rounds else TUNING.first_sweeps,
                deleted=sum(each.picks.rows for each in rounds),
                **shared,
            )
            picks = sql.scratch(
                "hiding/cover/picks", prices=prices, effects=effects, deletions=deletions, **shared
            )
            assert picks.rows, "An open rule always has a deletion that serves it."
            rounds.append(Round(open_rules, picks))
            spent = effects
            effects = sql.scratch("hiding/cover/effects_left", effects=spent, picks=picks)
            sql.drop(spent)
    picked = [each.picks for each in rounds]
    sql.append(edits, "hiding/cover/picked_edits", rounds=picked, deletions=deletions)
    return rounds


def _watch(sql: Executor, found: Survey, task: Task) -> tuple[Table, Table]:
    """The rules that this pass keeps count of, and the itemsets that they depend on."""
    touched = sql.scratch(
        "hiding/cover/touched_itemsets", itemsets=found.itemsets, secrets=task.secrets.table
    )
    rules = sql.scratch(
        "hiding/cover/watched_rules",
        minable=found.minable,
        itemsets=found.itemsets.table,
        touched=touched,
        stated=task.stated,
        guarded=task.guarded,
        budget=max(LEAST_BUDGET, BUDGET_PER_LINE * found.baskets.lines.rows),
    )
    return rules, sql.scratch("hiding/cover/watched_itemsets", rules=rules, touched=touched)
