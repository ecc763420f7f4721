"""Removes runs, and gives their space back to the disk."""

import os
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from robustsql.engine import Executor, Name, Table
from robustsql.errors import ResourceError, RobustSQLError, StepError
from robustsql.workspace import catalog
from robustsql.workspace.connect import BLOCK_BYTES, STAND_IN, bring_back, open_workspace, set_aside
from robustsql.workspace.records import RunRecord, all_runs, find_run

# Shrinking copies all that stays, which is not worth it for less than this share of the file.
LEAST_FREE_SHARE = 0.1


@dataclass(frozen=True)
class Removal:
    runs: list[str]
    bytes_before: int
    bytes_after: int
    # Those of runs on Spark. Others may be reading them, so they stay.
    folders: list[str]


def remove_runs(
    db: Path, names: Sequence[str], all_unfinished: bool = False, keep: int | None = None
) -> Removal:
    """Remove all of these runs or, if one cannot be removed, none.

    With `keep`, all runs of a command go but its newest so many that finished.
    """
    # Opening to write would make a workspace where there is none.
    with open_workspace(db, to_write=False) as sql:
        bytes_before = db.stat().st_size
        runs = [find_run(sql, name) for name in names]
        if all_unfinished:
            runs += [run for run in all_runs(sql) if run.status != "finished"]
        if keep is not None:
            runs += _older_runs(all_runs(sql), keep)
    if doomed := list(dict.fromkeys(run.name for run in runs)):
        try:
            with open_workspace(db, to_write=True) as sql:
                # Another command may have replaced one of them since.
                if any(find_run(sql, run.name) != run for run in runs):
                    raise RobustSQLError("The runs have just changed. See robustsql runs.")
                catalog.check_all_ours(sql, doomed)
                catalog.drop_runs(sql, doomed)
                _shrink(sql, db.resolve())
        except ResourceError:
            _remove_on_a_full_disk(db, doomed)
    folders = list(dict.fromkeys(run.summary.folder for run in runs if run.summary.folder))
    return Removal(doomed, bytes_before, db.stat().st_size, folders)


def _older_runs(runs: list[RunRecord], keep: int) -> list[RunRecord]:
    newer: dict[str, int] = {}
    older = []
    for run in reversed(runs):
        if newer.setdefault(run.command, 0) >= keep:
            older.append(run)
        newer[run.command] += run.status == "finished"
    return older[::-1]


def _shrink(sql: Executor, file: Path) -> None:
    """DuckDB reuses freed blocks but seldom returns them, so a fresh copy takes the file's place.

    A file that also holds the user's own objects is never rewritten.
    """
    sql.execute("workspace/checkpoint")
    free_share, has_own_objects = sql.row("workspace/free_space")
    if has_own_objects or free_share < LEAST_FREE_SHARE:
        return
    draft = sql.session.spill_folder / "copy.duckdb"
    # With no room for the copy, the runs are gone all the same, and later ones use the space.
    with suppress(StepError, OSError):
        draft.parent.mkdir(mode=0o700, exist_ok=True)
        _copy(sql, draft, [])
        shutil.copymode(file, draft)
        draft.replace(file)


def _remove_on_a_full_disk(db: Path, doomed: list[str]) -> None:
    """DuckDB needs room even to delete. So what stays is copied to another disk, and back."""
    no_room = "The disk is too full even to remove a run. Free a megabyte there"
    with open_workspace(db, to_write=False) as sql:
        catalog.check_all_ours(sql, doomed)
        if sql.row("workspace/free_space")[1]:
            raise RobustSQLError(f"{no_room}: a file with tables of your own is never rewritten.")
        copy = Path(tempfile.mkdtemp(prefix="robustsql-"), STAND_IN)
        try:
            _copy(sql, copy, doomed)
            has_room = copy.stat().st_size <= db.stat().st_size
            if has_room:
                _link_in_place_of(db.resolve(), copy)
        except (ResourceError, OSError):
            has_room = False
        if not has_room:
            shutil.rmtree(copy.parent)
            raise RobustSQLError(f"{no_room}, or set TMPDIR to a folder on another disk.")
    bring_back(db)


def _link_in_place_of(file: Path, copy: Path) -> None:
    """At every moment the file's name leads to a whole workspace. Its blocks stay reserved."""
    with copy.open("rb") as whole:
        os.fsync(whole.fileno())
    old = set_aside(file)
    link = old.with_suffix(".link")
    for leftover in (old, link):
        leftover.unlink(missing_ok=True)
    link.symlink_to(copy)
    old.hardlink_to(file)
    link.replace(file)


def _copy(sql: Executor, path: Path, doomed: list[str]) -> None:
    tables = sql.rows("workspace/stored_tables", runs=doomed)
    sql.execute(
        "workspace/copy_workspace",
        path=path,
        block_bytes=BLOCK_BYTES,
        doomed=doomed,
        doomed_schemas=[Name(name) for name in doomed],
        tables=[Table((schema,), table) for schema, table in tables],
    )
