"""Describes one run, or sets two side by side."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from robustsql.engine import Executor, Name, Table
from robustsql.errors import RobustSQLError, unknown
from robustsql.workspace.records import RunRecord
from robustsql.workspace.tables import row_count, run_table, table_names

Fact = tuple[str, list[str | None]]


@dataclass(frozen=True)
class Matching:
    """What makes two rows the same, and what may have changed. The first measure orders them."""

    keys: tuple[str, ...]
    measures: tuple[str, ...]


MATCHINGS = {
    "rules": Matching(("antecedent", "consequent"), ("confidence", "support", "lift")),
    "itemsets": Matching(("items",), ("support",)),
    "recommendations": Matching(("user_id", "item_id"), ("rank", "score")),
    "related_items": Matching(("item_id", "related_id"), ("rank", "score")),
}
MOST_CHANGES_SHOWN = 5
_MEASURE_COLUMNS = {"name": "", "earlier": "_before", "later": "_after", "change": "_change"}


def side_by_side(sql: Executor, runs: Sequence[RunRecord]) -> Table:
    """One row per fact, and one column per run. Options that two runs share are left out."""
    facts: list[Fact] = [
        ("finding", [run.summary.finding for run in runs]),
        ("command", [run.command for run in runs]),
        ("status", [run.status for run in runs]),
        ("seconds", [None if run.seconds is None else f"{run.seconds:.2f}" for run in runs]),
        ("input fingerprint", [run.fingerprint for run in runs]),
        *_option_facts(runs),
        *_table_facts(sql, runs),
    ]
    return sql.scratch_view(
        "workspace/facts",
        facts=[{"label": label, "cells": cells} for label, cells in facts],
        runs=[Name(run.name) for run in runs],
    )


def _option_facts(runs: Sequence[RunRecord]) -> list[Fact]:
    facts: list[Fact] = []
    for name in dict.fromkeys(name for run in runs for name in run.options):
        cells = [_option_text(run.options.get(name)) for run in runs]
        is_telling = cells[0] != (cells[1] if len(runs) > 1 else None)
        if is_telling and name not in ("db", "run"):
            facts.append((f"option {name}", cells))
    return facts


def _option_text(value: object) -> str | None:
    if isinstance(value, list):
        return ", ".join(map(str, value)) or None
    return value if value is None or isinstance(value, str) else json.dumps(value)


def _table_facts(sql: Executor, runs: Sequence[RunRecord]) -> list[Fact]:
    held = [table_names(sql, run.name) for run in runs]
    facts: list[Fact] = []
    for name in dict.fromkeys(name for names in held for name in names):
        tables = [
            run_table(sql, run.name, name) if name in names else None
            for run, names in zip(runs, held, strict=True)
        ]
        counts = [str(row_count(sql, table)) if table else None for table in tables]
        facts.append((f"{name}: rows", counts))
        left, right = tables[0], tables[-1]
        if not (left and right) or left == right:
            continue
        if _keys(sql, left, right):
            changed = changes(sql, runs[0].name, runs[1].name, name)
            shared, gone, new = map(str, sql.row("workspace/change_counts", changes=changed))
            facts.append((f"{name}: shared", [shared, shared]))
            facts += [(f"{name}: gone", [gone, None]), (f"{name}: new", [None, new])]
            if name == "rules":
                # Every rule differs in some measure, once a basket has been added.
                facts += _largest_changes(sql, changed)
                continue
        if sql.columns(left) == sql.columns(right):
            unmatched = sql.row("workspace/unmatched_rows", left_table=left, right_table=right)
            facts.append((f"{name}: rows not in the other", list(map(str, unmatched))))
    return facts


def changes(sql: Executor, before: str, after: str, name: str) -> Table:
    """One row per rule, itemset or recommendation of either run: shared, new or gone."""
    if name not in MATCHINGS:
        raise unknown("table to compare", name, MATCHINGS)
    for run in (before, after):
        if name not in table_names(sql, run):
            raise RobustSQLError(f"The run {run!r} has no {name}. Choose another --table.")
    tables = run_table(sql, before, name), run_table(sql, after, name)
    if not (keys := _keys(sql, *tables)):
        raise RobustSQLError(f"The {name} of these runs are not of one kind, or not grouped alike.")
    old, new = map(sql.columns, tables)
    return sql.scratch_view(
        "workspace/changes",
        earlier=tables[0],
        later=tables[1],
        keys=[
            {"name": Name(key), "is_list": old[key].endswith("]"), "is_alike": old[key] == new[key]}
            for key in keys
        ],
        measures=[
            {part: Name(f"{measure}{ending}") for part, ending in _MEASURE_COLUMNS.items()}
            for measure in MATCHINGS[name].measures
        ],
    )


def _keys(sql: Executor, left: Table, right: Table) -> tuple[str, ...]:
    """The columns by which the rows of these tables are matched, if they can be."""
    if not (matching := MATCHINGS.get(left.name)):
        return ()
    old, new = sql.columns(left).keys(), sql.columns(right).keys()
    if not {*matching.keys, *matching.measures} <= old & new or "group_id" in old ^ new:
        return ()
    return ("group_id",) * ("group_id" in old) + matching.keys


def _largest_changes(sql: Executor, rules: Table) -> list[Fact]:
    is_grouped = "group_id" in sql.columns(rules)
    rows = sql.rows(
        "workspace/largest_changes", rules=rules, is_grouped=is_grouped, most=MOST_CHANGES_SHOWN
    )
    return [(f"confidence of {rule}", [f"{old:.4f}", f"{new:.4f}"]) for rule, old, new in rows]
