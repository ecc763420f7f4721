"""Removes runs, and gives their space back to the disk."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from robustsql.engine import Executor
from robustsql.errors import StepError
from robustsql.workspace import catalog
from robustsql.workspace.connect import open_workspace
from robustsql.workspace.records import all_runs, find_run

# Shrinking copies all that stays, which is not worth it for less than this share of the file.
LEAST_FREE_SHARE = 0.1


@dataclass(frozen=True)
class Removal:
    runs: list[str]
    bytes_before: int
    bytes_after: int
    # Those of runs on Spark. Others may be reading them, so they stay.
    folders: list[str]


def remove_runs(db: Path, names: Sequence[str], all_unfinished: bool = False) -> Removal:
    """Remove all of these runs or, if one cannot be removed, none."""
    # Opening to write would make a workspace where there is none.
    with open_workspace(db, to_write=False):
        bytes_before = db.stat().st_size
    with open_workspace(db, to_write=True) as sql:
        runs = [find_run(sql, name) for name in names]
        if all_unfinished:
            runs += [run for run in all_runs(sql) if run.status != "finished"]
        doomed = list(dict.fromkeys(run.name for run in runs))
        for name in doomed:
            catalog.check_all_ours(sql, name)
        if doomed:
            catalog.drop_runs(sql, doomed)
            _shrink(sql, db.resolve())
    folders = list(dict.fromkeys(run.summary.folder for run in runs if run.summary.folder))
    return Removal(doomed, bytes_before, db.stat().st_size, folders)


def _shrink(sql: Executor, file: Path) -> None:
    """DuckDB reuses freed blocks but seldom returns them, so a fresh copy takes the file's place.

    A file that also holds the user's own objects is never rewritten.
    """
    sql.execute("workspace/checkpoint")
    free_share, has_own_objects = sql.row("workspace/free_space")
    if has_own_objects or free_share < LEAST_FREE_SHARE:
        return
    draft = sql.session.spill_folder / "copy.duckdb"
    try:
        draft.parent.mkdir(mode=0o700, exist_ok=True)
        sql.execute("workspace/copy_workspace", path=draft)
        shutil.copymode(file, draft)
        draft.replace(file)
    except (StepError, OSError):
        # With no room for the copy, the runs are gone all the same, and later ones use the space.
        return
