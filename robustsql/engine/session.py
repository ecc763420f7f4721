"""One short-lived DuckDB connection, whose statements Ctrl-C can stop."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import duckdb

from robustsql.engine.exactness import exact_frame
from robustsql.engine.failures import explained
from robustsql.errors import RobustSQLError

if TYPE_CHECKING:
    import pandas
    import pyarrow

T = TypeVar("T")

POLL_SECONDS = 0.05
BATCH_ROWS = 10_000


class Session:
    """`host` is a connection of the user's, whose databases and settings the session shares."""

    def __init__(
        self,
        spill_folder: Path,
        threads: int | None = None,
        memory_limit: str | None = None,
        host: duckdb.DuckDBPyConnection | None = None,
    ) -> None:
        self.spill_folder = spill_folder
        # What the workspace is called among the attached databases.
        self.database = "workspace"
        # What stands for each secret in a statement that is recorded, and in an error.
        self.masks: dict[str, str] = {}
        # The files that the command will write, and those that it read and no option names.
        self.outputs: list[Path] = []
        self.indirect_inputs: list[Path] = []
        settings = {
            "temp_directory": str(spill_folder),
            "threads": threads,
            "memory_limit": memory_limit,
        }
        config = {
            # Otherwise a missing table would be looked up among Python's variables.
            "python_enable_replacements": False,
            # Otherwise closing rewrites what two threads wrote, to merge their row groups.
            "max_vacuum_tasks": 0,
            **{name: value for name, value in settings.items() if value is not None},
        }
        try:
            self.connection = host.cursor() if host else duckdb.connect(config=dict(config))
        except duckdb.Error as error:
            raise explained(error, "engine/settings", "") from error
        self._worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="robustsql")
        self.run("engine/settings", "set enable_progress_bar = false", lambda _: None)

    def run(self, step: str, sql: str, fetch: Callable[[duckdb.DuckDBPyConnection], T]) -> T:
        check_encodable(sql)
        return self._on_worker(step, sql, lambda: fetch(self.connection.execute(sql)))

    def stream(self, step: str, sql: str) -> Iterator[list[tuple[Any, ...]]]:
        """A result in batches. Any other statement ends the stream."""
        self.run(step, sql, lambda _: None)
        while batch := self._on_worker(step, sql, lambda: self.connection.fetchmany(BATCH_ROWS)):
            yield batch

    def arrow(self, step: str, sql: str) -> "pyarrow.Table":
        return self._on_worker(step, sql, lambda: self.connection.sql(sql).to_arrow_table())

    def frame(self, step: str, sql: str) -> "pandas.DataFrame":
        check_encodable(sql)
        return self._on_worker(step, sql, lambda: exact_frame(self.connection.sql(sql)))

    def masked(self, text: str) -> str:
        for secret, mask in self.masks.items():
            text = text.replace(secret, mask)
        return text

    def close(self) -> None:
        self._worker.shutdown()
        self.connection.close()

    def _on_worker(self, step: str, sql: str, work: Callable[[], T]) -> T:
        """Work on another thread, so that the main thread stays free to hear Ctrl-C."""
        future = self._worker.submit(work)
        try:
            # The timeout lets Python see a signal that the system gave to another thread.
            while not wait([future], POLL_SECONDS).done:
                pass
        finally:
            while not future.done():
                self.connection.interrupt()
                wait([future], POLL_SECONDS)
        try:
            return future.result()
        except (duckdb.Error, MemoryError) as error:
            error.args = (self.masked(str(error)),)
            raise explained(error, step, self.masked(sql)) from error


def check_encodable(sql: str) -> None:
    try:
        sql.encode()
    except UnicodeEncodeError:
        raise RobustSQLError("A name or a value is not valid UTF-8. Rename or retype it.") from None
