"""The named attacks, each a point in the space of designs. The options give the counts."""

from dataclasses import dataclass

from robustsql.auditing.attacks.designs import Design

# The attack that is searched for, against each model.
TAILORED = "tailored"


@dataclass(frozen=True)
class Attack:
    summary: str
    on_ratings: Design
    # Where purchases need more than to leave the ratings out.
    on_purchases: Design | None = None
    only_nukes: bool = False
    # Whether it aims at the users who like its selected items, rather than at everyone.
    aims_at_segment: bool = False


ATTACKS = {
    "random": Attack("fills profiles with random items", Design()),
    "average": Attack(
        "fills profiles the way the average user does",
        Design(filler_rating="item"),
        # The mean of an item's column of purchases is its popularity.
        Design(popular_fillers=True),
    ),
    "bandwagon": Attack("ties the target to a few favourites", Design(selection="liked")),
    "segment": Attack(
        "ties the target to the items of one taste, and is measured on users of that taste",
        Design(selection="segment", filler_rating="bottom"),
        aims_at_segment=True,
    ),
    "popular": Attack(
        "fills profiles with popular items", Design(filler_source="popular", filler_rating="item")
    ),
    "love-hate": Attack(
        "backs everything but the target", Design(filler_rating="top"), only_nukes=True
    ),
    "reverse-bandwagon": Attack(
        "ties the target to disliked items, or on purchases unties it from its companions",
        Design(selection="disliked"),
        Design(selection="segment"),
        only_nukes=True,
    ),
}
PUSH_ATTACKS = tuple(name for name, attack in ATTACKS.items() if not attack.only_nukes)
