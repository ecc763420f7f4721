"""Finds blocs: users who tie a target to a segment of popular items, whatever else they hold.

A member need not hold the whole segment. Real tastes have ragged edges, where a template leaves
two cliffs: between its segment and the other items, and between its members and the other users.
"""

from fractions import Fraction
from math import comb, log

from robustsql.defending.detection.profiles import FEWEST_MEMBERS, Profiles
from robustsql.engine import Executor, Table

# A segment is of use to an attacker only if many users like it.
MOST_LIKED = 64
# An item of the segment is liked by this share of the target's fans, and is at least this
# surprising beside the segment's strongest.
LEAST_SHARE = Fraction(1, 3)
LEAST_STRENGTH = Fraction(1, 4)
# A shop sells many sets of three or four, each of which is a target and a segment to itself.
FEWEST_ITEMS = 2
FEWEST_PRODUCTS = 4
# The segment's items are this many times as surprising as the next few, with evidence to spare.
TAIL_ITEMS = 5
LEAST_DROP = 5
# The less popular items that some fans share are at most this surprising beside the segment's.
MOST_LONG_TAIL = Fraction(1, 2)
# The fall in the odds of liking the target, from users who hold enough to those who nearly do.
LEAST_ODDS_RATIO = 5
# A series has cliffs too, so the fall must be steeper, by this power of the segment's own lift.
LIFT_POWER = 4
# The bloc's part of its target's fans. An item with many other fans is of the segment instead.
LEAST_PART = Fraction(2, 3)
# Past this share of members whom other tests have flagged, the rest are likely to be real fans.
MOST_KNOWN = Fraction(5, 6)


def find_blocs(
    sql: Executor, profiles: Profiles, most_leads: int, attackers: Table, crowd_members: Table
) -> Table:
    """(item_key, user_key, confidence)."""
    likes = sql.scratch(
        "defending/detection/blocs/likes",
        ratings=profiles.ratings,
        is_purchases=profiles.scale.is_purchases,
        most_liked=MOST_LIKED,
    )
    companions = sql.scratch(
        "defending/detection/blocs/companions",
        likes=likes,
        fewest_members=FEWEST_MEMBERS,
        least_share=LEAST_SHARE,
        least_strength=LEAST_STRENGTH,
    )
    segments = sql.scratch(
        "defending/detection/blocs/segments",
        companions=companions,
        fewest_items=FEWEST_PRODUCTS if profiles.scale.is_purchases else FEWEST_ITEMS,
        most_items=MOST_LIKED - 2 * TAIL_ITEMS,
        tail_items=TAIL_ITEMS,
        least_drop=LEAST_DROP,
        least_evidence=profiles.least_evidence,
        most_leads=most_leads,
    )
    shared = {"likes": likes, "companions": companions, "segments": segments}
    holdings = sql.scratch("defending/detection/blocs/holdings", **shared)
    blocs = sql.keep(
        "defending/detection/blocs/blocs",
        holdings=holdings,
        segments=segments,
        lifts=sql.scratch("defending/detection/blocs/segment_lifts", holdings=holdings, **shared),
        long_tails=sql.scratch(
            "defending/detection/blocs/long_tails", tail_items=TAIL_ITEMS, **shared
        ),
        most_long_tail=MOST_LONG_TAIL,
        users=profiles.table.rows,
        fewest_members=FEWEST_MEMBERS,
        least_odds_ratio=LEAST_ODDS_RATIO,
        least_part=LEAST_PART,
        lift_power=LIFT_POWER,
        # The segment is chosen too, at about the price of five of the most liked items.
        least_evidence=profiles.least_evidence + log(comb(MOST_LIKED, 5)),
    )
    members = sql.scratch(
        "defending/detection/blocs/bloc_members",
        blocs=blocs,
        holdings=holdings,
        attackers=attackers,
        crowd_members=crowd_members,
        most_known=MOST_KNOWN,
    )
    sql.drop(likes, companions, holdings)
    return members
