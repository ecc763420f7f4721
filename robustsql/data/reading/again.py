"""The options that read a written copy of a source as the source was read."""

from robustsql.data.reading.options import NO_COLUMN
from robustsql.data.reading.rows import Rows
from robustsql.data.reading.shapes import Shape


def reading_again(rows: Rows, shape: Shape) -> dict[str, object]:
    """For a copy in the source's own dialect, whatever edits did to its first lines."""
    options = roles_again(shape)
    if not rows.text or rows.text.is_converted or rows.is_queried:
        return options
    dialect = rows.text.dialect
    if dialect.holds_baskets:
        options["item_col"] = None
    return {
        **options,
        "separator": dialect.separator,
        "encoding": dialect.encoding,
        "header": dialect.header is not None,
    }


def roles_again(shape: Shape) -> dict[str, object]:
    """For a copy as a table with a header, in any format."""
    owner = [each.label for each in shape.owner]
    options: dict[str, object] = {
        "layout": shape.layout,
        "item_col": shape.item and shape.item.label,
    }
    if not shape.holds_ratings:
        unrated = dict.fromkeys(("user_col", "rating_col", "time_col", "not_rated"))
        return {**options, **unrated, "basket_col": owner or [NO_COLUMN]}
    return {
        **options,
        "user_col": next(iter(owner), None),
        "rating_col": shape.rating and shape.rating.label,
        "time_col": str(shape.time or NO_COLUMN),
        "not_rated": shape.not_rated or NO_COLUMN,
    }
