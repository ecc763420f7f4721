"""The attacks. A fake profile rates the target, an attack's selected items, and fillers."""

from typing import Literal, get_args

from robustsql.auditing.attacks.attacker import Attacker
from robustsql.engine import Executor, Table

# Normal around the mean of all ratings, or of the item's; or one end of the scale.
FillerRating = Literal["global", "item", "top", "bottom"]
FILLER_RATINGS = get_args(FillerRating)


class Attack:
    name: str
    filler_rating: FillerRating = "global"
    fills_with_popular_items = False
    only_nukes = False
    # Whether it aims at the users who like its selected items, rather than at everyone.
    aims_at_segment = False

    def select(
        self, sql: Executor, attacker: Attacker, targets: tuple[int, ...], count: int
    ) -> Table | None:
        """The (target_key, item_key, points) that all of a target's profiles share."""
        return None


class Random(Attack):
    name = "random"


class Average(Attack):
    name = "average"
    filler_rating = "item"


class Popular(Average):
    name = "popular"
    fills_with_popular_items = True


class LoveHate(Attack):
    name = "love-hate"
    filler_rating = "top"
    only_nukes = True


class Bandwagon(Attack):
    name = "bandwagon"
    selects_liked_items = True

    def select(
        self, sql: Executor, attacker: Attacker, targets: tuple[int, ...], count: int
    ) -> Table:
        scale = attacker.ratings.scale
        return sql.scratch(
            "auditing/attacks/bandwagon_items",
            item_statistics=attacker.item_statistics,
            targets=targets,
            count=count,
            are_liked=self.selects_liked_items,
            points=scale.highest if self.selects_liked_items else scale.lowest,
        )


class ReverseBandwagon(Bandwagon):
    name = "reverse-bandwagon"
    selects_liked_items = False
    only_nukes = True


class Segment(Attack):
    name = "segment"
    filler_rating = "bottom"
    aims_at_segment = True

    def select(
        self, sql: Executor, attacker: Attacker, targets: tuple[int, ...], count: int
    ) -> Table:
        return sql.scratch(
            "auditing/attacks/named_segment"
            if attacker.segment_items
            else "auditing/attacks/proposed_segment",
            segment_items=attacker.segment_items,
            training=attacker.training,
            item_statistics=attacker.item_statistics,
            scale=attacker.ratings.scale,
            targets=targets,
            count=count,
        )


ATTACKS: dict[str, Attack] = {
    attack.name: attack()
    for attack in (Random, Average, Bandwagon, Segment, Popular, LoveHate, ReverseBandwagon)
}
