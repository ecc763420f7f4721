"""Runs every test for groups of fake accounts, and names the items that the groups attack."""

from dataclasses import dataclass

from robustsql.defending.detection.blocs import find_blocs
from robustsql.defending.detection.bursts import find_bursts
from robustsql.defending.detection.copies import find_copies
from robustsql.defending.detection.crowds import find_crowds
from robustsql.defending.detection.profiles import LEAST_ODDS_RATIO, Profiles
from robustsql.defending.detection.scan import MOST_LEADS, scan_for_groups
from robustsql.defending.detection.tastes import measure_tastes, weigh_tastes
from robustsql.engine import Executor, Table


@dataclass(frozen=True)
class Groups:
    """The tables are described in their templates."""

    members: Table
    verdicts: Table
    tastes: Table


def find_groups(sql: Executor, profiles: Profiles, most_leads: int = MOST_LEADS) -> Groups:
    tastes = measure_tastes(sql, profiles)
    taste_odds = weigh_tastes(sql, profiles, tastes)
    scan = scan_for_groups(sql, profiles, taste_odds, most_leads)
    crowd_members = find_crowds(sql, profiles, taste_odds, scan.attackers)
    members = sql.keep(
        "defending/detection/group_members",
        attackers=scan.attackers,
        verdicts=scan.verdicts,
        crowd_members=crowd_members,
        copies=find_copies(sql, profiles),
        bloc_members=find_blocs(sql, profiles, most_leads, scan.attackers, crowd_members),
        burst_members=find_bursts(sql, profiles) if profiles.has_times else None,
    )
    return Groups(members, scan.verdicts, tastes)


def find_targets(sql: Executor, profiles: Profiles, groups: Groups) -> Table:
    return sql.scratch(
        "defending/detection/targets",
        members=groups.members,
        verdicts=groups.verdicts,
        profiles=profiles.table,
        ratings=profiles.ratings,
        backing=profiles.backing,
        item_count=profiles.item_count,
        least_evidence=profiles.least_evidence,
        least_odds_ratio=LEAST_ODDS_RATIO,
    )
