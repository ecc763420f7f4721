"""What the workspace remembers of the files that `hide` wrote."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from robustsql.engine import Executor
from robustsql.hiding.secrets import secrets_in
from robustsql.workspace.records import RunRecord, all_runs
from robustsql.workspace.tables import run_table, table_names

# Given for --after, to say that no earlier file was handed over.
NO_RELEASE = "none"


@dataclass(frozen=True)
class Written:
    run: str
    path: Path
    # The items that it could delete, as they were mined.
    items: frozenset[str]
    # Whether its user said that none of the files before it was handed over.
    starts_afresh: bool


def written_files(sql: Executor) -> list[Written]:
    """Oldest first."""
    return list(_written_files(Executor(sql.session)))


def releases_of(items: frozenset[str], written: list[Written]) -> list[Written]:
    """The files that hid any of these items, and may be in a recipient's hands."""
    releases: dict[Path, Written] = {}
    for each in written:
        if each.items & items:
            releases = {**({} if each.starts_afresh else releases), each.path: each}
    return list(releases.values())


def _written_files(workspace: Executor) -> Iterator[Written]:
    for run in filter(_wrote_a_file, all_runs(workspace)):
        if "secrets" in table_names(workspace, run.name):
            secrets = secrets_in(workspace, run_table(workspace, run.name, "secrets"))
            yield Written(
                run.name,
                Path(run.options["out"]).resolve(),
                frozenset(item for each in secrets for item in each.right),
                NO_RELEASE in run.options.get("after", ()),
            )


def _wrote_a_file(run: RunRecord) -> bool:
    given = run.options
    is_asked = run.command == "hide" and given["out"] and not given["dry_run"]
    is_allowed = run.status == "finished" and (
        given.get("allow_leaks") or not run.summary.exit_status
    )
    return bool(is_asked and is_allowed)
