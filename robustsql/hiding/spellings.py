"""Ids that a reader may take for one item, which adds their counts up."""

from dataclasses import replace

from robustsql.engine import Executor, Table
from robustsql.hiding.cover import Round, cover
from robustsql.hiding.survey import Survey, Task, survey


def trimmed_leaks(sql: Executor, found: Survey, task: Task) -> int:
    """The sensitive rules of a reader who drops the spaces around ids, if that merges any."""
    items, secrets = found.itemsets.item_counts, task.secrets.table
    if not sql.value("hiding/spellings/has_padded_twins", items=items, secrets=secrets):
        return 0
    with sql.throwaway(), sql.prefixed("trimmed"):
        trimmed, _ = _read_trimmed(sql, found, task)
        return trimmed.leaks


def cover_trimmed(sql: Executor, found: Survey, task: Task, edits: Table) -> list[Round]:
    """One pass of the cover against that reader. A deletion takes every spelling of its item."""
    lines = found.baskets.lines
    with sql.throwaway(), sql.prefixed("trimmed"):
        trimmed_edits = sql.scratch("hiding/no_edits", lines=lines)
        rounds = cover(sql, *_read_trimmed(sql, found, task), trimmed_edits)
        sql.append(edits, "hiding/spellings/spelled_edits", lines=lines, edits=trimmed_edits)
    return rounds


def note_case_twin(sql: Executor, found: Survey, task: Task) -> None:
    """Case can tell two products apart, so only the user can say that it does not."""
    for named, twin in sql.rows(
        "hiding/spellings/case_twin", items=found.itemsets.item_counts, secrets=task.secrets.table
    ):
        sql.note(
            f"{twin!r} counts as another item than {named!r}, so a reader who ignores case may "
            "still find the rules. If they are one item, give them one spelling with --query."
        )


def _read_trimmed(sql: Executor, found: Survey, task: Task) -> tuple[Survey, Task]:
    lines = sql.scratch("hiding/spellings/trimmed_lines", lines=found.baskets.lines)
    secrets = sql.scratch("hiding/spellings/trimmed_secrets", secrets=task.secrets.table)
    task = replace(task, secrets=replace(task.secrets, table=secrets))
    return survey(sql, replace(found.baskets, lines=lines), task), task
