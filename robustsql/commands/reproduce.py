"""The `reproduce` command."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from robustsql.commands.base import RunOptions, command
from robustsql.commands.fetch import DATA_SETS, fetch
from robustsql.commands.report import check_report_output, report
from robustsql.data.ratings import Ratings
from robustsql.data.reading import RatingSource, load_ratings
from robustsql.engine import Executor
from robustsql.errors import RobustSQLError, unknown
from robustsql.options import COUNT, PATH, Option, optional, switch
from robustsql.papers.hiding import reproduce_hiding
from robustsql.papers.robustness import FULL, PAPER_TARGETS, QUICK, reproduce_robustness
from robustsql.workspace.run import Run, Summary

MOVIELENS = "ml-100k"


@dataclass(kw_only=True)
class ReproduceOptions(RunOptions):
    paper: str = field(kw_only=False)
    source: str | os.PathLike[str] | None = field(default=None, kw_only=False)
    quick: Option[bool] = switch("Run a smaller version of each experiment.")
    targets: Option[int | None] = optional(
        COUNT, f"Robustness: items to attack (default: {FULL.targets}; the paper: {PAPER_TARGETS})."
    )
    out: Option[Path | None] = optional(PATH, "Also write the report, with its charts, as HTML.")

    def check(self) -> None:
        super().check()
        if self.paper not in PAPERS:
            raise unknown("paper", self.paper, PAPERS)
        if self.paper == "hiding" and (self.source is not None or self.targets):
            raise RobustSQLError("The hiding paper makes its own data. Drop SOURCE and --targets.")
        if not isinstance(self.source, str | os.PathLike | None):
            raise RobustSQLError("The source must be the path of MovieLens 100K's u.data.")
        if self.out:
            check_report_output(self.out, self)

    def recorded(self) -> dict[str, object]:
        source = self.source and RatingSource(self.source).label
        return {"paper": self.paper, "source": source, **super().recorded()}

    def after_run(self, run: Run) -> None:
        if self.out:
            report(run, out=self.out, replace=self.replace)


def _robustness(sql: Executor, options: ReproduceOptions) -> Summary:
    scale = QUICK if options.quick else FULL
    scale = replace(scale, targets=options.targets or scale.targets)
    return reproduce_robustness(sql, _movielens(sql, options.source), options.seed, scale)


def _movielens(sql: Executor, source: str | os.PathLike[str] | None) -> Ratings:
    data_set = DATA_SETS[MOVIELENS]
    if source is None:
        try:
            source = fetch(MOVIELENS)
        except RobustSQLError as error:
            raise RobustSQLError(
                "MovieLens 100K could not be fetched. Give the path of its u.data as SOURCE, or "
                f"run robustsql fetch {MOVIELENS} to see why."
            ) from error
        sql.note(data_set.terms.replace("\n", " "))
    elif Path(source).expanduser().is_dir():
        source = Path(source) / data_set.ratings_file
    ratings = load_ratings(sql, RatingSource(source))
    found = {"ratings": ratings.table, "users": ratings.users, "items": ratings.items}
    for what, expected in data_set.counts.items():
        if found[what].rows != expected:
            raise RobustSQLError(
                f"The paper's data is MovieLens 100K, with {expected:,} {what}, and this has "
                f"{found[what].rows:,}. For other data, use evaluate and audit."
            )
    return ratings


PAPERS: dict[str, Callable[[Executor, ReproduceOptions], Summary]] = {
    "hiding": lambda sql, options: reproduce_hiding(sql, options.seed, options.quick),
    "robustness": _robustness,
}


@command(ReproduceOptions)
def reproduce(sql: Executor, options: ReproduceOptions) -> Summary:
    """Repeat a paper's experiments, and set our figures beside its own.

    PAPER is `robustness` or `hiding`. The first reads MovieLens 100K from SOURCE, or fetches it,
    and takes minutes without --quick.

    Example:
      robustsql reproduce robustness ml-100k/u.data --out robustness.html
      robustsql reproduce hiding --quick
    """
    summary = PAPERS[options.paper](sql, options)
    written = (f"The tables and charts are in {options.out}.",) if options.out else ()
    return replace(summary, notes=(*summary.notes, *written))
