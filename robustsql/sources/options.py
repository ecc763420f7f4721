"""The options that say where the data is, and what its columns mean."""

from dataclasses import dataclass, field

from robustsql.options import Option, one_of, optional, repeatable, switch, text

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


@dataclass(kw_only=True)
class EitherSource(BasketSource, RatingSource):
    """For a command that takes baskets or ratings."""


@dataclass(kw_only=True)
class IgnoreOptions:
    """Beside a source, for a command that only analyses. The loaders apply it."""

    ignore: Option[tuple[str, ...]] = repeatable(text("ITEM"), "Leave this item out.")


@dataclass(kw_only=True)
class GroupOptions:
    """Beside a source, for a command that can mine groups of baskets. The loader applies it."""

    group_by: Option[str | None] = optional(COLUMN, "Mine each value of this column apart.")
    by_category: Option[bool] = switch("Mine the items' categories in place of the items.")
