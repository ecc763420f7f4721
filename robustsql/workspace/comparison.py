"""Describes one run, or sets two side by side."""

import json
from collections.abc import Sequence

from robustsql.engine import Executor, Name, Table
from robustsql.workspace.records import RunRecord
from robustsql.workspace.tables import table_names

Fact = tuple[str, list[str | None]]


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
            Table(("workspace", run.name), name) if name in names else None
            for run, names in zip(runs, held, strict=True)
        ]
        counts = [table and sql.value("workspace/row_count", rows=table) for table in tables]
        facts.append((f"{name}: rows", [None if each is None else str(each) for each in counts]))
        left, right = tables[0], tables[-1]
        if left and right and left != right and sql.columns(left) == sql.columns(right):
            unmatched = sql.row("workspace/unmatched_rows", left_table=left, right_table=right)
            facts.append((f"{name}: rows not in the other", list(map(str, unmatched))))
    return facts
