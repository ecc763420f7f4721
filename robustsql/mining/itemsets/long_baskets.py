"""Names the basket that takes a search past its limit, where one does."""

from collections.abc import Iterator
from contextlib import contextmanager

from robustsql.data.baskets import Baskets
from robustsql.engine import Executor, Table
from robustsql.mining.itemsets.search import TooManyError

# Fewer items than this make under a million rules, however many baskets hold them.
LEAST_LONG_BASKET = 13
# In dense data every basket is long, and none is the cause.
TIMES_THE_MEDIAN = 3


@contextmanager
def blaming(items: Table) -> Iterator[None]:
    """Let a refusal that leaves the block carry the search's frequent items."""
    try:
        yield
    except TooManyError as error:
        error.items = items
        raise


@contextmanager
def naming_long_basket(
    sql: Executor, baskets: Baskets, users: Table | None = None
) -> Iterator[None]:
    """`users` gives the ids of baskets that are numbered by user_key."""
    try:
        yield
    except TooManyError as error:
        if error.items:
            for basket, length in sql.rows(
                "mining/itemsets/long_basket",
                baskets=baskets,
                items=error.items,
                users=users,
                least_length=LEAST_LONG_BASKET,
                times_the_median=TIMES_THE_MEDIAN,
            ):
                error.args = (
                    f"{error} The longest basket, {basket!r}, holds {length:,} frequent items: "
                    "--where can leave such baskets out.",
                )
        raise
