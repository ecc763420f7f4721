"""Turns attack options into campaigns: chooses the targets, and works out every count."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from robustsql.auditing.attacks.attacker import Attacker, item_keys, share_of
from robustsql.auditing.attacks.campaigns import Campaign
from robustsql.auditing.attacks.designs import Design
from robustsql.auditing.attacks.drawing import drawn_campaign
from robustsql.auditing.attacks.options import FILLER_SIZE, AttackOptions
from robustsql.auditing.attacks.registry import ATTACKS, TAILORED
from robustsql.auditing.attacks.sampling import stratified_keys
from robustsql.auditing.attacks.supplied import supplied_campaigns
from robustsql.engine import Executor
from robustsql.errors import RobustSQLError


def filler_counts(attacker: Attacker, options: AttackOptions) -> dict[Fraction, int]:
    """The fillers of a profile, by filler size."""
    items = attacker.ratings.items.rows
    as_real = {Fraction(attacker.mean_length, items): attacker.mean_length}
    if options.filler_source == "copied":
        return as_real
    counts = {size: share_of(items, size) for size in sorted(options.filler_size or [FILLER_SIZE])}
    is_capped = not options.filler_size and (attacker.is_purchases or options.caps_fillers)
    return as_real if is_capped and attacker.mean_length < counts[FILLER_SIZE] else counts


@dataclass
class Planner:
    """Nothing is drawn until a campaign is asked."""

    sql: Executor
    attacker: Attacker
    options: AttackOptions
    default_targets: int

    def campaigns(self) -> list[Campaign]:
        """One per attack and filler size, but none for the attack that has to be searched for."""
        sql, attacker, options = self.sql, self.attacker, self.options
        names = [name for name in options.attack_names if name != TAILORED]
        campaigns = [campaign for name in names for campaign in self._campaigns_of(name)]
        if options.profiles:
            campaigns += supplied_campaigns(sql, attacker, options, self._named_targets)
        self.check_size(sum(len(each.targets) * each.ratings_per_target for each in campaigns))
        return campaigns

    def targets(self, is_nuke: bool) -> tuple[int, ...]:
        """Items that mirror the catalogue. To nuke, the best liked: others have nothing to lose."""
        if self._named_targets:
            return self._named_targets
        count = self.options.targets or self.default_targets
        candidates = self.sql.scratch(
            "auditing/attacks/target_candidates",
            item_statistics=self.attacker.item_statistics,
            segment_items=self.attacker.segment_items,
            best_liked=count if is_nuke else None,
        )
        if not candidates.rows:
            raise RobustSQLError(
                "Every item is in the segment. Name the item to attack with --target."
            )
        return stratified_keys(self.sql, candidates, count, f"{self.attacker.seed} targets")

    def check_size(self, ratings: int) -> None:
        limit = self.options.max_fake_ratings
        if ratings > limit:
            raise RobustSQLError(
                f"These attacks need at least {ratings:,} fake ratings, and the limit is "
                f"{limit:,}. Lower --targets, --attack-size or --filler-size, or raise "
                "--max-fake-ratings."
            )

    @cached_property
    def _named_targets(self) -> tuple[int, ...]:
        return item_keys(self.sql, self.attacker.ratings, self.options.target)

    def _campaigns_of(self, name: str) -> Iterator[Campaign]:
        sql, attacker, options, attack = self.sql, self.attacker, self.options, ATTACKS[name]
        is_nuke = attack.only_nukes or options.intent == "nuke"
        targets, counts = self.targets(is_nuke), filler_counts(attacker, options)
        # Proposing segments for too many targets would itself take long.
        most_profiles = max(attacker.sizes(options.attack_size).values())
        self.check_size(len(targets) * most_profiles * sum(counts.values()))
        for place, (filler_size, fillers) in enumerate(counts.items()):
            design = replace(self._design(name), fillers=fillers)
            campaign = drawn_campaign(sql, attacker, options, name, design, targets, is_nuke)
            if place == 0:
                campaign.keep_selected_items(sql)
            segment = campaign.selected if attack.aims_at_segment else None
            yield replace(campaign, filler_size=filler_size, segment=segment)

    def _design(self, name: str) -> Design:
        """A named attack, as the options change it."""
        attack, options = ATTACKS[name], self.options
        design = (self.attacker.is_purchases and attack.on_purchases) or attack.on_ratings
        rating = None if options.filler_source == "copied" else design.filler_rating
        return replace(
            design,
            selected_items=options.selected_items if design.selection else 0,
            selected_share=options.selected_share,
            filler_source=options.filler_source or design.filler_source,  # type: ignore[arg-type]
            popular_fillers=options.popular_fillers or design.popular_fillers,
            filler_rating=options.filler_rating or rating,  # type: ignore[arg-type]
        )
