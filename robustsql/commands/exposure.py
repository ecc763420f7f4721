"""The `exposure` command."""

from dataclasses import dataclass, replace
from fractions import Fraction

from robustsql.auditing import ExperimentOptions, plan_grid
from robustsql.auditing.attacks import PUSH_ATTACKS, TAILORED
from robustsql.auditing.exposure import SIZES_TRIED, find_smallest_attacks, prove_bounds
from robustsql.auditing.options import DEFAULT_MODELS, default_models
from robustsql.commands.base import EngineOptions, command
from robustsql.data.ratings import Ratings
from robustsql.data.reading import EitherSource, load_profiles
from robustsql.engine import Executor, Table
from robustsql.errors import RobustSQLError, StepError
from robustsql.options import (
    COUNT,
    POSITIVE_SHARE,
    Option,
    one_of,
    option,
    optional,
    percent,
    repeatable,
    switch,
)
from robustsql.printable import counted
from robustsql.recommending import MODEL, ModelChoice, check_models, recommender_of
from robustsql.workspace.run import Summary

TARGETS = 3
# Enough for the likeliest designs. Each is tried at the largest size, which is costly here.
SEARCH_BUDGET = 15
# The search fits dozens of models. On more ratings than this it waits to be asked for.
MOST_RATINGS_UNASKED = 250_000
PUSH_ATTACK = one_of(*PUSH_ATTACKS, TAILORED)
NO_RULES = (
    " The rule model has no rules at these settings, so its figures are no sign of robustness: "
    "the notes say what to change."
)


@dataclass(kw_only=True)
class ExposureOptions(EitherSource, ExperimentOptions, ModelChoice, EngineOptions):
    search: Option[bool] = switch("Also search for the smallest attacks that work.", default=True)
    model: Option[tuple[str, ...]] = repeatable(
        MODEL, f"A recommender to search against (default: {DEFAULT_MODELS})."
    )
    hit_ratio: Option[Fraction] = option(
        POSITIVE_SHARE, "50%", "The share of lists that an attack must get its target into."
    )
    attack: Option[tuple[str, ...]] = repeatable(
        PUSH_ATTACK, "An attack to try (default: segment and tailored; paper: segment)."
    )
    search_budget: Option[int] = option(
        COUNT, SEARCH_BUDGET, "Tailored: how many attacks on a target to try per model."
    )
    attack_size: Option[tuple[Fraction, ...]] = repeatable(
        POSITIVE_SHARE, "The largest attack to try, as a share of the real users.", ("25%",)
    )
    targets: Option[int | None] = optional(
        COUNT, f"Or search for this many of the most exposed items (default: {TARGETS})."
    )

    @property
    def asks_for_search(self) -> bool:
        return bool(self.model or self.target or self.targets)

    @property
    def default_attacks(self) -> tuple[str, ...]:
        return ("segment",) if self.paper else ("segment", TAILORED)

    def check(self) -> None:
        super().check()
        if self.intent == "nuke" or self.profiles:
            raise RobustSQLError(
                "exposure sizes attacks that push an item. For a nuke or --profiles, use audit."
            )
        self.check_attacks()


@command(ExposureOptions)
def exposure(sql: Executor, options: ExposureOptions) -> Summary:
    """Say how many fake profiles it takes to get each item recommended.

    For the rule recommender this is a proven bound, on every item. For any model, the smallest
    attack that works is also measured, on a few items.

    Example:
      robustsql exposure ratings.csv --model knn --target 42 --hit-ratio 25%
    """
    ratings = load_profiles(sql, options)
    check_models(options.model, ratings.scale)
    bounds, has_rules = prove_bounds(sql, ratings, options)
    finding = _proven(sql, bounds)
    if options.search and options.asks_for_search:
        finding += _measured(sql, ratings, bounds, options)
    elif options.search and ratings.table.rows > MOST_RATINGS_UNASKED:
        sql.note("To measure the smallest attacks on data this large, give --model or --target.")
    elif options.search:
        try:
            finding += _measured(sql, ratings, bounds, options)
        except StepError:
            raise
        except RobustSQLError as obstacle:
            # The bounds hold on data too thin for an audit.
            sql.note(f"No attack was measured. {obstacle}")
    return Summary(
        finding if has_rules else finding + NO_RULES,
        "exposure",
        columns=("rank", "item_id", "safe_below", "is_tight", "likes", "dislikes"),
        order=("rank", "-likes"),
    )


def _proven(sql: Executor, bounds: Table) -> str:
    recommendable, lowest, middle = sql.row("auditing/exposure/headline", exposure=bounds)
    finding = f"Rules can already recommend {recommendable:,} of {bounds.rows:,} items."
    if lowest is None:
        return finding
    return (
        f"{finding} Any other takes at least "
        f"{counted(lowest, 'fake profile')}, and the median one {middle:,}."
    )


def _measured(sql: Executor, ratings: Ratings, bounds: Table, options: ExposureOptions) -> str:
    if not options.target:
        most_exposed = sql.rows(
            "auditing/exposure/most_exposed",
            exposure=bounds,
            items=ratings.items,
            count=options.targets or TARGETS,
        )
        options = replace(options, target=tuple(item for (item,) in most_exposed), targets=None)
    fits = {name: recommender_of(name) for name in options.model or default_models(ratings.scale)}
    grid = plan_grid(sql, ratings, options, fits, options.seed, runs_per_cell=SIZES_TRIED)
    smallest = find_smallest_attacks(sql, grid, options.hit_ratio, options.top)
    most = max(campaign.most_profiles for campaign in grid.campaigns)
    sizes = (
        f"{f'over {most:,}' if profiles is None else format(profiles, ',')} against {model}"
        for model, profiles in sql.rows(
            "auditing/exposure/cheapest_attacks", smallest_attacks=smallest
        )
    )
    return (
        f" The fewest fake profiles that got an item into {percent(options.hit_ratio)} of "
        f"top-{options.top} lists (see smallest_attacks): {', '.join(sizes)}. "
        f"Tried: {', '.join(options.attack_names)}, on {counted(len(options.target), 'item')}. "
        "Another attack or item may need fewer."
    )
