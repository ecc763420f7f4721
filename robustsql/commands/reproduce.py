"""The `reproduce` command."""

from collections.abc import Callable
from dataclasses import dataclass, field

from robustsql.commands.base import RunOptions, command
from robustsql.engine import Executor
from robustsql.errors import unknown
from robustsql.options import Option, switch
from robustsql.reproduction.hiding import reproduce_hiding
from robustsql.workspace.run import Summary


@dataclass(kw_only=True)
class ReproduceOptions(RunOptions):
    paper: str = field(kw_only=False)
    quick: Option[bool] = switch("Run a smaller version of each experiment.")

    def check(self) -> None:
        super().check()
        if self.paper not in PAPERS:
            raise unknown("paper", self.paper, PAPERS)

    def recorded(self) -> dict[str, object]:
        return {"paper": self.paper, **super().recorded()}


PAPERS: dict[str, Callable[[Executor, ReproduceOptions], Summary]] = {
    "hiding": lambda sql, options: reproduce_hiding(sql, options.seed, options.quick),
}


@command(ReproduceOptions)
def reproduce(sql: Executor, options: ReproduceOptions) -> Summary:
    """Repeat a paper's experiments, and set our figures beside its own. PAPER is `hiding`.

    Example:
      robustsql reproduce hiding --quick
    """
    return PAPERS[options.paper](sql, options)
