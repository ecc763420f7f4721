"""The errors that users see."""

from collections.abc import Iterable
from difflib import get_close_matches

MOST_CHOICES_LISTED = 20


class RobustSQLError(Exception):
    """An expected failure. The message gives the cause and the fix, in a line or two."""


class StepError(RobustSQLError):
    """DuckDB refused a statement. `step` is its template, and `sql` its text."""

    def __init__(self, message: str, step: str, sql: str) -> None:
        super().__init__(message)
        self.step = step
        self.sql = sql


class ResourceError(StepError):
    """The memory or the disk ran out."""


def unknown(kind: str, name: object, choices: Iterable[str]) -> RobustSQLError:
    """The error for a name that is not among its choices, with the nearest one."""
    by_spelling = {choice.casefold(): choice for choice in choices}
    names = list(by_spelling.values())
    message = f"There is no {kind} {str(name)!r}."
    if nearest := get_close_matches(str(name).casefold(), by_spelling, n=1):
        message += f" Did you mean {by_spelling[nearest[0]]!r}?"
    if names:
        more = ", ..." if len(names) > MOST_CHOICES_LISTED else "."
        message += f" Choose from: {', '.join(names[:MOST_CHOICES_LISTED])}{more}"
    return RobustSQLError(message)
