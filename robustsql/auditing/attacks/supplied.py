"""The user's own fake profiles."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from robustsql.auditing.attacks.attacker import Attacker
from robustsql.auditing.attacks.campaigns import Campaign
from robustsql.auditing.attacks.drawing import target_points
from robustsql.auditing.attacks.options import AttackOptions
from robustsql.data.reading import load_side_file
from robustsql.engine import Executor, Table
from robustsql.errors import RobustSQLError


@dataclass(frozen=True, kw_only=True)
class SuppliedCampaign(Campaign):
    supplied: Table
    last_real_key: int
    target_points: int | None

    def fake_ratings(self, sql: Executor, targets: Sequence[int]) -> Table:
        return sql.scratch(
            "auditing/attacks/supplied_fake_ratings",
            supplied=self.supplied,
            targets=tuple(targets),
            last_real_key=self.last_real_key,
            target_points=self.target_points,
        )


def supplied_campaigns(
    sql: Executor, attacker: Attacker, options: AttackOptions, named_targets: tuple[int, ...]
) -> list[Campaign]:
    """One for each number of profiles that the file gives a target, which is its attack size.

    The file's mean profile stands for the filler size.
    """
    ratings = attacker.ratings
    columns = ("user_id", "item_id") if attacker.is_purchases else ("user_id", "item_id", "rating")
    lines = load_side_file(sql, options.profiles, columns, "profile_lines", optional=("target_id",))
    has_targets = "target_id" in sql.columns(lines)
    if not (has_targets or named_targets):
        raise RobustSQLError(
            "Name the item that the --profiles attack, with --target, or in a column target_id."
        )
    supplied = sql.scratch(
        "auditing/attacks/supplied_ratings",
        lines=lines,
        has_targets=has_targets,
        named_targets=named_targets,
        items=ratings.items,
        scale=ratings.scale,
    )
    fault = sql.value("auditing/attacks/supplied_fault", supplied=supplied)
    if fault or not supplied.rows:
        empty = "there are no ratings" + (" for that --target" if lines.rows else "")
        raise RobustSQLError(f"In {options.profiles}, {fault or empty}. Correct the --profiles.")
    sizes = sql.rows("auditing/attacks/supplied_sizes", supplied=supplied)
    length = Fraction(supplied.rows, sum(count * len(targets) for count, targets in sizes))
    is_nuke = options.intent == "nuke"
    return [
        SuppliedCampaign(
            attack="supplied",
            is_nuke=is_nuke,
            filler_size=length / ratings.items.rows,
            targets=tuple(targets),
            sizes={Fraction(count, attacker.training_users): count},
            ratings_per_profile=int(length) + 1,
            supplied=supplied,
            last_real_key=ratings.users.rows,
            target_points=target_points(attacker, options, is_nuke),
        )
        for count, targets in sizes
    ]
