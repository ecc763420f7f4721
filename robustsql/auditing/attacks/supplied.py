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
    target_points: int

    def fake_ratings(self, sql: Executor, targets: Sequence[int]) -> Table:
        return sql.scratch(
            "auditing/attacks/supplied_fake_ratings",
            supplied=self.supplied,
            targets=tuple(targets),
            last_real_key=self.last_real_key,
            target_points=self.target_points,
        )


def supplied_campaign(
    sql: Executor, attacker: Attacker, options: AttackOptions, targets: tuple[int, ...]
) -> Campaign:
    """The file decides the attack size, and its mean profile stands for the filler size."""
    ratings = attacker.ratings
    lines = load_side_file(sql, options.profiles, ("user_id", "item_id", "rating"), "profile_lines")
    supplied = sql.scratch(
        "auditing/attacks/supplied_ratings", lines=lines, items=ratings.items, scale=ratings.scale
    )
    profiles, fault = sql.row("auditing/attacks/supplied_summary", supplied=supplied)
    if fault or not profiles:
        raise RobustSQLError(
            f"In {options.profiles}, {fault or 'there are no ratings'}. Correct the --profiles."
        )
    is_nuke = options.intent == "nuke"
    return SuppliedCampaign(
        attack="supplied",
        is_nuke=is_nuke,
        filler_size=Fraction(supplied.rows, profiles * ratings.items.rows),
        targets=targets,
        sizes={Fraction(profiles, attacker.training_users): profiles},
        ratings_per_profile=supplied.rows // profiles + 1,
        supplied=supplied,
        last_real_key=ratings.users.rows,
        target_points=target_points(attacker, options, is_nuke),
    )
