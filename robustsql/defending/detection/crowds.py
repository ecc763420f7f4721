"""Finds profiles that one generator made, whether or not they share a target.

People differ from each other by more than their ratings' noise explains. A generator's profiles
do not. So a mixture of the two is fitted from several seeds, and a crowd stands if it ends as an
island: real users who fit a generator by accident are the middle of a slope.
"""

from fractions import Fraction

from robustsql.defending.detection.profiles import (
    CHOICE_TRAITS,
    FEWEST_MEMBERS,
    FEWEST_RATINGS,
    GENERATOR_FREEDOM,
    Profiles,
    describe_profiles,
)
from robustsql.defending.detection.tastes import measure_tastes, weigh_tastes
from robustsql.engine import Executor, Table

SEEDS_PER_SIGNAL = 2
ROUNDS = 5
# The users whom the mixture expects to put on the wrong side, for each member.
MOST_ERRORS = Fraction(1, 10)
# On a slope, twice the spread takes in at least as many users again.
MOST_FRINGE = Fraction(1, 2)
# A crowd with no taste may have so many times those errors and that fringe, as its short profiles
# blur its edge. One with a taste is what people form, and must be as many times sharper.
TASTE_FACTOR = 2
# An F ratio: 1 where the members differ by chance alone. Far below that they hold the same
# items, as do users whom a site asks to rate a fixed list.
LEAST_INDIVIDUALITY = Fraction(1, 10)
MOST_INDIVIDUALITY = 2
# In nats. Users who pick items as others do, and only rate them otherwise, have another taste.
LEAST_CHOICE_EVIDENCE = 2
# In nats: how far its traits may speak against a profile with no taste. A long one runs out of
# popular items, and so differs from its generator's short ones.
MOST_DOUBT = 4
# In logs. A crowd with no taste whose lengths vary so much imitates people's, so they say nothing.
PEOPLES_SPREAD = 0.7


def find_crowds(sql: Executor, profiles: Profiles, taste_odds: Table, attackers: Table) -> Table:
    """(crowd_key, user_key, chance). `attackers` are the users who are known to be fake.

    Beside very odd fakes, even real users seem alike. So only the sharpest crowd stands, and any
    others must show again in the data without it.
    """
    members, has_others = _sharpest_crowd(sql, profiles, taste_odds, attackers)
    if not has_others:
        return members
    with sql.as_scratch():
        ratings = sql.scratch(
            "defending/detection/crowds/other_ratings", ratings=profiles.ratings, members=members
        )
        rest = describe_profiles(
            sql, ratings, profiles.scale, profiles.item_count, profiles.has_times
        )
        more = find_crowds(sql, rest, weigh_tastes(sql, rest, measure_tastes(sql, rest)), attackers)
    return sql.scratch(
        "defending/detection/crowds/more_members",
        members=members,
        more=more,
        seeds=1 + SEEDS_PER_SIGNAL * len(profiles.signals),
    )


def _sharpest_crowd(
    sql: Executor, profiles: Profiles, taste_odds: Table, attackers: Table
) -> tuple[Table, bool]:
    """Its members, and whether other users seem to form a crowd too."""
    trait_means = sql.scratch(
        "defending/detection/crowds/trait_means",
        rating_traits=profiles.rating_traits,
        traits=profiles.traits,
        choice_traits=len(CHOICE_TRAITS),
        fewest_ratings=FEWEST_RATINGS,
    )
    odds = sql.scratch(
        "defending/detection/crowds/seeds",
        user_signals=profiles.user_signals,
        trait_means=trait_means,
        taste_odds=taste_odds,
        seeds_per_signal=SEEDS_PER_SIGNAL,
        fewest_members=FEWEST_MEMBERS,
    )
    for _ in range(ROUNDS):
        earlier, shared = odds, {"trait_means": trait_means, "crowds": odds}
        odds = sql.scratch(
            "defending/detection/crowds/crowd_odds",
            taste_odds=taste_odds,
            most_doubt=MOST_DOUBT,
            peoples_spread=PEOPLES_SPREAD,
            trait_models=sql.scratch("defending/detection/crowds/trait_models", **shared),
            length_models=sql.scratch("defending/detection/crowds/length_models", **shared),
            users=trait_means.rows // len(profiles.traits),
            **shared,
            generator_freedom=GENERATOR_FREEDOM,
        )
        sql.drop(earlier)
    crowds = sql.keep(
        "defending/detection/crowds/crowds",
        odds=odds,
        attackers=attackers,
        fewest_members=FEWEST_MEMBERS,
        most_errors=MOST_ERRORS,
        taste_odds=taste_odds,
        taste_factor=TASTE_FACTOR,
        most_fringe=MOST_FRINGE,
        profiles=profiles.table,
        least_individuality=LEAST_INDIVIDUALITY,
        most_individuality=MOST_INDIVIDUALITY,
        least_choice_evidence=LEAST_CHOICE_EVIDENCE,
    )
    members = sql.scratch("defending/detection/crowds/crowd_members", odds=odds, crowds=crowds)
    has_others = members.rows > 0 and sql.value(
        "defending/detection/crowds/has_others", odds=odds, crowds=crowds, members=members
    )
    sql.drop(trait_means, odds)
    return members, has_others
