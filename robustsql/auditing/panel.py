"""The test users on whom some targets of a campaign are measured."""

from collections.abc import Sequence
from dataclasses import dataclass

from robustsql.auditing.attacks import Campaign
from robustsql.auditing.holdout import Holdout
from robustsql.engine import Executor, Table

# The test users were not drawn for a proposed segment, so few of them like all of its items.
LEAST_PROPOSED_AUDIENCE = 10


@dataclass(frozen=True)
class Panel:
    """A probe is a test user's profile without the target. Most targets share the same one."""

    # (target_key, user_key, probe_key)
    pairs: Table
    # The probes as profiles of scenario 0, where `user_key` is the probe's key.
    probes: Table


def seat_panel(
    sql: Executor, holdout: Holdout, campaign: Campaign, targets: Sequence[int]
) -> Panel:
    ratings = holdout.attacker.ratings
    audience = sql.scratch(
        "auditing/segment_audience" if campaign.aims_at_segment else "auditing/general_audience",
        targets=tuple(targets),
        test_users=holdout.test_users,
        test_ratings=holdout.test_ratings,
        selected=campaign.selected,
        scale=ratings.scale,
        least=1 if holdout.attacker.segment_items else LEAST_PROPOSED_AUDIENCE,
    )
    pairs = sql.scratch(
        "auditing/pairs",
        audience=audience,
        test_ratings=holdout.test_ratings,
        last_key=ratings.users.rows + campaign.most_profiles,
    )
    return Panel(
        pairs, sql.scratch("auditing/probes", pairs=pairs, test_ratings=holdout.test_ratings)
    )
