"""Association rules, recommender attack audits and rule hiding, in SQL on DuckDB."""

from importlib import import_module

from robustsql.errors import RobustSQLError as RobustSQLError

__version__ = "0.3.0"

_FUNCTIONS = {
    name: name
    for name in "audit demo detect evaluate export exposure fetch generate hide inject mine "  # noqa: SIM905
    "recommend report reproduce run".split()
} | {"to_mlxtend": "export"}

__all__ = ["RobustSQLError", "Run", *_FUNCTIONS]


def __getattr__(name: str) -> object:
    """Import on first use, so that `robustsql --help` loads neither DuckDB nor Jinja.

    Editors and type checkers read __init__.pyi, which `make docs` writes from the options.
    """
    if name == "Run":
        return import_module("robustsql.workspace.run").Run
    if name not in _FUNCTIONS:
        raise AttributeError(f"module 'robustsql' has no attribute {name!r}")
    target = getattr(import_module(f"robustsql.commands.{_FUNCTIONS[name]}"), name)
    function = import_module("robustsql.commands.functions").python_function(target)
    return globals().setdefault(name, function)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
