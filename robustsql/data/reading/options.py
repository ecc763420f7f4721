"""The options that say where the data is, and what its columns mean."""

import codecs
from dataclasses import dataclass, field
from functools import cached_property

from robustsql.data.reading.streams import rereadable
from robustsql.engine.urls import is_connection_string, is_url, label_of, redacted
from robustsql.errors import RobustSQLError
from robustsql.options import (
    Kind,
    Option,
    one_of,
    option,
    optional,
    repeatable,
    switch,
    text,
    whole_number,
)

# Given for the basket's, the rating's or the time's column, so that no column is read as that.
NO_COLUMN = "none"
SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": " "}


def _separator(value: object) -> str:
    separator = SEPARATOR_NAMES.get(str(value).lower(), str(value))
    if not 1 <= len(separator.encode()) <= 4 or set(separator) & set('"\r\n\0'):
        raise ValueError
    return separator


def _encoding(value: object) -> str:
    try:
        "a".encode(str(value))
    except LookupError:
        raise ValueError from None
    return codecs.lookup(str(value)).name


def _yes_or_no(value: object) -> str:
    return {True: "yes", False: "no"}[value] if isinstance(value, bool) else _YES_NO.parse(value)


_YES_NO = one_of("yes", "no")
COLUMN = text("COLUMN")
SEPARATOR = Kind("TEXT", "a separator such as ';', tab or space", _separator)
ENCODING = Kind("NAME", "an encoding such as utf-8, cp1251 or shift_jis", _encoding)
YES_OR_NO = Kind(_YES_NO.metavar, _YES_NO.expected, _yes_or_no, _YES_NO.choices)


@dataclass(kw_only=True)
class SourceOptions:
    """Goes before `RunOptions` among a command's bases."""

    source: object = field(kw_only=False, repr=False)
    table: Option[str | None] = optional(text("NAME"), "The table, view or sheet to read.")
    query: Option[str | None] = optional(text("SQL"), "A SELECT on the source, to read instead.")
    where: Option[str | None] = optional(text("SQL"), "Read only rows that meet this condition.")
    layout: Option[str | None] = optional(
        one_of("long", "baskets", "wide", "attributes"),
        "A row per item, a list per row, a column per item, or items such as column=value.",
    )
    item_col: Option[str | None] = optional(COLUMN, "The item's column: a name or a position.")
    separator: Option[str | None] = optional(SEPARATOR, "What parts the cells of a text file.")
    encoding: Option[str | None] = optional(ENCODING, "The encoding of a text file.")
    header: Option[str | None] = optional(YES_OR_NO, "Whether a text file names its columns.")
    skip_lines: Option[int] = option(whole_number(0), 0, "Skip a text file's first lines.")
    names: Option[str | None] = optional(
        text("FILE|TABLE"), "Look up the items' names and categories here."
    )
    names_id_col: Option[str | None] = optional(COLUMN, "The item's column in --names.")
    name_col: Option[str | None] = optional(
        COLUMN, "The name's column, in --names or else in the source."
    )
    category_col: Option[str | None] = optional(COLUMN, "The category's column, likewise.")

    @cached_property
    def data(self) -> object:
        """The source, in a form that can be read twice."""
        return rereadable(self.source)

    def check(self) -> None:
        super().check()  # type: ignore[misc]
        if isinstance(self.source, str) and is_connection_string(self.source):
            raise RobustSQLError("Give the database as a URL: postgresql://user@host/database.")
        if self.table and self.query:
            raise RobustSQLError("Give --table or --query, not both.")
        if self.names_id_col and not self.names:
            raise RobustSQLError("--names-id-col is a column of --names. Give that too.")

    def recorded(self) -> dict[str, object]:
        recorded: dict[str, object] = super().recorded()  # type: ignore[misc]
        names = redacted(self.names) if self.names and is_url(self.names) else self.names
        return {"source": self.label, **recorded, "names": names}

    @property
    def needs_basket_ids(self) -> bool:
        """Whether the command's answer names baskets, or breaks ties by them."""
        return True

    @property
    def owner_columns(self) -> list[str]:
        """The names and positions that the user gave for the basket or the user."""
        given = [*vars(self).get("basket_col", ()), vars(self).get("user_col")]
        return [each for each in given if each and each != NO_COLUMN]

    @property
    def given_columns(self) -> list[str]:
        """Those, and the ones for the item and the rating."""
        given = [self.item_col, vars(self).get("rating_col")]
        return [*self.owner_columns, *(each for each in given if each and each != NO_COLUMN)]

    @property
    def label(self) -> str:
        return label_of(self.source)


@dataclass(kw_only=True)
class BasketSource(SourceOptions):
    basket_col: Option[tuple[str, ...]] = repeatable(
        COLUMN, "The basket's column, each of several that name it together, or none."
    )


@dataclass(kw_only=True)
class RatingSource(SourceOptions):
    user_col: Option[str | None] = optional(COLUMN, "The user's column.")
    rating_col: Option[str | None] = optional(COLUMN, "The rating's column, or none for purchases.")
    time_col: Option[str | None] = optional(COLUMN, "The column of the times, or none.")
    not_rated: Option[str | None] = optional(text("VALUE"), "The value that means: no rating.")


@dataclass(kw_only=True)
class EitherSource(BasketSource, RatingSource):
    """For a command that takes baskets or ratings."""

    def check(self) -> None:
        super().check()
        if self.basket_col and self.user_col:
            raise RobustSQLError("Give --basket-col or --user-col, not both.")
        if self.basket_col and self.asks_for_ratings:
            raise RobustSQLError(
                "--basket-col reads purchases, and --rating-col and --not-rated read ratings. "
                "Give one kind."
            )

    @property
    def asks_for_ratings(self) -> bool:
        return self.rating_col != NO_COLUMN and bool(self.rating_col or self.not_rated)


@dataclass(kw_only=True)
class IgnoreOptions:
    """Beside a source, for a command that only analyses. The loaders apply it."""

    ignore: Option[tuple[str, ...]] = repeatable(text("ITEM"), "Leave this item out.")


@dataclass(kw_only=True)
class GroupOptions:
    """Beside a source, for a command that can mine groups of baskets. The loader applies it."""

    group_by: Option[str | None] = optional(
        COLUMN, "Mine each value of this column, or of an expression in brackets, apart."
    )
    by_category: Option[bool] = switch("Mine the items' categories in place of the items.")
