"""The `detect` command."""

from dataclasses import dataclass
from pathlib import Path

from robustsql.commands.base import EngineOptions, command
from robustsql.data.reading import EitherSource, load_profiles
from robustsql.defending.detection import MOST_LEADS, SIGNALS, learn, load_labels, scan_for_groups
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
    times: Option[bool] = switch("Use the ratings' times, where there are any.", default=True)


@command(DetectOptions)
def detect(sql: Executor, options: DetectOptions) -> Summary:
    """Find the accounts that seem fake, and the items that they attack.

    Example:
      robustsql detect ratings.csv --labels known_accounts.csv
    """
    ratings = load_profiles(sql, options)
    labels = load_labels(sql, options.labels, ratings.users) if options.labels else None
    scan = scan_for_groups(
        sql,
        ratings.table,
        ratings.scale,
        ratings.items.rows,
        has_times=ratings.has_times and options.times,
        most_leads=options.leads,
    )
    found = {"attackers": scan.attackers, "verdicts": scan.verdicts, "items": ratings.items}
    scores = sql.scratch(
        "defending/detection/group_scores", user_signals=scan.user_signals, **found
    )
    learned_reasons = None
    if labels:
        learned = learn(sql, ratings, labels, scan, scores)
        scores, learned_reasons = learned.scores, learned.reasons
    reasons = sql.scratch(
        "defending/detection/reasons",
        user_signals=scan.user_signals,
        when_low=[SIGNALS[name][0] for name in scan.signals],
        when_high=[SIGNALS[name][1] for name in scan.signals],
        learned_reasons=learned_reasons,
        **found,
    )
    suspects = sql.keep(
        "defending/detection/suspects", scores=scores, reasons=reasons, users=ratings.users
    )
    attacked = sql.keep(
        "defending/detection/attacked_items",
        ratings=ratings.table,
        unit=ratings.scale.unit,
        scores=scores,
        **found,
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
        return f"{finding} No item has a group of look-alike accounts behind it."
    others = attacked.rows - len(items)
    rest = f" and {others:,} more (see attacked_items)" if others else ""
    return f"{finding} Likely under attack: {', '.join(items)}{rest}."
