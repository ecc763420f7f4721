"""Finds users who back one item in a short span of time, whatever their profiles look like."""

from fractions import Fraction
from math import log

from robustsql.defending.detection.profiles import FEWEST_MEMBERS, Profiles
from robustsql.engine import Executor, Table

# The clock that counts all ratings has this many ticks, and a cell is so many of them wide.
TICKS = 4096
WIDTHS = (1, 4, 16, 64, 128, 256, 512)
# The cells on each side of a span that say what to expect in it.
CONTEXT = 8
# At this ratio, nine in ten of a burst's backers are more than the item would have had.
LEAST_RATIO = 10
# News brings raters of every opinion.
LEAST_AGREEMENT = Fraction(4, 5)
# In standard errors. A sale or an import brings more ratings, but of the item's usual kind.
LEAST_SHIFT = 2.5
# Rushes within so many ticks of each other, a 16th of all ratings, may have one cause.
NEARBY = 256
# The middle half of a burst takes at most a week for each year of data, and at most a month.
LONGEST_SHARE = Fraction(1, 50)


def find_bursts(sql: Executor, profiles: Profiles) -> Table:
    """(item_key, intent, user_key, confidence)."""
    moments = sql.scratch(
        "defending/detection/bursts/moments",
        ratings=profiles.ratings,
        backing=profiles.backing,
        ticks=TICKS,
    )
    shared = {"moments": moments, "is_purchases": profiles.scale.is_purchases}
    rushes = sql.scratch(
        "defending/detection/bursts/rushes",
        ticks=TICKS,
        widths=WIDTHS,
        context=CONTEXT,
        fewest_members=FEWEST_MEMBERS,
        least_ratio=LEAST_RATIO,
        least_agreement=LEAST_AGREEMENT,
        least_shift=LEAST_SHIFT,
        # The span is chosen too.
        least_evidence=profiles.least_evidence + log(TICKS),
        **shared,
    )
    members = sql.scratch(
        "defending/detection/bursts/burst_members",
        bursts=sql.scratch("defending/detection/bursts/bursts", rushes=rushes, nearby=NEARBY),
        longest_share=LONGEST_SHARE,
        **shared,
    )
    sql.drop(moments)
    return members
