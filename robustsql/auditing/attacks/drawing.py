"""Draws fake profiles. Each is a function of the seed, the attack, its target and its number."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from robustsql.auditing.attacks.attacker import Attacker
from robustsql.auditing.attacks.campaigns import Campaign
from robustsql.auditing.attacks.options import AttackOptions
from robustsql.auditing.attacks.registry import ATTACKS
from robustsql.engine import Executor, Table


@dataclass(frozen=True, kw_only=True)
class DrawnCampaign(Campaign):
    attacker: Attacker
    options: AttackOptions
    fillers: int

    def fake_ratings(self, sql: Executor, targets: Sequence[int]) -> Table:
        attacker, options = self.attacker, self.options
        shared = {
            "seed": f"{attacker.seed} {self.attack} {self.fillers}",
            "targets": tuple(targets),
            "profiles": self.most_profiles,
            "selected": self.selected,
        }
        pool = self._filler_pool(sql)
        fillers = sql.scratch(
            "auditing/attacks/fillers",
            pool=pool,
            tickets=sql.value("auditing/attacks/pool_tickets", pool=pool),
            fillers=self.fillers,
            draws=self._draws_per_profile(pool.rows),
            **shared,
        )
        drawn = sql.scratch(
            "auditing/attacks/fake_ratings",
            fillers=fillers,
            item_statistics=attacker.item_statistics,
            filler_rating=options.filler_rating or ATTACKS[self.attack].filler_rating,
            noise=options.noise,
            user_shift=options.user_shift,
            target_points=target_points(attacker, options, self.is_nuke),
            scale=attacker.ratings.scale,
            last_real_key=attacker.ratings.users.rows,
            **shared,
        )
        sql.drop(pool, fillers)
        return drawn

    def _filler_pool(self, sql: Executor) -> Table:
        statistics = self.attacker.item_statistics
        size = statistics.rows
        if ATTACKS[self.attack].fills_with_popular_items:
            size = max(math.ceil(self.options.popular_share * size), self.ratings_per_profile)
        return sql.scratch(
            "auditing/attacks/filler_pool",
            item_statistics=statistics,
            by_popularity=self.options.popular_fillers,
            size=size,
        )

    def _draws_per_profile(self, pool_size: int) -> int:
        """Enough that few profiles are left short, or none where racing all items is cheaper."""
        spare = 1.0 if self.options.popular_fillers else self.fillers / pool_size
        draws = math.ceil(self.fillers * (1 + spare)) + 8
        return draws if draws < pool_size / 2 else 0


def target_points(attacker: Attacker, options: AttackOptions, is_nuke: bool) -> int:
    scale = attacker.ratings.scale
    shift = min(scale.step, scale.highest - scale.lowest) if options.target_shift else 0
    return scale.lowest + shift if is_nuke else scale.highest - shift
