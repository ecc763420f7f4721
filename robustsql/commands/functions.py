"""The commands as Python functions, which show each keyword with a plain type and its help."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from robustsql.commands.base import Command
from robustsql.keywords import Keywords, naming, with_keywords
from robustsql.options import SWITCH, Option, options_of

# Those that make a run.
RUN_COMMANDS = (
    "mine",
    "recommend",
    "evaluate",
    "audit",
    "inject",
    "exposure",
    "detect",
    "hide",
    "reproduce",
    "generate",
)
SOURCE_HELP = "A file, a database or its URL, a DataFrame, or a DuckDB relation or connection."


@dataclass(frozen=True, repr=False)
class Annotation:
    """A type that prints as it is written."""

    text: str

    def __repr__(self) -> str:
        return self.text


def run_command(name: str) -> Command[...]:
    command: Command[...] = getattr(import_module(f"robustsql.commands.{name}"), name)
    return command


def python_function(target: Callable[..., Any]) -> Callable[..., Any]:
    """`target` is a `Command`, or a function that the command line calls too."""
    signature, description = inspect.signature(target), inspect.getdoc(target) or ""
    keywords: Keywords
    if isinstance(target, Command):
        options = options_of(target.options)
        positional = [p for p in signature.parameters.values() if p.kind is not p.KEYWORD_ONLY]
        signature = inspect.Signature(
            [*positional, *map(_parameter, options)], return_annotation=Annotation("Run")
        )
        description = _help(description, positional, options)
        keywords = {each.name: each.kind for each in options}
    else:
        keywords = _keywords_of(signature)

    def function(*args: object, **kwargs: object) -> Any:
        with naming(keywords):
            return target(*args, **kwargs)

    function.__name__ = function.__qualname__ = target.__name__
    function.__module__, function.__doc__ = "robustsql", description
    function.__signature__ = signature  # type: ignore[attr-defined]
    return function


def _keywords_of(signature: inspect.Signature) -> Keywords:
    parameters = signature.parameters.values()
    if any(each.kind is each.VAR_KEYWORD for each in parameters):
        # It passes them on to whichever command a run file names.
        declared = (options_of(run_command(name).options) for name in RUN_COMMANDS)
        return {each.name: each.kind for options in declared for each in options}
    return {each.name: SWITCH if each.annotation is bool else None for each in parameters}


def _parameter(option: Option[Any]) -> inspect.Parameter:
    one = option.kind.python_type
    annotation = f"{one} | Iterable[{one}]" if option.is_repeatable else one
    if option.default is None and one != "object":
        annotation += " | None"
    default = str(option.default) if isinstance(option.default, Path) else option.default
    return inspect.Parameter(
        option.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=default,
        annotation=Annotation(annotation),
    )


def _help(description: str, positional: list[inspect.Parameter], options: list[Option[Any]]) -> str:
    keywords = {each.name: each.kind for each in options}
    entries = [f"source: {SOURCE_HELP}" for each in positional if each.name == "source"]
    for each in options:
        choices = f" One of: {', '.join(each.kind.choices)}." if each.kind.choices else ""
        entries.append(f"{each.name}: {with_keywords(each.help, keywords)}{choices}")
    prose = with_keywords(description.partition("\n\nExample")[0], keywords)
    return "\n".join([prose, "", "Args:", *(f"    {each}" for each in entries)])
