"""The options that say where the data is, and what its columns mean."""

from dataclasses import dataclass, field

from robustsql.options import Option, one_of, optional, text

COLUMN = text("COLUMN")


@dataclass(kw_only=True)
class SourceOptions:
    source: object = field(kw_only=False)
    table: Option[str | None] = optional(text("NAME"), "The table or view of a database.")
    query: Option[str | None] = optional(text("SQL"), "A SELECT on the source, to read instead.")
    layout: Option[str | None] = optional(
        one_of("long", "baskets", "wide"), "How rows are laid out."
    )
    item_col: Option[str | None] = optional(COLUMN, "The item's column: a name or a position.")


@dataclass(kw_only=True)
class BasketSource(SourceOptions):
    basket_col: Option[str | None] = optional(COLUMN, "The basket's column.")


@dataclass(kw_only=True)
class RatingSource(SourceOptions):
    user_col: Option[str | None] = optional(COLUMN, "The user's column.")
    rating_col: Option[str | None] = optional(COLUMN, "The rating's column.")
