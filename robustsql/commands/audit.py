"""The `audit` command."""

from dataclasses import dataclass
from fractions import Fraction

from robustsql.auditing import ExperimentOptions, plan_grid, publish, run_grid
from robustsql.auditing.assessment import assess
from robustsql.auditing.attacks import ATTACKS, PUSH_ATTACKS, TAILORED
from robustsql.auditing.options import DEFAULT_MODELS, default_models
from robustsql.auditing.planning import MOST_TARGETS
from robustsql.auditing.verdict import Verdict
from robustsql.commands.base import EngineOptions, command
from robustsql.data.reading import EitherSource, IgnoreOptions, load_profiles
from robustsql.defending.defences import Comparison, DefenceOptions
from robustsql.engine import Executor, Table
from robustsql.options import SHARE, Option, optional, repeatable
from robustsql.recommending import MODEL, check_models, is_own
from robustsql.workspace.catalog import unfinished_twin
from robustsql.workspace.run import NOTEBOOK_ROWS, Summary


@dataclass(kw_only=True)
class AuditOptions(EitherSource, IgnoreOptions, ExperimentOptions, DefenceOptions, EngineOptions):
    model: Option[tuple[str, ...]] = repeatable(
        MODEL, f"A recommender to attack (default: {DEFAULT_MODELS})."
    )
    fail_above: Option[Fraction | None] = optional(
        SHARE,
        "Exit with 1 if a push reaches a higher hit ratio, a nuke takes more away, or a model's "
        "lists are of no use.",
    )

    @property
    def default_attacks(self) -> tuple[str, ...]:
        if self.paper:
            return super().default_attacks
        return (*(ATTACKS if self.intent == "nuke" else PUSH_ATTACKS), TAILORED)

    def check(self) -> None:
        super().check()
        self.check_attacks()


@command(AuditOptions)
def audit(sql: Executor, options: AuditOptions) -> Summary:
    """Measure how far fake profiles could bend recommenders, on a private copy of the data.

    By default every attack that pushes an item is run, and one that is tailored to each model.

    Example:
      robustsql audit ratings.csv --model knn --model mine.py:ease --attack-size 5%
    """
    ratings = load_profiles(sql, options)
    models = options.model or default_models(ratings.scale)
    check_models(models, ratings.scale)
    grid = plan_grid(
        sql,
        ratings,
        options,
        {name: options.defended(name) for name in models},
        options.seed,
        default_targets=MOST_TARGETS if options.paper else None,
    )
    targets = {target for campaign in grid.campaigns for target in campaign.targets}
    sql.note(
        f"Targets: {len(targets):,}. Test users: {grid.holdout.test_users.rows:,}. "
        f"Training users: {grid.holdout.attacker.training_users:,}."
    )
    measured = run_grid(sql, grid, _earlier_outcomes(sql, options))
    tables = publish(sql, grid, measured, options.top)
    tables |= assess(sql, grid, tables["results"])
    if grid.tailored_designs:
        tables["tailored_designs"] = grid.tailored_designs
    if options.defence:
        comparison = Comparison(sql, ratings, models, options, options.seed)
        comparison.after_auditing(grid, tables["results"], options)

    verdict = Verdict(sql, tables, options.top, options.defence)
    failures = "" if options.fail_above is None else verdict.failures(options.fail_above)
    sizes = ("attack_size", "filler_size") if len(options.filler_size) > 1 else ("attack_size",)
    order: tuple[str, ...] = ("model", "attack", "filler_size", "attack_size")
    if tables["results"].rows > NOTEBOOK_ROWS:
        # A preview shows only the first rows.
        order = (verdict.worst_first, *order)
    return Summary(
        f"{failures} {verdict.finding()}".lstrip(),
        "results",
        columns=("model", "attack", *sizes, "clean_hit_ratio", "hit_ratio", "ci_low", "ci_high"),
        order=order,
        exit_status=1 if failures else 0,
    )


def _earlier_outcomes(sql: Executor, options: AuditOptions) -> Table | None:
    """What an interrupted run of this same audit had measured."""
    twin = unfinished_twin(sql)
    # The fingerprint does not cover a file of profiles or the user's code, which may have changed.
    may_differ = options.profiles or any(map(is_own, options.model))
    if twin is None or may_differ or not sql.abilities.is_in_process:
        return None
    if "outcomes" not in (name for name, *_ in sql.rows("workspace/relations", run=twin)):
        return None
    outcomes = Table((twin,), "outcomes")
    if trials := sql.value("workspace/row_count", rows=outcomes):
        sql.note(f"Resumed: kept the {trials:,} trials that the run {twin!r} had finished.")
    return outcomes
