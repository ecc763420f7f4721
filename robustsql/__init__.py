"""Association rules, recommender attack audits and rule hiding, in SQL on DuckDB."""

from importlib import import_module
from typing import TYPE_CHECKING

from robustsql.errors import RobustSQLError as RobustSQLError

if TYPE_CHECKING:
    from robustsql.commands.audit import audit as audit
    from robustsql.commands.demo import demo as demo
    from robustsql.commands.detect import detect as detect
    from robustsql.commands.evaluate import evaluate as evaluate
    from robustsql.commands.export import export as export
    from robustsql.commands.export import to_mlxtend as to_mlxtend
    from robustsql.commands.exposure import exposure as exposure
    from robustsql.commands.fetch import fetch as fetch
    from robustsql.commands.generate import generate as generate
    from robustsql.commands.hide import hide as hide
    from robustsql.commands.inject import inject as inject
    from robustsql.commands.mine import mine as mine
    from robustsql.commands.recommend import recommend as recommend
    from robustsql.commands.report import report as report
    from robustsql.commands.reproduce import reproduce as reproduce
    from robustsql.commands.run import run as run
    from robustsql.workspace.run import Run as Run

__version__ = "0.2.0"

_COMMANDS = (
    "audit",
    "demo",
    "detect",
    "evaluate",
    "export",
    "exposure",
    "fetch",
    "generate",
    "hide",
    "inject",
    "mine",
    "recommend",
    "report",
    "reproduce",
    "run",
)
# Imported on first use, so that `robustsql --help` loads neither DuckDB nor Jinja.
_EXPORTS = {
    "Run": "robustsql.workspace.run",
    "to_mlxtend": "robustsql.commands.export",
    **{name: f"robustsql.commands.{name}" for name in _COMMANDS},
}

__all__ = ["RobustSQLError", *_EXPORTS]


def __getattr__(name: str) -> object:
    if name not in _EXPORTS:
        raise AttributeError(f"module 'robustsql' has no attribute {name!r}")
    return getattr(import_module(_EXPORTS[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_EXPORTS})
