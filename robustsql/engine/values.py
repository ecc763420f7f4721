"""How Python values appear in SQL. Text is a quoted literal unless it is marked as a name."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from pathlib import Path


@dataclass(frozen=True)
class Name:
    """The name of a column, schema or database."""

    text: str

    def __str__(self) -> str:
        return '"' + self.text.replace('"', '""') + '"'


@dataclass(frozen=True)
class Table:
    """A table or view. `rows` is its size when it was made, and 0 for a view."""

    parents: tuple[str, ...]
    name: str
    rows: int = 0

    def __str__(self) -> str:
        return ".".join(str(Name(part)) for part in (*self.parents, self.name))


@dataclass(frozen=True)
class UserSQL:
    """SQL as it stands: what `Executor.checked_query` accepted, or what a step recorded."""

    text: str

    def __str__(self) -> str:
        # The line break ends a trailing comment.
        return self.text + "\n"


class Text(str):
    """A string that compares as itself in a template, and prints as a literal."""

    def __str__(self) -> str:
        literal = "'" + self.replace("'", "''") + "'"
        return "(" + literal.replace("\0", "' || chr(0) || '") + ")" if "\0" in self else literal


def for_template(value: object, home: tuple[str, ...] | None = None) -> object:
    """Mark every string in a value, so that no template can paste one.

    A table whose parents are `home` prints as its bare name.
    """
    match value:
        case Table() if value.parents == home:
            return dataclasses.replace(value, parents=())
        case None | int() | float() | Decimal() | Fraction() | Name() | Table() | UserSQL():
            return value
        case str() | Path():
            return Text(value)
        case list() | tuple() | range():
            return [for_template(each, home) for each in value]
        case Mapping():
            return {for_template(key): for_template(each, home) for key, each in value.items()}
    if dataclasses.is_dataclass(value):
        fields = dataclasses.fields(value)
        return {field.name: for_template(getattr(value, field.name), home) for field in fields}
    raise TypeError(f"A template cannot take a {type(value).__name__}")


def to_sql(value: object) -> str:
    """The SQL for what a template prints. A string written in the template is SQL already."""
    match value:
        case None:
            return "null"
        case bool():
            return "true" if value else "false"
        case float() | Fraction():
            return f"cast('{float(value)!r}' as double)"
        case int() | Decimal() if value < 0:
            # Without brackets, a minus sign in front would start a comment.
            return f"({value})"
        case list():
            return "[" + ", ".join(map(to_sql, value)) + "]"
    return str(value)
