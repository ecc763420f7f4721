"""Works through profiles in batches that bound memory."""

from collections.abc import Callable
from dataclasses import dataclass

from robustsql.engine import Executor, Table
from robustsql.engine.batches import each_batch

# Working rows, of some tens of bytes each.
BATCH_LOAD = 4_000_000


@dataclass(frozen=True)
class Load:
    """How many working rows a profile needs: `base`, plus the reach of its items up to `cap`."""

    base: int
    # (scenario, item_key, reach)
    reach: Table | None = None
    cap: int = 0
    # Takes all profiles at once: a model that is fitted anew on each call.
    is_whole: bool = False


def heap_load(neighbors: int) -> int:
    """The working rows that one list of neighbors is worth."""
    return 1 + neighbors // 8


def in_batches(
    sql: Executor, profiles: Table, load: Load, label: str, work: Callable[[Table], Table]
) -> Table:
    """Call `work` on whole profiles, at least once, and return the table that it adds to.

    All else that it makes is thrown away after each batch.
    """
    if load.is_whole:
        with sql.throwaway():
            return work(profiles)
    budget = BATCH_LOAD * sql.abilities.batch_scale
    batches = sql.scratch("recommending/batches", profiles=profiles, load=load, budget=budget)
    count = sql.value("recommending/batch_count", batches=batches)
    if count <= 1:
        with sql.throwaway():
            return work(profiles)
    batched = sql.scratch("recommending/batched_profiles", profiles=profiles, batches=batches)

    def work_on(number: int) -> Table:
        return work(sql.scratch("recommending/batch_profiles", batched=batched, number=number))

    results = each_batch(sql, range(1, count + 1), label, work_on)
    sql.drop(batched)
    return results
