"""The `generate` command."""

from dataclasses import dataclass, field, fields
from fractions import Fraction
from pathlib import Path

from robustsql.commands.base import RunOptions, command
from robustsql.data.generate import BasketShape, RatingShape, generate_baskets, generate_ratings
from robustsql.data.generate.baskets import MOST_PATTERNS
from robustsql.data.writing.output import check_output, write_table
from robustsql.engine import Executor
from robustsql.errors import RobustSQLError, unknown
from robustsql.options import COUNT, PATH, Option, flag_of, number, optional, whole_number
from robustsql.workspace.run import Summary

SHAPES: dict[str, type[BasketShape | RatingShape]] = {
    "baskets": BasketShape,
    "ratings": RatingShape,
}
# These bound the tables that are built whole. The baskets and ratings go in batches.
MOST_ITEMS = 10_000_000
MOST_TASTES = 100_000_000

LENGTH = number("X", "a number from 1 to 10,000", lambda x: 1 <= x <= 10_000)
PATTERN_LENGTH = number("X", "a number from 1 to 100", lambda x: 1 <= x <= 100)
SKEW = number("X", "a number from 0 to 2", lambda x: 0 <= x <= 2)


def _defaults(name: str) -> str:
    """The help's remark on a default, which may depend on the kind of data."""
    values = {kind: getattr(shape, name) for kind, shape in SHAPES.items() if hasattr(shape, name)}
    if len(set(values.values())) == 1:
        return f"Default: {float(values.popitem()[1]):g}."
    return f"Default: {', '.join(f'{float(each):g} for {kind}' for kind, each in values.items())}."


@dataclass(kw_only=True)
class GenerateOptions(RunOptions):
    kind: str = field(kw_only=False)
    baskets: Option[int | None] = optional(COUNT, f"How many baskets. {_defaults('baskets')}")
    users: Option[int | None] = optional(COUNT, f"How many users. {_defaults('users')}")
    items: Option[int | None] = optional(
        whole_number(1, MOST_ITEMS), f"How many items to draw from. {_defaults('items')}"
    )
    mean_length: Option[Fraction | None] = optional(
        LENGTH, f"The mean items a basket, or ratings a user. {_defaults('mean_length')}"
    )
    length_skew: Option[Fraction | None] = optional(
        SKEW, f"How heavy the tail of lengths is. {_defaults('length_skew')}"
    )
    item_skew: Option[Fraction | None] = optional(
        SKEW, f"The exponent of item popularity; 0 is even. {_defaults('item_skew')}"
    )
    patterns: Option[int | None] = optional(
        whole_number(1, MOST_PATTERNS), "How many patterns fill the baskets. Default: one an item."
    )
    pattern_length: Option[Fraction | None] = optional(
        PATTERN_LENGTH, f"The mean items a pattern. {_defaults('pattern_length')}"
    )
    groups: Option[int | None] = optional(COUNT, f"How many taste groups. {_defaults('groups')}")
    out: Option[Path | None] = optional(PATH, "Also write the data to this file.")

    def check(self) -> None:
        super().check()
        if self.kind not in SHAPES:
            raise unknown("kind of data", self.kind, SHAPES)
        shape = self.shape
        if shape.mean_length > shape.items:
            raise RobustSQLError(
                f"A mean length of {float(shape.mean_length):g} needs more than {shape.items:,} "
                "items. Raise --items, or lower --mean-length."
            )
        if isinstance(shape, RatingShape) and shape.groups * shape.items > MOST_TASTES:
            raise RobustSQLError(
                f"--groups times --items may be at most {MOST_TASTES:,}. Lower one of them."
            )
        if self.out:
            check_output(self.out, self)

    @property
    def shape(self) -> BasketShape | RatingShape:
        """The defaults of this kind of data, changed by the options that were given."""
        names = [each.name for shape in SHAPES.values() for each in fields(shape)]
        given = {name: getattr(self, name) for name in names if getattr(self, name) is not None}
        shape = SHAPES[self.kind]
        for name in given:
            if not hasattr(shape, name):
                raise RobustSQLError(
                    f"{flag_of(name)} does not apply to {self.kind}. Leave it out."
                )
        defaults = shape()
        # Few items should not need a shorter length spelled out too.
        fitting_length = max(1, Fraction(given.get("items", defaults.items), 4))
        return shape(**{"mean_length": min(defaults.mean_length, fitting_length), **given})

    def recorded(self) -> dict[str, object]:
        return {"kind": self.kind, **super().recorded()}


@command(GenerateOptions)
def generate(sql: Executor, options: GenerateOptions) -> Summary:
    """Make synthetic data of any size. KIND is `baskets` or `ratings`.

    Baskets are noisy copies of patterns of items. Ratings come from users in taste groups.
    The same options and seed give the same rows.

    Example:
      robustsql generate baskets --baskets 100000 --mean-length 8 --out baskets.parquet
    """
    shape = options.shape
    if isinstance(shape, BasketShape):
        table = generate_baskets(sql, shape, options.seed)
        made = f"{shape.baskets:,} baskets with {table.rows:,} lines"
        mean = f"{table.rows / shape.baskets:,.1f} items a basket"
    else:
        table = generate_ratings(sql, shape, options.seed)
        made = f"{table.rows:,} ratings from {shape.users:,} users"
        mean = f"{table.rows / shape.users:,.1f} a user"
    if options.out:
        write_table(sql, table, options.out)
        sql.note(f"Wrote {options.out}.")
    return Summary(f"Made {made}: {mean}.", table.name)
