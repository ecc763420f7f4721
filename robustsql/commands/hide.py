"""The `hide` command."""

import os
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

from robustsql.commands.base import command
from robustsql.commands.thresholds import ThresholdOptions
from robustsql.data.reading import EitherSource, load_either
from robustsql.data.reading.options import COLUMN
from robustsql.data.writing.edited import check_edited_output, edited_draft
from robustsql.engine import Executor
from robustsql.errors import RobustSQLError
from robustsql.hiding import METHODS, PAPER_METHODS, Dataset, Outcome, Secret, Task, sanitize
from robustsql.hiding.history import NO_RELEASE, releases_of, written_files
from robustsql.hiding.loading import load_source
from robustsql.hiding.releases import Earlier
from robustsql.hiding.secrets import resolve_secrets
from robustsql.options import (
    PATH,
    Kind,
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
RELEASE = Kind("FILE", f"a file name, or {NO_RELEASE}", os.fspath, python_type=PATH.python_type)
# The exit status when a sensitive rule is still minable.
LEAK_STATUS = 3
# Hiding itemsets alone needs no confidence, but counting the lost rules does.
SIDE_EFFECT_CONFIDENCE = Fraction(1, 2)


@dataclass(kw_only=True)
class HideOptions(EitherSource, ThresholdOptions):
    hide: Option[tuple[str, ...]] = repeatable(
        text("ITEM"), "Hide every rule with this item on its right."
    )
    both_sides: Option[bool] = switch("With --hide, also hide the rules with the item on the left.")
    hide_rule: Option[tuple[str, ...]] = repeatable(text("RULE"), "Hide a rule: 'a, b => c'.")
    hide_itemset: Option[tuple[str, ...]] = repeatable(
        text("ITEMS"), "Make an itemset infrequent: 'a, b'."
    )
    method: Option[str] = option(
        one_of(*METHODS),
        "thin",
        "cover makes the fewest edits, which show what was hidden. The last three can leak.",
    )
    margin: Option[Fraction] = option(
        MARGIN, 0, "Also hide from a miner whose thresholds are lower by this share."
    )
    keep_col: Option[tuple[str, ...]] = repeatable(
        COLUMN, "Write this column too. The proof covers it if it names the items."
    )
    also_by: Option[tuple[str, ...]] = repeatable(
        COLUMN, "Write this column too, and hide from a miner who makes baskets by it."
    )
    group_by: Option[str | None] = optional(
        COLUMN, "Write this column too, and hide from a miner who takes each of its values apart."
    )
    after: Option[tuple[str, ...]] = repeatable(
        RELEASE, f"A release that the recipient has already, or {NO_RELEASE}."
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

    @property
    def releases(self) -> list[str]:
        return [each for each in self.after if each != NO_RELEASE]

    def check(self) -> None:
        super().check()
        if not self.secrets:
            raise RobustSQLError("Say what to hide, with --hide, --hide-rule or --hide-itemset.")
        if not self.support or (self.min_confidence is None and (self.hide or self.hide_rule)):
            missing = "--min-confidence" if self.support else "--min-support or --min-count"
            raise RobustSQLError(
                f"Give {missing}: rules are hidden from a miner who uses your thresholds."
            )
        if self.both_sides and not self.hide:
            raise RobustSQLError("--both-sides is about the items of --hide. Give that too.")
        if NO_RELEASE in self.after and self.releases:
            raise RobustSQLError(f"Give --after the earlier files or {NO_RELEASE}, not both.")
        if self.method in PAPER_METHODS:
            self._check_paper_method()
        if self.out and not self.has_own_storage:
            check_edited_output(self.out, self)

    def _check_paper_method(self) -> None:
        if self.hide_rule or self.hide_itemset:
            raise RobustSQLError(
                f"--method {self.method} hides only items. "
                "Use thin or cover for named rules and itemsets."
            )
        if self.both_sides or self.also_by or self.group_by or self.releases:
            raise RobustSQLError(
                "Only --method thin and cover take --both-sides, --also-by, --group-by or --after."
            )

    def recorded(self) -> dict[str, object]:
        """A later run looks for the file, perhaps from another folder."""
        out = self.out.absolute() if self.out and not self.has_own_storage else self.out
        return {**super().recorded(), "out": out and str(out)}


@command(HideOptions)
def hide(sql: Executor, options: HideOptions) -> Summary:
    """Delete lines from baskets or ratings, so that chosen rules cannot be mined.

    The result is mined again to prove it. In ratings, an item stands for its like.

    Example:
      robustsql hide baskets.csv --hide milk --min-support 1% --min-confidence 30% --out safe.csv
    """
    out = None if options.dry_run else options.out
    if sql.storage and out:
        sql.storage.check_output(out)
    data, earlier = load_source(
        sql, options, options.keep_col, options.also_by, options.group_by, options.releases
    )
    if options.method == "dcis" and data.has_ratings:
        raise RobustSQLError("--method dcis cannot invent ratings. Use --method thin or cover.")
    if options.method == "dcis" and data.columns.has_name_column:
        raise RobustSQLError("--method dcis cannot cover a column of names. Leave out --keep-col.")
    task = _task(sql, data, earlier, options)
    if out and not options.after:
        _check_first_release(sql, task, out, options.replace)
    outcome = sanitize(
        sql, data, task, options.method, earlier and _recalled(sql, earlier, options)
    )

    leaks = outcome.leaks
    if out and (options.allow_leaks or not leaks):
        _write(sql, data, outcome, options, out)
        delivery = f"Wrote {out}" + (", with those rules in it." if leaks else ".")
    elif out:
        advice = "use --method thin" if options.method in PAPER_METHODS else "release more baskets"
        delivery = f"{out} was not written: {advice}, or add --allow-leaks."
    else:
        delivery = "No file was written: " + ("a dry run." if options.dry_run else "add --out.")
    _note_scope(sql, data, outcome, options)
    private = f"the workspace {options.db}" + (f" or {sql.folder}" if sql.folder else "")
    return Summary(
        f"{_finding(sql, outcome, options)} {delivery}",
        "side_effects",
        columns=("hiding_failures", "lost_rules", "new_rules", "altered_baskets", "edits"),
        notes=(
            f"Do not share {private}: it holds the original rules and the edits. "
            "Hiding rules does not anonymise people.",
        ),
        exit_status=LEAK_STATUS if leaks else 0,
    )


def _task(sql: Executor, data: Dataset, earlier: Earlier | None, options: HideOptions) -> Task:
    assert options.support
    items = data.items
    # An item need not sell in every month.
    if earlier and sql.columns(items)["item_id"] == "VARCHAR":
        items = sql.scratch_view("hiding/releases/known_items", lines=items, earlier=earlier.lines)
    task = Task(
        resolve_secrets(
            sql, options.secrets, items, data.names, data.has_ratings, options.both_sides
        ),
        data.count,
        options.support,
        SIDE_EFFECT_CONFIDENCE if options.min_confidence is None else options.min_confidence,
        options.min_lift,
        options.max_length,
        options.margin,
        options.limits,
        options.seed,
    )
    guarded = task.guarded
    sql.note(
        f"A rule counts as minable from {guarded.min_count:,} of {data.count:,} baskets and "
        f"{percent(guarded.min_confidence)} confidence"
        + (f", with a lift of {float(guarded.min_lift):g}" if guarded.min_lift else "")
        + (f", up to {task.max_length} items" if task.max_length else "")
        + ". Lower thresholds may still show it; --margin leaves room."
    )
    return task


def _check_first_release(sql: Executor, task: Task, out: Path, may_replace: bool) -> None:
    items = frozenset(item for each in task.secrets.listed for item in each.right)
    earlier = [
        each
        for each in releases_of(items, written_files(sql))
        if not (may_replace and each.path == out.resolve())
    ]
    if earlier:
        raise RobustSQLError(
            f"The run {earlier[-1].run!r} wrote {earlier[-1].path} to hide "
            f"{min(earlier[-1].items & items)!r} too, and two releases can give away what each "
            "one hides. Give --after with each file that was handed over, "
            f"or --after {NO_RELEASE} if none was."
        )


def _recalled(sql: Executor, earlier: Earlier, options: HideOptions) -> Earlier:
    """The earlier releases, with what the workspace knows that they hid."""
    paths = {Path(each).expanduser().resolve() for each in options.releases}
    latest = {each.path: each.items for each in written_files(sql) if each.path in paths}
    return replace(earlier, hidden=tuple(sorted(frozenset().union(*latest.values()))))


def _note_scope(sql: Executor, data: Dataset, outcome: Outcome, options: HideOptions) -> None:
    """Say what the proof does not cover."""
    if left_out := data.columns.left_out:
        sql.note(
            f"Left out of the file: {', '.join(map(str, left_out))}. --keep-col adds a column."
        )
    if uncovered := data.columns.uncovered:
        sql.note(
            f"Kept, but not covered by the proof: {', '.join(map(str, uncovered))}. Such a column "
            "can give a rule or an edit away. --also-by and --group-by cover one."
        )
    if emptied := (task := outcome.verdicts[0].task).emptied:
        sql.note(
            f"The edits emptied {counted(emptied, 'basket')}, and gaps in the ids may show it. The "
            f"proof holds with them and without; lost and new rules are of all {task.baskets:,}."
        )
    if options.hide and not options.both_sides:
        sql.note("Rules from a hidden item to others may stay. --both-sides hides them too.")
    if options.method != "thin" and outcome.edits.rows:
        sql.note(
            f"--method {options.method} leaves the hidden rules just under the thresholds, where "
            "a recipient can find them and tell what was hidden. --method thin does not."
        )


def _finding(sql: Executor, outcome: Outcome, options: HideOptions) -> str:
    leaks, (_, *others) = outcome.leaks, outcome.verdicts
    scope = f" under any of {len(outcome.verdicts):,} readings" if others else ""
    if not (outcome.edits.rows or leaks):
        return f"No sensitive rule is minable at these thresholds{scope}, so nothing was changed."
    hidden, lost, new, _, baskets, edits = sql.row(
        "hiding/report/totals", side_effects=outcome.side_effects
    )
    elsewhere = sum(max(0, each.rules_found - each.rules_left) for each in others)
    finding = (
        f"Hid {counted(hidden, 'rule')}"
        + (f", and {elsewhere:,} under other readings," if elsewhere else "")
        + f" with {counted(edits, 'edit')} to {counted(baskets, 'basket')}, losing "
        f"{counted(lost, 'other rule')} and adding {new:,}. Mining the result finds "
        + (f"{counted(leaks, 'sensitive rule')}." if leaks else f"no sensitive rule{scope}.")
    )
    if leaks and options.releases:
        finding += " They rest on lines that were released before, which no edit can take back."
    return finding


def _write(
    sql: Executor, data: Dataset, outcome: Outcome, options: HideOptions, path: Path
) -> None:
    """Publish the file only if it reads back as the very baskets that were mined as the proof."""
    proven = sql.row("hiding/data/contents", lines=outcome.after.lines)
    left_out = [str(each) for each in data.columns.left_out]
    # A row with no basket or item is in no line, yet a reader of other columns would count it,
    # and it would show which basket was emptied.
    emptied = outcome.verdicts[0].task.emptied
    only_lines = bool(data.columns.keys or data.columns.has_name_column or emptied)
    with (
        edited_draft(sql, options, outcome.edits, path, left_out, only_lines) as draft,
        sql.throwaway(),
    ):
        written = Dataset.of(sql, load_either(sql, draft))
        if sql.row("hiding/data/contents", lines=written.as_mined(sql, written.lines)) != proven:
            raise RobustSQLError(
                f"{path} would not read back as the sanitized data, so it was not written. "
                + ("Did the source change?" if sql.storage else "End --out with .parquet.")
            )
