"""Turns carts into profiles. An item that the data lacks is skipped: catalogues change."""

from collections.abc import Sequence
from dataclasses import dataclass

from robustsql.data.baskets import Baskets
from robustsql.data.ids import resolve_items
from robustsql.data.ratings import Ratings
from robustsql.data.reading import EitherSource, load_either
from robustsql.engine import Executor, Name, Table
from robustsql.errors import RobustSQLError
from robustsql.printable import counted

MOST_ITEMS_NAMED = 5


@dataclass(frozen=True)
class Carts:
    profiles: Table
    # (user_key, user_id), where the id is the cart's. No training user has such a key.
    ids: Table
    # How many lines were skipped.
    skipped: int


def typed_cart(sql: Executor, ratings: Ratings, items: Sequence[str]) -> Carts:
    lines = sql.scratch("recommending/carts/typed_lines", typed=items)
    return _carts(sql, ratings, lines)


def carts_in(sql: Executor, ratings: Ratings, source: object, main: EitherSource) -> Carts:
    """The columns are found by the names given for the main source, or else as in any source."""
    owner = [each for each in (*main.basket_col, main.user_col) if each and not each.isdigit()]
    item = None if (main.item_col or "").isdigit() else main.item_col
    plain = EitherSource(source, rating_col="none", time_col="none")
    named = EitherSource(plain.data, basket_col=owner, item_col=item, time_col="none")
    try:
        baskets = load_either(sql, named if owner else plain)
    except RobustSQLError:
        try:
            baskets = load_either(sql, plain)
        except RobustSQLError as error:
            raise RobustSQLError(
                f"--carts needs rows of (cart_id, item_id), or a cart on each line. {error}"
            ) from error
    assert isinstance(baskets, Baskets)
    return _carts(sql, ratings, baskets.lines)


def _carts(sql: Executor, ratings: Ratings, lines: Table) -> Carts:
    spellings = sql.scratch(
        "data/ids/spellings", table=ratings.items, id=Name("item_id"), names=ratings.names
    )
    matches = sql.scratch(
        "recommending/carts/cart_items", lines=lines, spellings=spellings, items=ratings.items
    )
    if shared_name := sql.value("recommending/carts/shared_name", matches=matches):
        # This refuses it, and lists the ids to choose from.
        resolve_items(sql, ratings.items, [shared_name], ratings.names)
    ids = sql.scratch("recommending/carts/cart_keys", lines=lines, last_key=ratings.users.rows)
    profiles = sql.scratch(
        "recommending/carts/cart_profiles", matches=matches, ids=ids, points=ratings.scale.highest
    )
    skipped = sql.keep("recommending/carts/skipped_items", matches=matches)
    if skipped.rows:
        commonest = sql.rows(
            "recommending/carts/commonest_skipped", skipped=skipped, most=MOST_ITEMS_NAMED
        )
        sql.note(
            f"Skipped {counted(skipped.rows, 'cart item')} that the data does not hold, such as "
            f"{', '.join(repr(item) for (item,) in commonest)}. They are in skipped_items."
        )
    return Carts(profiles, ids, skipped.rows)
