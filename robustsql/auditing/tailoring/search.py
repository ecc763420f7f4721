"""Searches the space of designs, on users and targets that the result is not measured on.

Many designs meet a few targets, in rounds that each try the neighbors of the best so far. The best
few then meet more targets, and the best of those wins.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

from robustsql.auditing.attacks import TAILORED, Attacker
from robustsql.auditing.attacks.designs import Design
from robustsql.auditing.attacks.drawing import DrawnCampaign, drawn_campaign
from robustsql.auditing.grid import Grid
from robustsql.auditing.measuring import Meter, draw_experiment
from robustsql.auditing.options import ExperimentOptions
from robustsql.auditing.panel import make_panel
from robustsql.auditing.shortcuts import shortcut_for
from robustsql.auditing.tailoring.space import Space
from robustsql.engine import Executor, Table
from robustsql.mining.itemsets.search import TooManyError

# About how many designs are tried, how many in a round, and how many reach the final.
DESIGNS = 45
DESIGNS_PER_ROUND = 10
FINALISTS = 5
# The final's share of the budget.
FINAL_SHARE = 0.25
# The final goes mostly by hits: the slope that leads a search also rewards places that nobody sees.
FINAL_HITS_PART = 0.7
# Strengths that agree to this many decimals tie, and the design that was tried first wins.
DECIMALS = 2
# A short profile says little, so the search takes enough users to hold about this many items.
SEARCH_RATINGS = 5000
FEWEST_USERS = 50
MOST_USERS = 200
# Any more than those are at most this share of the training users.
MOST_SET_ASIDE = 0.1
# With this hit ratio there is nothing left to find.
SATURATED = 0.99


@dataclass
class _Record:
    """A design's mean strength and hit ratio on each target that it has met."""

    strengths: list[float] = field(default_factory=list)
    hit_ratios: list[float] = field(default_factory=list)
    # Whether any target's rank differed from the clean one.
    has_moved: bool = False


@dataclass(frozen=True)
class Tailored:
    campaign: DrawnCampaign
    best: Design
    records: dict[Design, _Record]

    def keep(self, sql: Executor) -> Table:
        """Add to `selected_items` and `tailored_designs`, and return the latter."""
        campaign = self.campaign
        campaign.keep_selected_items(sql)
        return sql.collect(
            "auditing/tailoring/tailored_designs",
            "tailored_designs",
            model=campaign.model,
            designs=[
                {
                    "design": design,
                    "description": design.in_words(
                        campaign.attacker.is_purchases, campaign.is_nuke
                    ),
                    "is_chosen": design == self.best,
                    "targets": len(record.strengths),
                    "strength": fmean(record.strengths),
                    "hit_ratio": fmean(record.hit_ratios),
                }
                for design, record in self.records.items()
            ],
        )


def tailor(
    sql: Executor,
    grid: Grid,
    model: str,
    options: ExperimentOptions,
    targets: tuple[int, ...],
    budget: int,
) -> Tailored:
    """The campaign against this model on these targets, after up to `budget` scenarios."""
    attacker, is_nuke = grid.holdout.attacker, options.intent == "nuke"
    with sql.throwaway(), sql.progress(f"tailoring to {model}", budget) as advance:
        search = _Search(sql, grid, model, options, targets, budget, advance)
        best = search.run()
    campaign = drawn_campaign(sql, attacker, options, TAILORED, best, targets, is_nuke)
    return Tailored(replace(campaign, model=model), best, search.records)


class _Search:
    def __init__(
        self,
        sql: Executor,
        grid: Grid,
        model: str,
        options: ExperimentOptions,
        targets: tuple[int, ...],
        budget: int,
        advance: Callable[[], None],
    ) -> None:
        self.sql, self.advance, self.model = sql, advance, model
        self.is_nuke = options.intent == "nuke"
        # The largest size is the worst case.
        self.options, self.size = options, max(options.attack_size)
        self.records: dict[Design, _Record] = {}
        self.unfit: set[Design] = set()

        audited = grid.models[model]
        # Where a design's targets share a fit, one more of them costs less than one more design.
        # They also fare much alike, so designs are told apart by more users.
        per_fit = shortcut_for(audited.fit, audited.clean).scenarios_per_fit
        per_design = int(budget * (1 - FINAL_SHARE)) / DESIGNS
        early_count = max(1, math.ceil(per_design) if per_fit > 1 else int(per_design))
        final_count = int(budget * FINAL_SHARE) // FINALISTS
        stand_ins = self._stand_ins(grid.holdout.attacker, targets, early_count + final_count)
        self.early_targets = _spread(stand_ins, early_count)
        self.final_targets = tuple(key for key in stand_ins if key not in self.early_targets)
        self.most_designs = (budget - FINALISTS * final_count) // early_count

        users = SEARCH_RATINGS // grid.holdout.attacker.mean_length
        users = min(max(users, FEWEST_USERS), MOST_USERS)
        spare_users = int(MOST_SET_ASIDE * grid.holdout.attacker.training_users)
        users = max(users, min(users * per_fit, spare_users))
        holdout = grid.holdout.within_training(sql, users, "search users")
        self.attacker = holdout.attacker
        training = replace(holdout.training(sql), may_be_empty=True)
        audited = replace(audited, clean=audited.fit(sql, training, audited.clean.options))
        plain = self._campaign(Design(), stand_ins)
        self.space = Space(
            self.attacker,
            audited.clean,
            plain.most_profiles,
            self.is_nuke,
            self.attacker.is_purchases,
        )
        self.meter = Meter(
            sql, audited, self.attacker, make_panel(sql, holdout, [plain], stand_ins)
        )

    def run(self) -> Design:
        if not self.space.ignores_ratings and self.most_designs >= DESIGNS_PER_ROUND:
            self.space = replace(self.space, ignores_ratings=self._twins_fare_alike())
        starts = self.space.starts()[: max(1, 2 * self.most_designs // 3)]
        designs = [each for each in starts if each not in self.records]
        while designs:
            self._try(designs, self.early_targets)
            designs = self._next_designs()
        finalists = self._best_first(list(self.records), FINAL_HITS_PART)[:FINALISTS]
        if self.final_targets:
            self._try(finalists, self.final_targets)
        fit = [each for each in finalists if each not in self.unfit]
        return self._best_first(fit or finalists, FINAL_HITS_PART)[0]

    def _twins_fare_alike(self) -> bool:
        """Many models read ratings as purchases, and then trying ratings would waste the budget."""
        twins = self.space.twins()
        self._try(twins, self.early_targets)
        records = [self.records[each] for each in twins if each in self.records]
        return len(records) > 1 and records[0] == records[1] and records[0].has_moved

    def _next_designs(self) -> list[Design]:
        ranked = self._best_first(list(self.records))
        hit_ratio = fmean(self.records[ranked[0]].hit_ratios)
        if (1 - hit_ratio if self.is_nuke else hit_ratio) >= SATURATED:
            return []
        tried = self.records.keys() | self.unfit
        nearby = (each for best in ranked for each in self.space.neighbors(best))
        untried = list(dict.fromkeys(each for each in nearby if each not in tried))
        return untried[: min(DESIGNS_PER_ROUND, self.most_designs - len(tried))]

    def _best_first(self, designs: Sequence[Design], hits_part: float = 0) -> list[Design]:
        def merit(design: Design) -> float:
            record = self.records[design]
            return fmean(
                [fmean(record.hit_ratios), fmean(record.strengths)], [hits_part, 1 - hits_part]
            )

        sign = 1 if self.is_nuke else -1
        return sorted(designs, key=lambda each: sign * round(merit(each), DECIMALS))

    def _try(self, designs: Sequence[Design], targets: tuple[int, ...]) -> None:
        sql = self.sql
        try:
            with sql.throwaway():
                campaigns = [self._campaign(design, targets) for design in designs]
                experiment = draw_experiment(sql, self.attacker, campaigns)
                self.meter.measure(experiment, experiment.pending(sql, self.model), self.advance)
                strengths = sql.rows(
                    "auditing/tailoring/strengths",
                    outcomes=experiment.outcomes,
                    scenarios=experiment.scenarios,
                    top=self.options.top,
                    item_count=self.attacker.ratings.items.rows,
                )
        except TooManyError:
            # One of them gives the model more rules than it takes. The others still count.
            if len(designs) == 1:
                self.unfit.update(designs)
                return
            for design in designs:
                self._try([design], targets)
            if not self.records:
                raise
            return
        for campaign, strength, hit_ratio, has_moved in strengths:
            record = self.records.setdefault(designs[campaign - 1], _Record())
            record.strengths.append(strength)
            record.hit_ratios.append(hit_ratio)
            record.has_moved |= has_moved

    def _campaign(self, design: Design, targets: tuple[int, ...]) -> DrawnCampaign:
        campaign = drawn_campaign(
            self.sql, self.attacker, self.options, TAILORED, design, targets, self.is_nuke
        )
        return replace(campaign, sizes={self.size: campaign.most_profiles})

    def _stand_ins(
        self, attacker: Attacker, targets: tuple[int, ...], count: int
    ) -> tuple[int, ...]:
        """Other items, as like the targets as can be, from the least rated up."""
        rows = self.sql.rows(
            "auditing/tailoring/stand_ins",
            item_statistics=attacker.item_statistics,
            targets=targets,
            count=count,
            is_nuke=self.is_nuke,
        )
        if not rows:
            self.sql.note("Every item is a target, so the tailored attack was searched on those.")
        return _spread([key for (key,) in rows] or targets, count)


def _spread(keys: Sequence[int], count: int) -> tuple[int, ...]:
    """Up to `count` of them: the middle one of each equal stretch."""
    places = {(2 * stretch + 1) * len(keys) // (2 * count) for stretch in range(count)}
    return tuple(keys[place] for place in sorted(places))
