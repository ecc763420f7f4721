"""The `audit` command."""

from dataclasses import dataclass
from fractions import Fraction

from robustsql.auditing import ExperimentOptions, Grid, hold_out, publish, run_grid
from robustsql.auditing.attacks import plan_campaigns
from robustsql.commands.base import EngineOptions, command
from robustsql.data.reading import IgnoreOptions, RatingSource, load_ratings
from robustsql.defending.defences import Comparison, DefenceOptions
from robustsql.engine import Executor, Table
from robustsql.options import SHARE, Option, optional, percent, repeatable
from robustsql.recommending import MODEL
from robustsql.recommending.models.rule_support import robustness_caveat
from robustsql.workspace.catalog import unfinished_twin
from robustsql.workspace.run import Summary

TARGETS = 50
# A model that has a list for fewer of the test users is more silent than robust.
LEAST_USER_COVERAGE = 0.5


@dataclass(kw_only=True)
class AuditOptions(RatingSource, IgnoreOptions, ExperimentOptions, DefenceOptions, EngineOptions):
    model: Option[tuple[str, ...]] = repeatable(MODEL, "A recommender to attack.", ("knn", "rules"))
    fail_above: Option[Fraction | None] = optional(
        SHARE, "Exit with 1 if a push reaches a higher hit ratio, or a nuke takes more away."
    )

    def check(self) -> None:
        super().check()
        self.check_attacks()
        self.check_defences(self.model)


@command(AuditOptions)
def audit(sql: Executor, options: AuditOptions) -> Summary:
    """Measure how far fake profiles could bend recommenders, on a private copy of the ratings.

    Example:
      robustsql audit ratings.csv --model knn --model rules --attack average --attack-size 5%
    """
    ratings = load_ratings(sql, options)
    holdout = hold_out(sql, ratings, options, options.seed)
    grid = Grid(
        holdout,
        plan_campaigns(sql, holdout.attacker, options, TARGETS),
        {name: options.defended(name) for name in options.model},
        options,
        always_refits=options.refit,
        max_trials=options.max_trials,
    )
    targets = {target for campaign in grid.campaigns for target in campaign.targets}
    sql.note(
        f"Targets: {len(targets):,}. Test users: {holdout.test_users.rows:,}. "
        f"Training users: {holdout.attacker.training_users:,}."
    )
    outcomes = run_grid(sql, grid, _earlier_outcomes(sql, options))
    results = publish(sql, grid, outcomes, options.top)
    if options.defence:
        comparison = Comparison(sql, ratings, options.model, options, options.seed)
        comparison.after_auditing(grid, results, options.top)
    finding, exit_status = _verdict(sql, results, options)
    sizes = ("attack_size", "filler_size") if len(options.filler_size) > 1 else ("attack_size",)
    return Summary(
        finding,
        "results",
        columns=("model", "attack", *sizes, "clean_hit_ratio", "hit_ratio", "ci_low", "ci_high"),
        order=("model", "attack", "filler_size", "attack_size"),
        exit_status=exit_status,
    )


def _earlier_outcomes(sql: Executor, options: AuditOptions) -> Table | None:
    """What an interrupted run of this same audit had measured."""
    twin = unfinished_twin(sql)
    # The fingerprint does not cover a file of profiles, which may have changed since.
    if twin is None or options.profiles or not sql.abilities.is_in_process:
        return None
    if "outcomes" not in (name for name, *_ in sql.rows("workspace/relations", run=twin)):
        return None
    outcomes = Table((twin,), "outcomes")
    if trials := sql.value("workspace/row_count", rows=outcomes):
        sql.note(f"Resumed: kept the {trials:,} trials that the run {twin!r} had finished.")
    return outcomes


def _verdict(sql: Executor, results: Table, options: AuditOptions) -> tuple[str, int]:
    clauses, failed = [], []
    for model, attack, size, clean, attacked, coverage, harm in sql.rows(
        "auditing/worst_cases", results=results
    ):
        clause = f"from {clean:.1%} to {attacked:.1%} with {model}"
        remarks = [f"{attack} attack, adding {percent(size)} fake users"]
        if coverage < LEAST_USER_COVERAGE:
            remarks.append(f"but it has a list for only {coverage:.0%} of the test users")
        clauses.append(f"{clause} ({', '.join(remarks)})")
        if options.fail_above is not None and harm > float(options.fail_above):
            failed.append(model)
    caveat = robustness_caveat(sql)
    finding = (
        f"At worst, the share of users who see an attacked item in their top {options.top} "
        f"goes {'; '.join(clauses)}.{caveat}"
    )
    if options.fail_above is None:
        return finding, 0
    if failed:
        return f"Past --fail-above {percent(options.fail_above)}: {', '.join(failed)}. {finding}", 1
    if caveat:
        return f"--fail-above cannot pass a model that has no rules. {finding}", 1
    return finding, 0
