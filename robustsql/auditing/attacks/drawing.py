"""Draws fake profiles. Each is a function of the seed, the design, its target and its number."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from robustsql.auditing.attacks.attacker import Attacker
from robustsql.auditing.attacks.campaigns import Campaign
from robustsql.auditing.attacks.designs import Design
from robustsql.auditing.attacks.options import AttackOptions
from robustsql.engine import Executor, Table

# The least rated items, from which obscure fillers come.
OBSCURE_SHARE = Fraction(1, 2)
# Profiles that follow a taste take turns among so many, each of which is that of so many users.
TASTES = 32
TASTE_NEIGHBORS = 200


@dataclass(frozen=True, kw_only=True)
class DrawnCampaign(Campaign):
    attacker: Attacker
    design: Design
    # For the camouflage, which goes over any design.
    options: AttackOptions
    # (target_key, item_key, points) of each target's selected items.
    selected: Table | None

    @property
    def is_flat(self) -> bool:
        return self.design.is_flat and not self.options.noise

    @property
    def shared_items(self) -> int:
        design = self.design
        is_uneven = design.popular_fillers or design.filler_source in ("popular", "copied")
        return design.selected_items + (design.fillers if is_uneven else 0)

    @property
    def shares_fillers(self) -> bool:
        # Each target's proposed segment takes other items out of the pool.
        is_proposed = self.design.selection == "segment" and not self.attacker.segment_items
        return self.options.shares_fillers and not is_proposed

    def fake_ratings(self, sql: Executor, targets: Sequence[int]) -> Table:
        attacker, design, options = self.attacker, self.design, self.options
        shared = self._drawing(sql, tuple(targets), self.selected)
        if design.filler_source == "copied":
            fillers = sql.scratch_view("auditing/attacks/copied_fillers", **shared)
        elif self.shares_fillers:
            fillers = self._shared_fillers(sql, shared)
        else:
            fillers = sql.scratch("auditing/attacks/fillers", pool=self._pool(sql), **shared)
        filler_rating = "top" if attacker.is_purchases else design.filler_rating
        tastes = min(TASTES, attacker.training_users)
        return sql.scratch(
            "auditing/attacks/fake_ratings",
            liked=self._liked(sql, tastes) if filler_rating == "taste" else None,
            tastes=tastes,
            fillers=fillers,
            item_statistics=attacker.item_statistics,
            filler_rating=filler_rating,
            noise=options.noise,
            user_shift=options.user_shift,
            target_points=target_points(attacker, options, self.is_nuke),
            scale=attacker.ratings.scale,
            levels=attacker.uneven_levels,
            last_real_key=attacker.ratings.users.rows,
            **shared,
        )

    def keep_selected_items(self, sql: Executor) -> None:
        if self.selected:
            sql.collect(
                "auditing/attacks/selected_items",
                "selected_items",
                attack=self.attack,
                model=self.model,
                selected=self.selected,
                items=self.attacker.ratings.items,
                scale=self.attacker.ratings.scale,
            )

    def _drawing(
        self, sql: Executor, targets: tuple[int, ...], selected: Table | None
    ) -> dict[str, object]:
        """The variables that the templates of a draw share."""
        attacker, design = self.attacker, self.design
        shared = {
            "seed": f"{attacker.seed} {self.attack} {design.fillers}",
            "targets": targets,
            "selected": selected,
            "training": attacker.training,
            "design": design,
            "shares_fillers": self.shares_fillers,
        }
        profiles = sql.scratch_view(
            "auditing/attacks/fake_profiles",
            count=self.most_profiles,
            has_donors=design.filler_source == "copied" or self.options.vary_length,
            training_users=attacker.training_users,
            **shared,
        )
        return shared | {"profiles": profiles}

    def _shared_fillers(self, sql: Executor, shared: dict[str, object]) -> Table:
        """Drawn once, with a spare item as the target. It then stands in for each real one."""
        pool = self._pool(sql)
        # No item has the key 0, so its selected items are those of any target that is none of them.
        selected = _select(sql, self.attacker, self.design, (0,))
        spare = sql.value(
            "auditing/attacks/spare_item",
            pool=pool,
            selected=selected,
            item_statistics=self.attacker.item_statistics,
        )
        selected = _select(sql, self.attacker, self.design, (spare,))
        drawn = sql.scratch(
            "auditing/attacks/fillers", pool=pool, **self._drawing(sql, (spare,), selected)
        )
        return sql.scratch_view(
            "auditing/attacks/shared_fillers", drawn=drawn, spare=spare, **shared
        )

    def _liked(self, sql: Executor, tastes: int) -> Table:
        return sql.scratch(
            "auditing/attacks/liked_by_taste",
            training=self.attacker.training,
            scale=self.attacker.ratings.scale,
            seed=self.attacker.seed,
            tastes=tastes,
            neighbors=TASTE_NEIGHBORS,
        )

    def _pool(self, sql: Executor) -> Table:
        statistics, design = self.attacker.item_statistics, self.design
        shares = {
            "all": Fraction(1),
            "popular": self.options.popular_share,
            "obscure": OBSCURE_SHARE,
        }
        size = design.pool or math.ceil(shares[design.filler_source] * statistics.rows)
        return sql.scratch(
            "auditing/attacks/filler_pool",
            item_statistics=statistics,
            design=design,
            size=max(size, 1 + design.selected_items + design.fillers),
        )


def drawn_campaign(
    sql: Executor,
    attacker: Attacker,
    options: AttackOptions,
    attack: str,
    design: Design,
    targets: tuple[int, ...],
    is_nuke: bool,
) -> DrawnCampaign:
    """A campaign of this design, at every attack size of the options."""
    selected = _select(sql, attacker, design, targets)
    if selected:
        design = replace(design, selected_items=math.ceil(selected.rows / len(targets)))
    return DrawnCampaign(
        attack=attack,
        is_nuke=is_nuke,
        filler_size=Fraction(design.fillers, attacker.ratings.items.rows),
        targets=targets,
        sizes=attacker.sizes(options.attack_size),
        ratings_per_profile=design.length,
        attacker=attacker,
        design=design,
        options=options,
        selected=selected,
    )


def target_points(attacker: Attacker, options: AttackOptions, is_nuke: bool) -> int | None:
    """None where profiles leave the target out: a purchase cannot count against an item."""
    if is_nuke and attacker.is_purchases:
        return None
    scale = attacker.ratings.scale
    if options.target_shift and attacker.uneven_levels:
        return attacker.uneven_levels[1 if is_nuke else -2]
    shift = min(scale.step, scale.highest - scale.lowest) if options.target_shift else 0
    return scale.lowest + shift if is_nuke else scale.highest - shift


def _select(
    sql: Executor, attacker: Attacker, design: Design, targets: tuple[int, ...]
) -> Table | None:
    if design.selection is None:
        return None
    segment = "named_segment" if attacker.segment_items else "proposed_segment"
    return sql.scratch(
        f"auditing/attacks/{segment if design.selection == 'segment' else 'bandwagon_items'}",
        segment_items=attacker.segment_items,
        training=attacker.training,
        item_statistics=attacker.item_statistics,
        scale=attacker.ratings.scale,
        targets=targets,
        count=design.selected_items,
        are_liked=design.selection != "disliked",
    )
