"""The `hide` command."""

from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from robustsql.commands.base import command
from robustsql.commands.thresholds import ThresholdOptions
from robustsql.data.ratings import Ratings
from robustsql.data.reading import EitherSource, load_either
from robustsql.data.writing.edited import check_edited_output, edited_draft
from robustsql.engine import Executor
from robustsql.errors import RobustSQLError
from robustsql.hiding import (
    METHODS,
    BasketData,
    Dataset,
    Outcome,
    RatingData,
    Secret,
    Task,
    Thresholds,
    sanitize,
)
from robustsql.options import (
    PATH,
    Option,
    number,
    one_of,
    option,
    optional,
    percent,
    repeatable,
    switch,
    text,
)
from robustsql.printable import counted
from robustsql.workspace.run import Summary

MARGIN = number("SHARE", "a share from 0 to below 1, such as 10%", lambda x: 0 <= x < 1)
# The exit status when a sensitive rule is still minable.
LEAK_STATUS = 3
# Hiding itemsets alone needs no confidence, but counting the lost rules does.
SIDE_EFFECT_CONFIDENCE = Fraction(1, 2)


@dataclass(kw_only=True)
class HideOptions(EitherSource, ThresholdOptions):
    hide: Option[tuple[str, ...]] = repeatable(
        text("ITEM"), "Hide every rule with this item on its right."
    )
    hide_rule: Option[tuple[str, ...]] = repeatable(text("RULE"), "Hide a rule: 'a, b => c'.")
    hide_itemset: Option[tuple[str, ...]] = repeatable(
        text("ITEMS"), "Make an itemset infrequent: 'a, b'."
    )
    method: Option[str] = option(
        one_of(*METHODS), "cover", "Only cover hides rules of every length; dcis invents purchases."
    )
    margin: Option[Fraction] = option(
        MARGIN, 0, "Also hide from a miner whose thresholds are lower by this share."
    )
    out: Option[Path | None] = optional(
        PATH, "Write the sanitized data, in the source's shape. On Spark, a new folder."
    )
    dry_run: Option[bool] = switch("Work out the edits and side effects, and write no file.")
    allow_leaks: Option[bool] = switch("Write --out even if a sensitive rule is still minable.")

    @property
    def secrets(self) -> list[Secret]:
        return [
            *(Secret("item", (item,)) for item in self.hide),
            *map(Secret.of_rule, self.hide_rule),
            *map(Secret.of_itemset, self.hide_itemset),
        ]

    def check(self) -> None:
        super().check()
        if not self.secrets:
            raise RobustSQLError("Say what to hide, with --hide, --hide-rule or --hide-itemset.")
        if not self.support or (self.min_confidence is None and (self.hide or self.hide_rule)):
            missing = "--min-confidence" if self.support else "--min-support or --min-count"
            raise RobustSQLError(
                f"Give {missing}: rules are hidden from a miner who uses your thresholds."
            )
        if self.method != "cover" and (self.hide_rule or self.hide_itemset):
            raise RobustSQLError(
                f"--method {self.method} hides only items. Use cover for named rules and itemsets."
            )
        if self.out and not self.has_own_storage:
            check_edited_output(self.out, self)


@command(HideOptions)
def hide(sql: Executor, options: HideOptions) -> Summary:
    """Delete as little as possible from baskets or ratings, so that chosen rules cannot be mined.

    The result is mined again to prove it. In ratings, an item stands for its like.

    Example:
      robustsql hide baskets.csv --hide milk --min-support 1% --min-confidence 30% --out safe.csv
    """
    if sql.storage and options.out and not options.dry_run:
        sql.storage.check_output(options.out)
    data = _load(sql, options)
    task = _task(sql, data, options)
    outcome = sanitize(sql, data, task, options.method)
    leaks = outcome.leaks
    if options.out and not options.dry_run and (options.allow_leaks or not leaks):
        _write(sql, outcome, options, options.out)
        delivery = f"Wrote {options.out}" + (", with those rules in it." if leaks else ".")
    elif options.out and not options.dry_run:
        delivery = f"{options.out} was not written: use --method cover, or add --allow-leaks."
    else:
        delivery = "No file was written: " + ("a dry run." if options.dry_run else "add --out.")
    private = f"the workspace {options.db}" + (f" or {sql.folder}" if sql.folder else "")
    return Summary(
        f"{_finding(sql, outcome)} {delivery}",
        "side_effects",
        columns=("hiding_failures", "lost_rules", "new_rules", "altered_baskets", "edits"),
        notes=(
            f"Do not share {private}: it holds the original rules and the edits. "
            "Hiding rules does not anonymise people.",
        ),
        exit_status=LEAK_STATUS if leaks else 0,
    )


def _load(sql: Executor, options: HideOptions) -> Dataset:
    loaded = load_either(sql, options)
    if not isinstance(loaded, Ratings):
        return BasketData(loaded)
    if options.method == "dcis":
        raise RobustSQLError("--method dcis cannot invent ratings. Use --method cover.")
    return RatingData.of(sql, loaded)


def _task(sql: Executor, data: Dataset, options: HideOptions) -> Task:
    assert options.support
    baskets = data.baskets.count
    stated = Thresholds(
        baskets,
        options.support.min_count(baskets),
        SIDE_EFFECT_CONFIDENCE if options.min_confidence is None else options.min_confidence,
        options.min_lift,
        options.max_length,
    )
    task = Task(
        data.resolve(sql, options.secrets), stated, options.margin, options.limits, options.seed
    )
    guarded = task.guarded
    sql.note(
        f"A rule counts as minable from {guarded.min_count:,} of {baskets:,} baskets and "
        f"{percent(guarded.min_confidence)} confidence"
        + (f", with a lift of {float(guarded.min_lift):g}" if guarded.min_lift else "")
        + (f", up to {guarded.max_length} items" if guarded.max_length else "")
        + ". Lower thresholds may still show it; --margin leaves room."
    )
    return task


def _finding(sql: Executor, outcome: Outcome) -> str:
    if not (outcome.edits.rows or outcome.leaks):
        return "No sensitive rule is minable at these thresholds, so nothing was changed."
    hidden, lost, new, others, baskets, edits = sql.row(
        "hiding/report/totals", side_effects=outcome.side_effects
    )
    leaks = outcome.leaks
    return (
        f"Hid {counted(hidden, 'rule')} with {counted(edits, 'edit')} to "
        f"{counted(baskets, 'basket')}, losing {lost:,} of {counted(others, 'other rule')} "
        f"and adding {new:,}. Mining the result finds "
        + (f"{counted(leaks, 'sensitive rule')}." if leaks else "no sensitive rule.")
    )


def _write(sql: Executor, outcome: Outcome, options: HideOptions, path: Path) -> None:
    """Publish the file only if it reads back as the very baskets that were mined as the proof."""
    proven = sql.row("hiding/data/contents", lines=outcome.after.baskets.lines)
    with edited_draft(sql, options, outcome.edits, path) as draft, sql.throwaway():
        written = sql.row("hiding/data/contents", lines=_load(sql, draft).baskets.lines)
        if written != proven:
            raise RobustSQLError(
                f"{path} would not read back as the sanitized data, so it was not written. "
                + ("Did the source change?" if sql.storage else "End --out with .parquet.")
            )
