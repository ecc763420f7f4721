"""Searches for the smallest attack that reaches a hit ratio, by auditing ever closer sizes."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

from robustsql.auditing.attacks import Campaign
from robustsql.auditing.grid import Grid, run_grid
from robustsql.engine import Executor, Table

# Each audit fits a clean model too, so trying a few sizes at once beats bisection.
BRANCHING = 4
# About how many sizes that comes to, for each item.
SIZES_TRIED = 10


def find_smallest_attacks(sql: Executor, grid: Grid, hit_ratio: Fraction, top: int) -> Table:
    """Make `smallest_attacks`. Each campaign is searched up to its largest size."""
    attacker = grid.holdout.attacker

    def resized(campaign: Campaign, profile_counts: Iterable[int]) -> Campaign:
        sizes = {Fraction(count, attacker.training_users): count for count in profile_counts}
        return replace(campaign, sizes=sizes)

    def measure(part: Grid) -> Table:
        with sql.throwaway():
            measured = run_grid(sql, part)
            return sql.collect(
                "auditing/exposure/tried_attacks",
                "tried_attacks",
                outcomes=measured.outcomes,
                scenarios=measured.scenarios,
                top=top,
            )

    ladders = [resized(each, _ladder(each.most_profiles)) for each in grid.campaigns]
    tried = measure(replace(grid, campaigns=ladders))
    while True:
        brackets = sql.scratch(
            "auditing/exposure/brackets", tried_attacks=tried, hit_ratio=hit_ratio
        )
        closer = [
            replace(
                grid,
                models={model: grid.models[model]},
                campaigns=[
                    replace(resized(campaign, _between(too_few, enough)), targets=tuple(targets))
                ],
            )
            for campaign in grid.campaigns
            for model, too_few, enough, targets in sql.rows(
                "auditing/exposure/open_brackets",
                brackets=brackets,
                attack=campaign.attack,
                filler_size=campaign.filler_size,
            )
            if campaign.meets(model)
        ]
        if not closer:
            return sql.keep(
                "auditing/exposure/smallest_attacks",
                brackets=brackets,
                items=attacker.ratings.items,
                training_users=attacker.training_users,
            )
        for part in closer:
            tried = measure(part)


def _ladder(most: int) -> Iterator[int]:
    while most > 1:
        yield most
        most //= BRANCHING
    yield 1


def _between(low: int, high: int) -> list[int]:
    steps = {low + (high - low) * step // BRANCHING for step in range(1, BRANCHING)}
    return sorted(steps - {low})
