"""A Spark session for as long as one run needs it, with Spark's errors as a cause and a fix."""

import logging
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import cast

from py4j.protocol import Py4JError
from pyspark.errors import PySparkException, PySparkRuntimeError
from pyspark.logger import PySparkLogger
from pyspark.sql import SparkSession

from robustsql.errors import ResourceError, RobustSQLError, StepError

SPARK_ERRORS = (PySparkException, Py4JError)
PARTITION_TYPES = "spark.sql.sources.partitionColumnTypeInference.enabled"
# What the templates rely on. A session that is the user's own gets its settings back afterwards.
SETTINGS = {
    # An overflow must stop the run, and not wrap around.
    "spark.sql.ansi.enabled": "true",
    "spark.sql.caseSensitive": "false",
    "spark.sql.parser.escapedStringLiterals": "false",
    # Otherwise an item called ${x} would be read as a variable.
    "spark.sql.variable.substitute": "false",
    # Otherwise the folders store=01 and store=1 would be one store.
    PARTITION_TYPES: "false",
    "spark.sql.parquet.outputTimestampType": "TIMESTAMP_MICROS",
}
# A query whose answer shows a setting, and the answer that is wanted. None is an error.
_PROBES = {
    "spark.sql.ansi.enabled": ("select 2147483647 + 1", None),
    "spark.sql.caseSensitive": ("select ONE from values (1) as probe (one)", 1),
    "spark.sql.parser.escapedStringLiterals": (r"select length('\n')", 1),
}
CONNECT_SECONDS = 15
_QUIET = {"spark.log.level": "OFF", "spark.ui.showConsoleProgress": "false"}
_OUT_OF_ROOM = re.compile("OutOfMemory|Not enough memory|No space left on device")


@contextmanager
def connected(address: object, tag: str) -> Iterator[SparkSession]:
    """`address` is a master URL, a Spark Connect URL, a session, or None for Spark's default."""
    with ExitStack() as cleanup:
        cleanup.enter_context(_hushed())
        with explained("spark/connect"):
            spark = _session(address, cleanup)
            for name, value in SETTINGS.items():
                # A managed Spark hides or fixes most of its settings.
                with suppress(*SPARK_ERRORS):
                    if (before := spark.conf.get(name)) != value:
                        cleanup.callback(_ignoring_errors, spark.conf.set, name, before)
                        spark.conf.set(name, value)
            _check_behaviour(spark)
        _ignoring_errors(spark.addTag, tag)
        cleanup.callback(_ignoring_errors, spark.removeTag, tag)
        try:
            yield spark
        except KeyboardInterrupt:
            _ignoring_errors(spark.interruptTag, tag)
            raise


def has_setting(spark: SparkSession, name: str) -> bool:
    """Whether this setting is known to be as the templates want it."""
    with suppress(*SPARK_ERRORS):
        return spark.conf.get(name) == SETTINGS[name]
    return False


def _check_behaviour(spark: SparkSession) -> None:
    """Where a setting could not be made, see whether this Spark acts that way all the same."""
    for name, (query, expected) in _PROBES.items():
        if not has_setting(spark, name) and _answer(spark, query) != expected:
            # A cluster that is lost gives no answer either, and its own error says more.
            spark.range(1).collect()
            raise RobustSQLError(f"robustsql needs a Spark with {name} set to {SETTINGS[name]}.")


def _answer(spark: SparkSession, query: str) -> object:
    with suppress(*SPARK_ERRORS):
        return spark.sql(query).collect()[0][0]
    return None


def _session(address: object, cleanup: ExitStack) -> SparkSession:
    if not isinstance(address, str | None):
        return cast(SparkSession, address)
    if active := _existing_session():
        if address is None:
            return active
        # Spark would hand back the active session, whatever its address.
        raise RobustSQLError(
            "This Python process has a Spark session already. Pass that as spark=, or stop it."
        )
    builder = SparkSession.builder.appName("robustsql")
    if address and address.startswith("sc://"):
        _check_listening(address)
        builder = SparkSession.builder.remote(address)
    else:
        builder = builder.config(map=dict(_QUIET))
        builder = builder.master(address) if address else builder
    spark = builder.getOrCreate()
    cleanup.callback(_ignoring_errors, spark.stop)
    return spark


def _check_listening(address: str) -> None:
    """PySpark would try again in silence for ten minutes."""
    import grpc
    from pyspark.sql.connect.client import DefaultChannelBuilder

    server = DefaultChannelBuilder(address)
    try:
        with server.toChannel() as channel:
            grpc.channel_ready_future(channel).result(CONNECT_SECONDS)
    except grpc.FutureTimeoutError:
        raise RobustSQLError(
            f"No Spark Connect server answers at {server.endpoint}. Start it, or change --spark."
        ) from None


def _existing_session() -> SparkSession | None:
    """This thread's, or one that another thread made. Neither is robustsql's to stop."""
    try:
        return SparkSession.active()
    except PySparkRuntimeError:
        return None


def _ignoring_errors(action: Callable[..., object], *arguments: object) -> None:
    """A lost cluster fails the tidying up too, and the first error is the one to show."""
    with suppress(*SPARK_ERRORS, OSError):
        action(*arguments)


@contextmanager
def _hushed() -> Iterator[None]:
    """PySpark logs a stack for each error that it raises and for Ctrl-C, and warns of pandas 3."""

    def is_not_sparks(record: logging.LogRecord) -> bool:
        return not re.search("py4j|pyspark", record.pathname)

    with ExitStack() as cleanup, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas")
        for logger in (logging.getLogger(), PySparkLogger.getLogger("SQLQueryContextLogger")):
            logger.addFilter(is_not_sparks)
            cleanup.callback(logger.removeFilter, is_not_sparks)
        yield


@contextmanager
def explained(step: str, sql: str = "") -> Iterator[None]:
    try:
        yield
    except SPARK_ERRORS as error:
        lines = [line for line in str(error).splitlines() if line.strip()]
        if _OUT_OF_ROOM.search(str(error)):
            message = "Spark ran out of memory or disk. Give it larger or more executors."
            raise ResourceError(message, step, sql) from error
        # A Java error has its cause on the second line.
        cause = lines[1].lstrip(": ") if isinstance(error, Py4JError) and lines[1:] else lines[0]
        raise StepError(f"Spark: {cause.partition(' SQLSTATE')[0]}", step, sql) from error
