"""The `demo` command."""

import json
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from robustsql.commands.audit import audit
from robustsql.commands.base import Command, RunOptions
from robustsql.commands.hide import hide
from robustsql.commands.mine import mine
from robustsql.commands.private_workspace import private_workspace
from robustsql.commands.report import report
from robustsql.data.generate.shop import is_shop, write_shop
from robustsql.data.writing.output import atomic_file, make_folder
from robustsql.errors import RobustSQLError
from robustsql.reports.html import is_report
from robustsql.workspace.connect import open_workspace
from robustsql.workspace.run import Run

FOLDER = Path("demo")
SHOP_NAME = "shop.duckdb"
THRESHOLDS = {"min_support": "1%", "min_confidence": "30%"}


@dataclass(frozen=True)
class Stop:
    """One run of the demo: the question that it answers, and its options."""

    question: str
    command: Command[...]
    options: dict[str, str]

    @property
    def run_name(self) -> str:
        return f"demo_{self.command.__name__}"


TOUR = (
    Stop("What goes with what?", mine, {"table": "order_lines", **THRESHOLDS}),
    Stop(
        "How easily could fake accounts bend the recommendations?",
        audit,
        {"table": "ratings", "targets": "10", "search_budget": "10"},
    ),
    Stop(
        "Can we share the orders without the rules that predict whole milk?",
        hide,
        {"table": "order_lines", "hide": "whole milk", **THRESHOLDS},
    ),
)


def demo(
    *, folder: str | os.PathLike[str] = FOLDER, db: str | os.PathLike[str] | None = None
) -> dict[str, Run]:
    """Build a small shop in `folder`, then mine, audit, hide and report. Return each run."""
    runs = {stop.command.__name__: run for stop, run in tour(Path(folder) / SHOP_NAME, db)}
    write_reports(runs.values(), Path(folder))
    return runs


def write_reports(runs: Iterable[Run], folder: Path) -> list[Path]:
    """Write each run's report into the folder, over an earlier report but no other file."""
    paths = {folder / f"{run.name}.html": run for run in runs}
    for path in paths:
        if os.path.lexists(path) and not is_report(path):
            raise RobustSQLError(f"{path} exists, and is not a report. Choose another --folder.")
    return [report(run, out=path, replace=True) for path, run in paths.items()]


def tour(shop: Path, db: str | os.PathLike[str] | None) -> Iterator[tuple[Stop, Run]]:
    """Run the stops one by one, once it is clear that none would replace the user's own work."""
    plans = [
        (stop, stop.command.validated(shop, db=db, run=stop.run_name, replace=True, **stop.options))
        for stop in TOUR
    ]
    for stop, options in plans:
        _check_run_is_ours(stop, options)
    _ensure_shop(shop)
    for stop, options in plans:
        yield stop, stop.command.execute(options)


def _check_run_is_ours(stop: Stop, options: RunOptions) -> None:
    """A run of the demo's name may be replaced only if it is the same command on the shop."""
    if not options.db.exists():
        return
    with open_workspace(options.db, to_write=True) as sql:
        earlier = sql.rows("data/generate/shop/run_options", run=stop.run_name)
    for command, recorded in earlier:
        # Its other options may be those of an earlier release's demo.
        source = json.loads(recorded).get("source")
        if (command, source) != (stop.command.__name__, options.recorded()["source"]):
            raise RobustSQLError(
                f"{options.db} has a run {stop.run_name!r} that this demo did not make. "
                "Drop it, or choose another --db."
            )


def _ensure_shop(shop: Path) -> None:
    with private_workspace() as sql:
        if os.path.lexists(shop):
            if not is_shop(sql, shop):
                raise RobustSQLError(
                    f"{shop} exists, and is not the demo's or is open in another program. "
                    "Choose another --folder."
                )
            return
        make_folder(shop.parent, "--folder")
        with atomic_file(shop) as draft:
            write_shop(sql, draft)
