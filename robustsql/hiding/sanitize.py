"""Runs a method, mines its result afresh, and compares the rules before and after."""

from dataclasses import dataclass

from robustsql.engine import Executor, Table
from robustsql.hiding import paper
from robustsql.hiding.cover import Round, cover
from robustsql.hiding.datasets import Dataset
from robustsql.hiding.spellings import cover_trimmed, note_case_twin, trimmed_leaks
from robustsql.hiding.survey import Survey, Task, survey

METHODS = ("cover", "dcbs", "dcds", "dcis")


@dataclass(frozen=True)
class Outcome:
    # The result, mined afresh.
    after: Survey
    # The sensitive rules that are still minable.
    leaks: int
    # (basket_id, item_id, action), in the source's ids.
    edits: Table
    side_effects: Table


def sanitize(sql: Executor, data: Dataset, task: Task, method: str) -> Outcome:
    before = survey(sql, data.baskets, task)
    note_case_twin(sql, before, task)
    edits = sql.scratch("hiding/no_edits", "draft_edits", lines=data.baskets.lines)
    inserts = method == "dcis"
    if method == "cover":
        after = _cover_until_clean(sql, data, before, task, edits)
        leaks = after.leaks
    else:
        if method == "dcbs":
            paper.dcbs(sql, before, task, edits)
        else:
            paper.by_rescanning(sql, before, task, edits, inserts)
        with sql.prefixed("proof"):
            after = survey(sql, data.edited(sql, edits, inserts), task)
        leaks = after.leaks or trimmed_leaks(sql, after, task)
    published = data.publish(sql, edits, after.baskets, inserts)
    return Outcome(after, leaks, published, _report(sql, task, before, after, published))


def _cover_until_clean(
    sql: Executor, data: Dataset, found: Survey, task: Task, edits: Table
) -> Survey:
    """Each pass deletes something, so this ends. One pass is enough for most baskets."""
    passes: list[list[Round]] = []
    while found.leaks or trimmed_leaks(sql, found, task):
        one_pass = cover if found.leaks else cover_trimmed
        with sql.prefixed(f"pass_{len(passes) + 1}"):
            passes.append(one_pass(sql, found, task, edits))
            if len(passes) > 1:
                sql.drop(found.baskets.lines, found.minable)
            found = survey(sql, data.edited(sql, edits, has_inserts=False), task)
    rounds = [each for rounds in passes for each in rounds]
    sql.keep(
        "hiding/cover/cover_rounds",
        passes=[number for number, rounds in enumerate(passes, 1) for _ in rounds],
        rounds=range(1, len(rounds) + 1),
        open_rules=[each.open_rules for each in rounds],
        deletions=[each.picks.rows for each in rounds],
    )
    return found


def _report(sql: Executor, task: Task, before: Survey, after: Survey, edits: Table) -> Table:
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
        **original,
    )
