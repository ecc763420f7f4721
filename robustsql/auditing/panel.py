"""The test users on whom attacks on some targets are measured."""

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

    # (target_key, user_key, probe_key, is_general, is_in_segment)
    pairs: Table
    # The probes as profiles of scenario 0, where `user_key` is the probe's key.
    probes: Table


def make_panel(
    sql: Executor, holdout: Holdout, campaigns: Sequence[Campaign], targets: Sequence[int]
) -> Panel:
    """One panel serves all the campaigns: those that aim at a segment aim at the same one."""
    ratings = holdout.attacker.ratings
    segment = next((each.segment for each in campaigns if each.segment), None)
    audience = sql.scratch(
        "auditing/audience",
        targets=tuple(targets),
        test_users=holdout.test_users,
        test_ratings=holdout.test_ratings,
        has_general=any(each.segment is None for each in campaigns),
        segment=segment,
        scale=ratings.scale,
        least=1 if holdout.attacker.segment_items else LEAST_PROPOSED_AUDIENCE,
    )
    pairs = sql.scratch(
        "auditing/pairs",
        audience=audience,
        test_ratings=holdout.test_ratings,
        last_key=ratings.users.rows + max(each.most_profiles for each in campaigns),
    )
    return Panel(
        pairs, sql.scratch("auditing/probes", pairs=pairs, test_ratings=holdout.test_ratings)
    )
