"""The method of fewest edits: a covering problem, solved by pricing the rules.

Each sensitive rule needs some deletions among the baskets that hold it, and one deletion can serve
many rules. Prices approximate the duals of that linear program, so they show which baskets serve
the rules that are hard to hide. Each round settles the prices, then makes a batch of deletions.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from robustsql.engine import Executor, Table
from robustsql.hiding.survey import Survey, Task

# A pass watches rules, of each kind, until their counts add up to about this many rows.
LEAST_BUDGET = 250_000
BUDGET_PER_LINE = 2
# Sums by deletion or itemset go into an array, which is quicker than hashing, up to this many bits.
MOST_ARRAY_BITS = 21


@dataclass(frozen=True)
class Tuning:
    # 1% fewer lost rules is worth this many percent more deletions, as long as the innocent rules
    # add no more than `most_penalty` (a root mean square) to a deletion's cost of 1.
    rule_weight: float = 0.38
    most_penalty: float = 0.12
    # Among so few deletions one more is a large share, so innocent rules count for half.
    few_deletions: int = 25
    # How soft the line is between the deletions that are worth their cost and the others.
    temperature: float = 0.08
    # Sweeps in the first round and in each later one. Large problems settle in fewer.
    sweeps: tuple[int, int] = (16, 5)
    large_sweeps: tuple[int, int] = (8, 4)
    large_effects: int = 200_000
    # A large problem is solved coarsely if one rule alone needs this many deletions.
    many_deletions: int = 1_000
    # Prices come from a sample, which leaves at least about this many deletions to each rule,
    # and this many effects in all.
    sampled_count: int = 1_000
    sampled_effects: int = 1
    # A round tries this share of the deletions that it expects are left, and a few more.
    batch_share: float = 0.6
    least_batch: int = 3
    # The share of its rules' prices that a deletion must still be paid.
    least_pay: float = 0.9
    # Progress is the deletions made over those left. As it grows, waste matters less than rounds
    # do, so batches grow and the least pay falls.
    batch_per_progress: float = 0.3
    pay_per_progress: float = 0.025
    # Ties are broken by noise, but by no more than suits one tie to this many deletions left: in a
    # small problem, noise would only put worse deletions first.
    deletions_per_tie: int = 20

    def coarse(self) -> "Tuning":
        """Rougher prices and bolder batches, for where a few more deletions are a small share."""
        return replace(
            self,
            large_sweeps=(8, 3),
            sampled_count=25,
            sampled_effects=100_000,
            batch_share=0.8,
            least_pay=0.7,
        )


TUNING = Tuning()


@dataclass(frozen=True)
class Round:
    open_rules: int
    picks: Table


def cover(sql: Executor, found: Survey, fixed: Table | None) -> tuple[Table | None, list[Round]]:
    """One pass: the deletions that hide the watched rules, and spare the `fixed` baskets."""
    lines, task = found.baskets.lines, found.task
    rules, itemsets = _watch(sql, found, task)
    deletions = sql.scratch(
        "hiding/cover/deletions", lines=lines, secrets=task.secrets.table, fixed=fixed
    )
    shared: dict[str, object] = {
        "itemsets": itemsets,
        "itemset_count": itemsets.rows,
        "deletions": deletions,
        "stated": task.stated,
        "guarded": task.guarded,
        "seed": task.seed,
    }
    array_bits = min(max(deletions.rows, itemsets.rows).bit_length() + 1, MOST_ARRAY_BITS)
    sql.tune("engine/array_groups", bits=array_bits)
    with sql.joins_as_written():
        effects = sql.scratch(
            "hiding/cover/effects", lines=lines, items=found.itemsets.items, **shared
        )
        shared["fixed_counts"] = fixed and sql.scratch(
            "hiding/cover/fixed_counts", effects=effects, itemsets=itemsets
        )
        prices = sql.scratch("hiding/cover/first_prices", rules=rules, effects=effects, **shared)
        standings = sql.scratch("hiding/cover/standings", prices=prices, effects=effects, **shared)
        rounds = _rounds(sql, standings, effects, task, shared)
        needed = None
        if rounds:
            needed = sql.scratch(
                "hiding/cover/needed_edits",
                rounds=[each.picks for each in rounds],
                standings=standings,
                effects=effects,
                **shared,
            )
    sql.tune("engine/array_groups", bits=None)
    sql.drop(effects, deletions)
    return needed, rounds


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
        has_both_sides=task.secrets.has_both_sides,
        budget=max(LEAST_BUDGET, BUDGET_PER_LINE * found.baskets.lines.rows),
    )
    return rules, sql.scratch("hiding/cover/watched_itemsets", rules=rules, touched=touched)


def _rounds(
    sql: Executor, standings: Table, effects: Table, task: Task, shared: Mapping[str, object]
) -> list[Round]:
    tuning = TUNING
    first, later = tuning.sweeps
    if effects.rows > tuning.large_effects:
        _, greatest_need = sql.row("hiding/cover/open_rules", standings=standings)
        if greatest_need >= tuning.many_deletions:
            tuning = tuning.coarse()
        first, later = tuning.large_sweeps
    one_in = max(
        1,
        min(task.guarded.min_count // tuning.sampled_count, effects.rows // tuning.sampled_effects),
    )
    shared = {**shared, "tuning": tuning, "one_in": one_in}
    drawn = sql.scratch("hiding/cover/sampled_deletions", **shared) if one_in > 1 else None
    rounds: list[Round] = []
    while open_rules := sql.row("hiding/cover/open_rules", standings=standings)[0]:
        state = {**shared, "deleted": sum(each.picks.rows for each in rounds)}
        sample = effects
        if drawn:
            sample = sql.scratch("hiding/cover/sampled_effects", effects=effects, drawn=drawn)
        prices = sql.scratch(
            "hiding/cover/prices",
            standings=standings,
            effects=sample,
            sweep_count=later if rounds else first,
            **state,
        )
        picks = sql.scratch("hiding/cover/picks", prices=prices, effects=effects, **state)
        assert picks.rows, "An open rule always has a deletion that serves it."
        left = sql.scratch(
            "hiding/cover/effects_left", prices=prices, effects=effects, picks=picks, **shared
        )
        # The first effects are needed again, to take deletions back.
        if rounds:
            sql.drop(effects, sample)
        effects = left
        standings = sql.scratch("hiding/cover/standings", prices=prices, effects=effects, **shared)
        rounds.append(Round(open_rules, picks))
    sql.drop(effects)
    return rounds
