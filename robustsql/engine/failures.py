"""Turns DuckDB's errors into a cause and a fix."""

import re

import duckdb

from robustsql.engine.locks import LockedError
from robustsql.errors import ResourceError, StepError

_DISK_FULL = re.compile(
    "No space left on device|File too large|Disk quota exceeded|not enough space on the disk"
    "|max_temp_directory_size"
)
_OUT_OF_MEMORY = re.compile("Out of Memory Error|failed to (pin|allocate)|could not allocate")
_LOCKED = re.compile(
    r'Could not set lock on file "(.*)": (?:.*held in (.*\(PID \d+\)))?', re.DOTALL
)
_OPEN_HERE = re.compile(r'Unique file handle conflict.*database file "(.*)" is ', re.DOTALL)
_FOLDER_GONE = re.compile(
    r'No files found.*"(.*-[0-9a-f]{8})/(?!scratch|robustsql_)\w+/\*\.parquet"'
)


def explained(error: Exception, step: str, sql: str) -> StepError:
    cause = str(error).split("\n\nLINE ")[0]
    if _DISK_FULL.search(cause):
        message = (
            "The disk is full. Earlier runs are whole. Free some space (robustsql drop removes "
            "runs), or put --db on another disk."
        )
        return ResourceError(message, step, sql)
    if isinstance(error, duckdb.OutOfMemoryException | MemoryError) or _OUT_OF_MEMORY.search(cause):
        message = "The run is out of memory. Raise --memory-limit, or lower --threads."
        return ResourceError(message, step, sql)
    if locked := _LOCKED.search(cause):
        holder = f"{locked[1]} is locked by {locked[2] or 'another program'}"
        return LockedError(holder, "Close that program, or raise --wait.", step, sql)
    if open_here := _OPEN_HERE.search(cause):
        holder = f"{open_here[1]} is locked by another connection of this Python process"
        advice = "Close that connection first or, if the file is the workspace, pass it as --db."
        return LockedError(holder, advice, step, sql)
    if moved := _FOLDER_GONE.search(cause):
        message = (
            f"Spark kept this run in {moved[1]}, and its files are not there. "
            "If the folder has moved, drop the run and attach the folder."
        )
    else:
        message = " ".join(cause.splitlines()[:2])
    return StepError(message, step, sql)
