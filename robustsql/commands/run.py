"""Run files: a command and its options, in TOML."""

import os
import re
import tomllib
from pathlib import Path
from typing import Any

from robustsql.commands.base import Command, RunOptions
from robustsql.commands.functions import RUN_COMMANDS, run_command
from robustsql.engine.options import names_a_table
from robustsql.engine.urls import is_url
from robustsql.errors import RobustSQLError, unknown
from robustsql.options import Option, options_of
from robustsql.recommending import OwnModel
from robustsql.workspace.run import Run

MOST_BYTES = 10_000_000
# A URL, a connection string such as "postgres:dbname=shop", or standard input.
_NOT_A_PATH = re.compile(r"[a-z][a-z0-9+]+:|-$", re.IGNORECASE)


def run(path: str | os.PathLike[str], **overrides: object) -> Run:
    """Run the command that a TOML file describes. Keywords take the place of the file's values."""
    command, options = read_run_file(Path(path).expanduser(), overrides)
    return command.execute(options)


def read_run_file(path: Path, overrides: dict[str, object]) -> tuple[Command[...], RunOptions]:
    """The file's command and its checked options. A path in the file is relative to the file."""
    try:
        given = _keywords(path)
        name = given.pop("command", None)
        if not isinstance(name, str):
            raise RobustSQLError('It names no command. Add a line such as: command = "mine"')
        if name not in RUN_COMMANDS:
            raise unknown("command", name, RUN_COMMANDS)
        command = run_command(name)
        for declared in options_of(command.options):
            if declared.name in given:
                given[declared.name] = _beside(path, declared, given[declared.name])
        engine = (given | overrides).get("engine")
        if "source" in given and not names_a_table(engine, given["source"]):
            given["source"] = _source_beside(path, given["source"])
        if "location" in given:
            given["location"] = _source_beside(path, str(given["location"]))
        # --names may also be a table of the source.
        if "names" in given and os.path.isfile(names := path.parent / str(given["names"])):  # noqa: PTH113
            given["names"] = str(names)
        return command, command.validated(**given | overrides)
    except RobustSQLError as error:
        raise RobustSQLError(f"{path}: {error}") from error


def _keywords(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise RobustSQLError("It is too large for a run file. Name the data in its `source`.")
        written = tomllib.loads(content.decode("utf-8-sig"))
    except OSError as error:
        raise RobustSQLError(f"{error.strerror}. Name a TOML run file.") from error
    except (ValueError, RecursionError) as error:
        raise RobustSQLError(f"It is not TOML in UTF-8: {error}.") from error
    keywords = {key.replace("-", "_"): value for key, value in written.items()}
    if len(keywords) < len(written):
        raise RobustSQLError("An option is given twice, with - and with _. Remove one.")
    return keywords


def _beside(file: Path, declared: Option[Any], value: object) -> object:
    if isinstance(value, list) and declared.is_repeatable:
        return [_beside(file, declared, each) for each in value]
    parsed = declared.parse(value)
    if isinstance(parsed, OwnModel):
        return parsed.beside(file.parent)
    return file.parent / parsed if isinstance(parsed, Path) and not is_url(str(value)) else value


def _source_beside(file: Path, source: object) -> str:
    if not isinstance(source, str):
        raise RobustSQLError(f"source must be a file, a glob or a URL, in quotes, not {source!r}.")
    return source if _NOT_A_PATH.match(source) else str(file.parent / Path(source).expanduser())
