"""Loads and renders the templates in sql/."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from itertools import takewhile
from pathlib import Path

import jinja2

from robustsql import __version__
from robustsql.engine.values import for_template, to_sql

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the templates inside the package; a checkout has them beside it.
FOLDER = _PACKAGE / "_sql" if (_PACKAGE / "_sql").is_dir() else _PACKAGE.parent / "sql"


class _CompiledTemplates(jinja2.FileSystemBytecodeCache):
    """Compiling takes milliseconds a template, so a new process reads what an earlier one saved."""

    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def _cache() -> jinja2.BytecodeCache | None:
    try:
        # Jinja keeps it in a temporary folder that only this user can enter.
        return _CompiledTemplates(pattern=f"robustsql-{__version__}-%s.cache")
    except (OSError, RuntimeError):
        return None


_environment = jinja2.Environment(
    bytecode_cache=_cache(),
    loader=jinja2.FileSystemLoader(FOLDER),
    undefined=jinja2.StrictUndefined,
    finalize=to_sql,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    cache_size=-1,
)
# For the few macros in sql/engine/ that have a body for each engine.
_environment.globals["on_spark"] = False


def render(template: str, params: Mapping[str, object], home: tuple[str, ...] | None = None) -> str:
    values = {name: for_template(value, home) for name, value in params.items()}
    return _environment.get_template(f"{template}.sql").render(values).strip()


@cache
def macro(template: str, name: str) -> Callable[..., str] | None:
    """One macro of a file of them. Its arguments are SQL already."""
    return getattr(_environment.get_template(f"{template}.sql").module, name, None)


@cache
def description(template: str) -> str:
    """The comment that opens a template, up to its first bare `--`: what one row is."""
    lines = (FOLDER / f"{template}.sql").read_text(encoding="utf-8").splitlines()
    comment = takewhile(lambda line: line.startswith("-- "), lines)
    return " ".join(line.removeprefix("-- ") for line in comment)
