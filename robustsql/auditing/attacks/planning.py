"""Turns attack options into campaigns: chooses the targets, and works out every count."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from robustsql.auditing.attacks.attacker import Attacker, item_keys
from robustsql.auditing.attacks.campaigns import Campaign
from robustsql.auditing.attacks.drawing import DrawnCampaign
from robustsql.auditing.attacks.options import AttackOptions
from robustsql.auditing.attacks.registry import ATTACKS, Attack
from robustsql.auditing.attacks.sampling import stratified_keys
from robustsql.auditing.attacks.supplied import supplied_campaign
from robustsql.engine import Executor
from robustsql.errors import RobustSQLError


def plan_campaigns(
    sql: Executor, attacker: Attacker, options: AttackOptions, default_targets: int
) -> list[Campaign]:
    """One campaign per attack and filler size. Nothing is drawn until a campaign is asked."""
    named = item_keys(sql, attacker.ratings, options.target)

    @cache
    def targets_of(is_nuke: bool) -> tuple[int, ...]:
        return named or _draw_targets(sql, attacker, options.targets or default_targets, is_nuke)

    campaigns: list[Campaign] = []
    for attack in (ATTACKS[name] for name in options.attack_names):
        is_nuke = attack.only_nukes or options.intent == "nuke"
        campaigns += _drawn_campaigns(sql, attacker, options, attack, is_nuke, targets_of(is_nuke))
    if options.profiles:
        campaigns.append(supplied_campaign(sql, attacker, options, named))
    _check_size(sum(len(each.targets) * each.ratings_per_target for each in campaigns), options)
    return campaigns


def _drawn_campaigns(
    sql: Executor,
    attacker: Attacker,
    options: AttackOptions,
    attack: Attack,
    is_nuke: bool,
    targets: tuple[int, ...],
) -> Iterator[Campaign]:
    ratings = attacker.ratings
    sizes = {size: _share_of(attacker.training_users, size) for size in sorted(options.attack_size)}
    filler_counts = {
        size: _share_of(ratings.items.rows, size) for size in sorted(options.filler_size)
    }
    # Proposing segments for too many targets would itself take long.
    _check_size(len(targets) * max(sizes.values()) * sum(filler_counts.values()), options)
    selected = attack.select(sql, attacker, targets, options.selected_items)
    if selected:
        sql.collect(
            "auditing/attacks/selected_items",
            "selected_items",
            attack=attack.name,
            selected=selected,
            items=ratings.items,
            scale=ratings.scale,
        )
    selected_each = math.ceil(selected.rows / len(targets)) if selected else 0
    for filler_size, fillers in filler_counts.items():
        yield DrawnCampaign(
            attack=attack.name,
            is_nuke=is_nuke,
            filler_size=filler_size,
            targets=targets,
            sizes=sizes,
            ratings_per_profile=1 + selected_each + fillers,
            selected=selected,
            aims_at_segment=attack.aims_at_segment,
            attacker=attacker,
            options=options,
            fillers=fillers,
        )


def _draw_targets(sql: Executor, attacker: Attacker, count: int, is_nuke: bool) -> tuple[int, ...]:
    """Items that mirror the catalogue. To nuke, the best liked: others have nothing to lose."""
    candidates = sql.scratch(
        "auditing/attacks/target_candidates",
        item_statistics=attacker.item_statistics,
        segment_items=attacker.segment_items,
        best_liked=count if is_nuke else None,
    )
    if not candidates.rows:
        raise RobustSQLError("Every item is in the segment. Name the item to attack with --target.")
    return stratified_keys(sql, candidates, count, f"{attacker.seed} targets")


def _share_of(whole: int, share: Fraction) -> int:
    """The nearest count, but at least one for any share above 0."""
    return max(math.floor(share * whole + Fraction(1, 2)), math.ceil(share))


def _check_size(ratings: int, options: AttackOptions) -> None:
    limit = options.max_fake_ratings
    if ratings > limit:
        raise RobustSQLError(
            f"These attacks need at least {ratings:,} fake ratings, and the limit is {limit:,}. "
            "Lower --targets, --attack-size or --filler-size, or raise --max-fake-ratings."
        )
