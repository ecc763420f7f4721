"""The `detect` command."""

from dataclasses import dataclass
from pathlib import Path

from robustsql.commands.base import EngineOptions, command
from robustsql.data.reading import EitherSource, load_profiles
from robustsql.defending.detection import (
    MOST_LEADS,
    SIGNALS,
    describe_profiles,
    find_groups,
    find_targets,
    learn,
    load_labels,
    score_users,
)
from robustsql.engine import Executor, Table
from robustsql.options import PATH, Option, option, optional, percent, switch, whole_number
from robustsql.workspace.run import Summary

MOST_ITEMS_NAMED = 3


@dataclass(kw_only=True)
class DetectOptions(EitherSource, EngineOptions):
    labels: Option[Path | None] = optional(
        PATH, "Known users to learn from: rows of user and 1 (fake) or 0 (genuine)."
    )
    leads: Option[int] = option(
        whole_number(1, 1000), MOST_LEADS, "Examine this many of the most suspicious items."
    )
    times: Option[bool] = switch("Use the times, where there are any.", default=True)


@command(DetectOptions)
def detect(sql: Executor, options: DetectOptions) -> Summary:
    """Find the accounts that seem fake, and the items that they attack.

    Example:
      robustsql detect ratings.csv --labels known_accounts.csv
    """
    ratings = load_profiles(sql, options)
    labels = load_labels(sql, options.labels, ratings.users) if options.labels else None
    profiles = describe_profiles(
        sql, ratings.table, ratings.scale, ratings.items.rows, ratings.has_times and options.times
    )
    groups = find_groups(sql, profiles, options.leads)
    scores = score_users(sql, profiles, groups)
    learned_reasons = None
    if labels:
        learned = learn(sql, ratings, labels, profiles, groups.members, scores)
        scores, learned_reasons = learned.scores, learned.reasons
    reasons = sql.scratch(
        "defending/detection/reasons",
        members=groups.members,
        verdicts=groups.verdicts,
        scores=scores,
        users=ratings.users,
        items=ratings.items,
        user_signals=profiles.user_signals,
        when_low=[SIGNALS[name][0] for name in profiles.signals],
        when_high=[SIGNALS[name][1] for name in profiles.signals],
        learned_reasons=learned_reasons,
    )
    suspects = sql.keep(
        "defending/detection/suspects", scores=scores, reasons=reasons, users=ratings.users
    )
    attacked = sql.keep(
        "defending/detection/attacked_items",
        ratings=ratings.table,
        unit=ratings.scale.unit,
        is_purchases=ratings.scale.is_purchases,
        scores=scores,
        targets=find_targets(sql, profiles, groups),
        items=ratings.items,
    )
    if 2 * attacked.rows > options.leads:
        sql.note("Most of the items examined are under attack. Raise --leads to look for more.")
    return Summary(_finding(sql, suspects, attacked), "suspects", order=("-score",))


def _finding(sql: Executor, suspects: Table, attacked: Table) -> str:
    flagged, items = sql.row(
        "defending/detection/headline",
        suspects=suspects,
        attacked_items=attacked,
        most_items=MOST_ITEMS_NAMED,
    )
    finding = (
        f"Flagged {flagged:,} of {suspects.rows:,} users ({percent(flagged / suspects.rows)})."
    )
    if not attacked.rows:
        return f"{finding} No item stands out as {'their' if flagged else 'a'} target."
    others = attacked.rows - len(items)
    rest = f" and {others:,} more (see attacked_items)" if others else ""
    noun = "item" if len(items) == 1 else "items"
    return f"{finding} Likely under attack: {noun} {', '.join(items)}{rest}."
