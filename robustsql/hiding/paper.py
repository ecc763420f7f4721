"""The published methods. They look only at rules of two items, so longer ones can stay minable."""

from collections.abc import Iterator
from dataclasses import replace

from robustsql.engine import Executor, Table
from robustsql.hiding.datasets import edited_lines
from robustsql.hiding.survey import Survey, Task


def dcbs(sql: Executor, found: Survey, task: Task, edits: Table) -> Table:
    """Delete the hidden items by the PI-tree: after it is built, the data is not read again."""
    frequency_list = _frequency_list(sql, found)
    with sql.joins_as_written():
        pi_tree = sql.keep(
            "hiding/paper/pi_tree", lines=found.baskets.lines, frequency_list=frequency_list
        )
    for hidden in _hidden_items(sql, task, frequency_list):
        shared = {
            "hidden": hidden,
            "frequency_list": frequency_list,
            "edits": edits,
            "thresholds": task.guarded,
        }
        lines = sql.scratch("hiding/paper/branch_lines", pi_tree=pi_tree, **shared)
        pairs = sql.scratch("hiding/paper/branch_pairs", branch_lines=lines, **shared)
        for step in range(1, pairs.rows + 1):
            edits = sql.append(
                edits,
                "hiding/paper/branch_deletions",
                branch_lines=lines,
                pairs=pairs,
                step=step,
                **shared,
            )
        sql.drop(lines)
    return edits


def by_rescanning(sql: Executor, found: Survey, task: Task, edits: Table, inserts: bool) -> Table:
    """DCDS deletes a rule's right side, and DCIS inserts its left. Both rescan for each rule."""
    frequency_list = _frequency_list(sql, found)
    baskets = found.baskets
    for hidden in _hidden_items(sql, task, frequency_list):
        tried: Table | None = None
        while True:
            shared = {"lines": baskets.lines, "thresholds": task.guarded}
            pair = sql.scratch(
                "hiding/paper/next_pair",
                hidden=hidden,
                frequency_list=frequency_list,
                tried=tried,
                **shared,
            )
            if not pair.rows:
                break
            edits = sql.append(
                edits, "hiding/paper/scan_edits", pair=pair, inserts=inserts, **shared
            )
            tried = sql.append(tried, "workspace/all_rows", rows=pair) if tried else pair
            if baskets is not found.baskets:
                sql.drop(baskets.lines)
            baskets = replace(baskets, lines=edited_lines(sql, found.baskets.lines, edits, inserts))
    return edits


def _frequency_list(sql: Executor, found: Survey) -> Table:
    return sql.keep("hiding/paper/frequency_list", item_counts=found.itemsets.item_counts)


def _hidden_items(sql: Executor, task: Task, frequency_list: Table) -> Iterator[Table]:
    """Each hidden item, as a table of one row, in the order in which the user named them."""
    # No rule fits in one item.
    if task.max_length == 1:
        return
    secrets = task.secrets.table
    for turn in range(secrets.rows):
        yield sql.scratch(
            "hiding/paper/hidden_item", secrets=secrets, frequency_list=frequency_list, turn=turn
        )
