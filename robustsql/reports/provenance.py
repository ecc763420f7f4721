"""How a run was made: its options, the command that repeats it, and its steps."""

import inspect
import re
import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from robustsql.engine import Step
from robustsql.engine.urls import MASK, redacted
from robustsql.options import SWITCH, Option, flag_of, options_of
from robustsql.printable import plain

MOST_STEPS = 250
MOST_SQL_CHARACTERS = 12_000
# With these, a repeat would overwrite the run or its files.
NOT_REPEATED = ("run", "replace")

_TABLE = re.compile(r'(?:"\.|from |join )"(\w+)"(?!\.)')
_URL = re.compile(r"\b[a-z][\w+]{1,30}://[^\s'\"]+", re.IGNORECASE)
_PASSWORD = re.compile(r"\b((?:password|passwd|pwd)=)[^\s;&'\"]+", re.IGNORECASE)


@dataclass(frozen=True)
class Setting:
    """An option of a run, with the words that set it on a command line."""

    flag: str
    value: str
    words: Sequence[str]
    is_default: bool = False


@dataclass
class ShownStep:
    """The first of the `repeats` statements that made a table, with the rows and time of all."""

    number: int
    step: Step
    repeats: int = 0
    rows: int = 0
    seconds: float = 0


def without_secrets(text: str) -> str:
    """The catalog masks the source's password, but a user's own SQL may hold another."""
    return _PASSWORD.sub(rf"\1{MASK}", _URL.sub(lambda url: redacted(url[0]), text))


def settings(declared: type, recorded: Mapping[str, Any]) -> list[Setting]:
    """The arguments of a run, then the options that have a value."""
    parameters = inspect.signature(declared).parameters.values()
    arguments = [each.name for each in parameters if each.kind is each.POSITIONAL_OR_KEYWORD]
    # A run that has no such option is of 0.2.0, whose defaults were the paper's.
    recorded = {"paper": True, **recorded}
    return [
        *(
            Setting(name.upper(), str(recorded[name]), [str(recorded[name])])
            for name in arguments
            if recorded.get(name) is not None
        ),
        *(
            _setting(option, recorded[option.name])
            for option in options_of(declared)
            if recorded.get(option.name) not in (None, [])
        ),
    ]


def repeat_command(command: str, given: Iterable[Setting]) -> str:
    """A line per option that is not at its default."""
    lines = [
        " ".join(quoted(without_secrets(word)) for word in each.words)
        for each in given
        if not each.is_default and each.flag not in map(flag_of, NOT_REPEATED)
    ]
    return " \\\n  ".join([" ".join(["robustsql", command, *lines[:1]]), *lines[1:]])


def shown_steps(steps: Sequence[Step]) -> list[ShownStep]:
    """Each kept table, and each template of a working table, once. Kept tables get room first."""
    found: dict[tuple[str, str | None], ShownStep] = {}
    for number, step in enumerate(steps, start=1):
        if step.table_name:
            key = (step.template, None if step.storage == "scratch" else step.table_name)
            shown = found.setdefault(key, ShownStep(number, step))
            shown.repeats += 1
            shown.rows += step.rows or 0
            shown.seconds += step.seconds
    chosen = sorted(found.values(), key=lambda each: each.step.storage == "scratch")[:MOST_STEPS]
    return sorted(chosen, key=lambda each: each.number)


def steps_read_by(
    sql: str, steps: Sequence[ShownStep], reader: ShownStep | None = None
) -> list[ShownStep]:
    """The steps that made the tables which a query, or the statement of a step, names."""
    named = set(_TABLE.findall(sql))
    if reader:
        named.discard(reader.step.table_name)
        steps = [each for each in steps if each.number < reader.number]
    makers = {each.step.table_name: each for each in steps if each.step.table_name in named}
    return list(makers.values())


def _setting(option: Option[Any], value: Any) -> Setting:
    flag = flag_of(option.name)
    if option.kind is SWITCH:
        words = [flag if value else f"--no-{flag[2:]}"]
        return Setting(flag, "yes" if value else "no", words, value == option.default)
    values = value if isinstance(value, list) else [value]
    defaults = option.default if isinstance(option.default, tuple) else (option.default,)
    is_default = option.default is not None and (
        list(map(option.parse, values)) == list(map(option.parse, defaults))
    )
    words = [word for each in values for word in (flag, str(each))]
    return Setting(flag, ", ".join(map(str, values)), words, is_default)


def quoted(word: str) -> str:
    if plain(word, allowed="\n") == word:
        return shlex.quote(word)
    # The page spells control characters out, and inside $'...' a shell reads them back.
    spelt = (
        "".join(f"\\x{byte:02x}" for byte in letter.encode(errors="surrogateescape"))
        if plain(letter) != letter or letter in "\\'"
        else letter
        for letter in word
    )
    return f"$'{''.join(spelt)}'"
