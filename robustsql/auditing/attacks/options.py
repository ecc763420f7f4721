"""The options that shape an attack."""

from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from robustsql.auditing.attacks.designs import FILLER_RATINGS, FILLER_SOURCES
from robustsql.auditing.attacks.registry import ATTACKS
from robustsql.errors import RobustSQLError
from robustsql.options import (
    COUNT,
    NON_NEGATIVE,
    PATH,
    POSITIVE_SHARE,
    SHARE,
    Option,
    one_of,
    option,
    optional,
    repeatable,
    switch,
    text,
    whole_number,
)

MAX_FAKE_RATINGS = 1_000_000_000
DEFAULT_ATTACK = "average"
FILLER_SIZE = Fraction(5, 100)


@dataclass(kw_only=True)
class AttackOptions:
    attack: Option[tuple[str, ...]] = repeatable(
        one_of(*ATTACKS), f"How fake profiles are built. The default is {DEFAULT_ATTACK}."
    )
    attack_size: Option[tuple[Fraction, ...]] = repeatable(
        POSITIVE_SHARE, "Fake profiles per target, as a share of the real users.", ("5%",)
    )
    filler_size: Option[tuple[Fraction, ...]] = repeatable(
        SHARE,
        "Fillers per profile, as a share of all items. The default is 5%, but in an audit or on "
        "purchases no more than the mean real profile.",
    )
    target: Option[tuple[str, ...]] = repeatable(text("ITEM"), "An item to attack.")
    targets: Option[int | None] = optional(COUNT, "Or draw this many items to attack.")
    intent: Option[str | None] = optional(
        one_of("push", "nuke"), "Promote the target or demote it. Attacks push where they can."
    )
    segment_item: Option[tuple[str, ...]] = repeatable(
        text("ITEM"), "An item of the segment. Without any, one is proposed for each target."
    )
    selected_items: Option[int] = option(
        whole_number(1, 1000), 5, "The items of a bandwagon or of a proposed segment."
    )
    selected_share: Option[Fraction] = option(
        POSITIVE_SHARE, 1, "The chance that a profile holds each of those items."
    )
    filler_source: Option[str | None] = optional(
        one_of(*FILLER_SOURCES),
        "Draw fillers from all items, the popular or the obscure; or copy a real user's profile.",
    )
    filler_rating: Option[str | None] = optional(
        one_of(*FILLER_RATINGS),
        "Rate fillers around the global mean or the item's, low, or at one end of the scale.",
    )
    popular_share: Option[Fraction] = option(
        POSITIVE_SHARE, "20%", "The most rated items, from which the popular attack draws."
    )
    noise: Option[Fraction] = option(
        NON_NEGATIVE, 0, "Camouflage: noise on each rating, in standard deviations of all ratings."
    )
    user_shift: Option[Fraction] = option(
        NON_NEGATIVE, 0, "Camouflage: a random offset per profile, in the same unit."
    )
    target_shift: Option[bool] = switch("Camouflage: rate the target one step short of the end.")
    popular_fillers: Option[bool] = switch("Camouflage: draw fillers by their popularity.")
    vary_length: Option[bool] = switch("Camouflage: vary profiles' lengths as real ones do.")
    profiles: Option[Path | None] = optional(
        PATH, "Your own fake profiles (user, item, rating), with a target_id for many targets."
    )
    max_fake_ratings: Option[int] = option(
        whole_number(1, 10**12), MAX_FAKE_RATINGS, "Refuse to draw more fake ratings."
    )

    @property
    def attack_names(self) -> tuple[str, ...]:
        """The attacks to draw. Naming a segment asks for the segment attack."""
        if self.attack or self.profiles:
            return self.attack
        return ("segment",) if self.segment_item else self.default_attacks

    @property
    def default_attacks(self) -> tuple[str, ...]:
        return (DEFAULT_ATTACK,)

    @property
    def caps_fillers(self) -> bool:
        """Whether the default profile is no longer than the mean real one, on ratings too."""
        return False

    @property
    def shares_fillers(self) -> bool:
        """Whether one draw of the fillers serves every target, as it may if each is met apart."""
        return False

    def check_attacks(self) -> None:
        if self.target and self.targets:
            raise RobustSQLError("Give --target or --targets, not both.")
        if self.segment_item and "segment" not in self.attack_names:
            raise RobustSQLError("--segment-item is for the segment attack. Add --attack segment.")
        if self.filler_source == "copied" and self.filler_size:
            raise RobustSQLError("A copy is as long as its original. Leave out --filler-size.")
        for name in self.attack_names:
            if self.intent == "push" and name in ATTACKS and ATTACKS[name].only_nukes:
                raise RobustSQLError(f"The {name} attack only nukes. Leave out --intent push.")
