"""The roles that columns have been given so far, and the columns whose names fit the others."""

from dataclasses import dataclass, field

from robustsql.data.reading.columns import Column, given_column
from robustsql.data.reading.evidence import Evidence
from robustsql.data.reading.options import (
    NO_COLUMN,
    BasketSource,
    EitherSource,
    RatingSource,
    SourceOptions,
)
from robustsql.data.reading.roles import (
    candidates,
    could_be_id,
)
from robustsql.errors import RobustSQLError


@dataclass
class Assignment:
    """It starts with the roles that the user gave."""

    values: Evidence
    options: SourceOptions
    as_profiles: bool
    owner: tuple[Column, ...] = ()
    found: dict[str, Column] = field(default_factory=dict)

    # Columns whose names fit a role, but which hold nothing.
    empty: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        options, self.rows = self.options, self.values.rows
        self.given = vars(options)
        self.must_rate = not isinstance(options, BasketSource) or (
            isinstance(options, EitherSource) and options.asks_for_ratings
        )
        self.may_rate = self.must_rate or (
            isinstance(options, RatingSource)
            and not (self.given["basket_col"] or options.rating_col or options.layout == "baskets")
        )
        self.prefers_ratings = (
            self.must_rate or self.as_profiles or bool(self.given.get("user_col"))
        )
        self.owner = tuple(given_column(self.rows.columns, each) for each in options.owner_columns)
        for role in ("item", "rating", "time"):
            if (name := self.given.get(f"{role}_col")) and name != NO_COLUMN:
                self.found[role] = given_column(self.rows.columns, name)

    @property
    def free(self) -> list[Column]:
        taken = {each.label for each in (*self.owner, *self.found.values())}
        return [each for each in self.rows.columns if each.label not in taken]

    @property
    def seeks_owner(self) -> bool:
        return not (self.owner or self.given.get("basket_col"))

    def names_for(self, role: str) -> list[str]:
        """The free columns whose names fit a role best. An empty column has no role."""
        # Which column is the basket may depend on one that has its role already.
        columns = self.rows.columns if role == "basket" else self.free
        by_name = {each.label: each for each in columns}
        while (found := candidates(role, by_name)) and len(self.rows.columns) > 2:
            if not (empty := [name for name in found if self.values.is_empty(by_name[name])]):
                break
            self.empty.update(empty)
            by_name = {name: each for name, each in by_name.items() if name not in empty}
        return [each.label for each in self.free if each.label in found]

    def named(self, role: str) -> Column | None:
        names = self.names_for(role)
        if len(names) > 1:
            choices = " or ".join(names)
            raise RobustSQLError(f"The {role} could be {choices}. Choose with --{role}-col.")
        return next((each for each in self.free if each.label in names), None)

    def spare(self) -> Column | None:
        """The only column that is left, unless its name says that it holds no ids."""
        free = [each for each in self.free if not candidates("time", [each.label])] or self.free
        return free[0] if len(free) == 1 and could_be_id(free[0].label) else None


def may_hold_ratings(column: Column) -> RobustSQLError:
    return RobustSQLError(
        f"The column {column.label!r} may hold ratings. If it does, give it as --rating-col. "
        "To read every row as a purchase, give --rating-col none."
    )
