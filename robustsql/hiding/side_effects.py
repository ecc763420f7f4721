"""Keeps the tables that say what the edits did, and what the proof covered."""

from collections.abc import Sequence
from dataclasses import dataclass

from robustsql.engine import Executor, Table
from robustsql.hiding.columns import Columns
from robustsql.hiding.readings import Reading
from robustsql.hiding.survey import SHORT_LENGTH, Survey, Task, list_rules


@dataclass(frozen=True)
class Verdict:
    """The sensitive rules of one reading, when its turn came and at the end."""

    task: Task
    rules_found: int
    rules_left: int


def keep_readings(
    sql: Executor, columns: Columns, readings: Sequence[Reading], verdicts: Sequence[Verdict]
) -> None:
    sql.keep(
        "hiding/readings/readings",
        numbers=range(1, len(readings) + 1),
        basket_columns=[
            str(each.basket.column) if each.basket else columns.basket_label for each in readings
        ],
        item_columns=[
            str(each.item.column) if each.item else columns.item_label for each in readings
        ],
        spellings=[each.spelling.label for each in readings],
        group_ids=[each.group_id or "" for each in readings],
        releases=[each.releases for each in readings],
        baskets=[each.task.baskets - each.task.emptied for each in verdicts],
        min_counts=[each.task.guarded.min_count for each in verdicts],
        found=[each.rules_found for each in verdicts],
        rules_left=[each.rules_left for each in verdicts],
    )


def keep_side_effects(
    sql: Executor,
    task: Task,
    before: Survey,
    after: Survey,
    edits: Table,
    verdicts: Sequence[Verdict],
) -> Table:
    """Compare the plain reading's rules, and return `side_effects`."""
    counted_length = None
    if not (before.is_complete and after.is_complete):
        counted_length = SHORT_LENGTH
        with sql.prefixed("short"):
            before, after = (
                list_rules(sql, each.baskets, each.task.up_to(SHORT_LENGTH))
                for each in (before, after)
            )
        sql.note(
            f"There were too many rules to list, so hidden, lost and new ones are counted up to "
            f"{SHORT_LENGTH} items. The proof covers every length."
        )
    original = {"minable": before.minable, "baskets": before.baskets.count}
    sql.keep("hiding/report/sensitive_rules", **original)
    sql.keep(
        "hiding/report/collaborative_rules",
        itemsets=before.itemsets,
        secrets=task.secrets.table,
        **original,
    )
    changes = sql.keep("hiding/report/rule_changes", before=before.minable, after=after.minable)
    shifts = sql.keep(
        "hiding/report/item_shifts",
        before=before.itemsets.item_counts,
        after=after.itemsets.item_counts,
        **original,
    )
    return sql.keep(
        "hiding/report/side_effects",
        rule_changes=changes,
        item_shifts=shifts,
        edits=edits,
        lines=before.baskets.lines,
        unlisted_failures=sum(each.rules_left for each in verdicts) - after.leaks,
        counted_length=counted_length,
        emptied=after.task.emptied,
        counts_every_rule=before.task.mines_everything,
        **original,
    )
