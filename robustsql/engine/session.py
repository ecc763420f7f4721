"""One short-lived DuckDB connection, whose statements Ctrl-C can stop."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import TypeVar

import duckdb

from robustsql.errors import StepError

T = TypeVar("T")

POLL_SECONDS = 0.05


class Session:
    def __init__(
        self, spill_folder: Path, threads: int | None = None, memory_limit: str | None = None
    ) -> None:
        settings = {
            "temp_directory": str(spill_folder),
            "threads": threads,
            "memory_limit": memory_limit,
        }
        self.connection = duckdb.connect(
            config={
                # Otherwise a missing table would be looked up among Python's variables.
                "python_enable_replacements": False,
                **{name: value for name, value in settings.items() if value is not None},
            }
        )
        self._worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="robustsql")
        self.run("engine/settings", "set enable_progress_bar = false", lambda _: None)

    def run(self, step: str, sql: str, fetch: Callable[[duckdb.DuckDBPyConnection], T]) -> T:
        """Run on the worker thread, so that the main thread stays free to hear Ctrl-C."""
        future = self._worker.submit(lambda: fetch(self.connection.execute(sql)))
        try:
            wait([future])
        finally:
            while not future.done():
                self.connection.interrupt()
                wait([future], POLL_SECONDS)
        try:
            return future.result()
        except duckdb.Error as error:
            raise StepError(_explain(error), step, sql) from error

    def close(self) -> None:
        self._worker.shutdown()
        self.connection.close()


def _explain(error: duckdb.Error) -> str:
    cause = str(error).split("\n\nLINE ")[0]
    if isinstance(error, duckdb.OutOfMemoryException):
        return "The run is out of memory. Raise --memory-limit, or lower --threads."
    return " ".join(cause.splitlines()[:2])
