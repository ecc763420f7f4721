"""Waits for a database that someone else holds."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from typing import TypeVar, cast

from robustsql.errors import StepError
from robustsql.options import number, optional
from robustsql.printable import plain

T = TypeVar("T")

DEFAULT_WAIT_SECONDS = 30
# Short enough to get in between the queries of a reader that polls.
RETRY_SECONDS = 0.02
# A shorter wait is not worth a line in a log.
SILENT_SECONDS = 0.5
# PostgreSQL and SQLite count milliseconds in 32 bits.
MOST_WAIT_SECONDS = 2_000_000
WAIT = optional(
    number("SECONDS", "0 or more seconds, up to 2,000,000", lambda x: 0 <= x <= MOST_WAIT_SECONDS),
    f"How long to wait for a locked database.  [default: {DEFAULT_WAIT_SECONDS}]",
)
WAIT.name = "wait"

_seconds: ContextVar[float] = ContextVar("wait", default=DEFAULT_WAIT_SECONDS)


class LockedError(StepError):
    """Someone else holds a lock. `holder` says on what, and who."""

    def __init__(self, holder: str, advice: str, step: str, sql: str) -> None:
        super().__init__(f"{holder}. {advice}", step, sql)
        self.holder = holder


@contextmanager
def waiting(seconds: object) -> Iterator[None]:
    """Set how long each lock that the block meets is waited for. None changes nothing."""
    given = wait_seconds() if seconds is None else cast(Fraction, WAIT.parse(seconds))
    token = _seconds.set(float(given))
    try:
        yield
    finally:
        _seconds.reset(token)


def wait_seconds() -> float:
    return _seconds.get()


def patiently(attempt: Callable[[], T]) -> T:
    """Repeat an attempt for as long as it meets a lock, and the user wants to wait."""
    started, has_told = time.monotonic(), False
    while True:
        try:
            return attempt()
        except LockedError as error:
            waited = time.monotonic() - started
            if waited >= wait_seconds():
                raise
            if waited >= SILENT_SECONDS and not has_told:
                has_told = True
                message = f"{plain(error.holder)}. Waiting up to {wait_seconds():g} s."
                logging.getLogger("robustsql").warning(message)
        time.sleep(RETRY_SECONDS)
