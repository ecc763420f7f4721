"""Learns from labelled users by logistic regression, and scores the rest."""

from dataclasses import dataclass

from robustsql.data.ratings import Ratings
from robustsql.data.reading import load_side_file
from robustsql.defending.detection.profiles import Profiles
from robustsql.engine import Executor, Name, Table
from robustsql.errors import RobustSQLError

HABITS = ("mean_rating", "rating_spread", "top_share")
PAIRED_ITEMS = 12
MOST_NEWTON_STEPS = 30
TOLERANCE = 1e-3
# The cut that gives the best F1 always lies below one half.
THRESHOLD = 0.35


@dataclass(frozen=True)
class Learned:
    # (user_key, score, is_flagged) and (user_key, weight, reason).
    scores: Table
    reasons: Table


def load_labels(sql: Executor, source: object, users: Table) -> Table:
    """(user_key, is_fake) for the labelled users who have ratings."""
    given = load_side_file(sql, source, ("user_id", "label"), "given_labels")
    labels = sql.keep("defending/detection/learning/labels", given=given, users=users)
    named, labelled_both_ways, fakes = sql.row(
        "defending/detection/learning/label_counts", given=given, labels=labels
    )
    if labelled_both_ways is not None:
        raise RobustSQLError(
            f"--labels calls user {labelled_both_ways!r} both fake and genuine. Keep one label."
        )
    if not labels.rows:
        raise RobustSQLError(
            "No user in --labels has a rating. Give a file of (user, 0 or 1) with the data's ids."
        )
    if fakes in (0, labels.rows):
        raise RobustSQLError(
            f"Every user in --labels is {'fake' if fakes else 'genuine'}. "
            "Label some of each kind (1 and 0), or leave out --labels."
        )
    sql.note(f"Learning from {fakes:,} fake and {labels.rows - fakes:,} genuine users.")
    if named > labels.rows:
        sql.note(f"Left out {named - labels.rows:,} labelled users who have no rating.")
    return labels


def learn(
    sql: Executor,
    ratings: Ratings,
    labels: Table,
    profiles: Profiles,
    members: Table,
    group_scores: Table,
) -> Learned:
    features = _features(sql, ratings, labels, profiles, group_scores)
    weights = _fit(sql, features, labels)
    sql.keep("defending/detection/learning/model", weights=weights)
    scores = sql.scratch(
        "defending/detection/learning/learned_scores",
        predictions=sql.scratch(
            "defending/detection/learning/predictions", features=features, weights=weights
        ),
        labels=labels,
        members=members,
        group_scores=group_scores,
        threshold=THRESHOLD,
    )
    reasons = sql.scratch(
        "defending/detection/learning/learned_reasons",
        features=features,
        weights=weights,
        labels=labels,
        scores=scores,
    )
    return Learned(scores, reasons)


def _features(
    sql: Executor, ratings: Ratings, labels: Table, profiles: Profiles, group_scores: Table
) -> Table:
    ties = sql.scratch(
        "defending/detection/learning/ties", ratings=ratings.table, paired_items=PAIRED_ITEMS
    )
    tied_labels = sql.keep("defending/detection/learning/tied_labels", ties=ties, labels=labels)
    sql.drop(ties)
    full_profiles = sql.scratch(
        "defending/detection/learning/full_profiles",
        profiles=profiles.table,
        ratings=ratings.table,
        scale=ratings.scale,
    )
    names = [*profiles.signals, *HABITS]
    user_signals = sql.scratch(
        "defending/detection/user_signals",
        profiles=full_profiles,
        signals=[Name(each) for each in names],
    )
    peer_signals = sql.scratch(
        "defending/detection/learning/peer_signals",
        ratings=ratings.table,
        user_signals=user_signals,
    )
    return sql.scratch(
        "defending/detection/learning/features",
        users=ratings.users,
        tied_labels=tied_labels,
        user_signals=user_signals,
        peer_signals=peer_signals,
        signal_names=names,
        group_scores=group_scores,
    )


def _fit(sql: Executor, features: Table, labels: Table) -> Table:
    examples = sql.scratch(
        "defending/detection/learning/examples", features=features, labels=labels
    )
    weights = sql.scratch("defending/detection/learning/first_weights", features=features)
    for _ in range(MOST_NEWTON_STEPS):
        predictions = sql.scratch(
            "defending/detection/learning/predictions", features=examples, weights=weights
        )
        system = sql.scratch(
            "defending/detection/learning/newton_system",
            examples=examples,
            predictions=predictions,
            weights=weights,
        )
        weights = sql.scratch(
            "defending/detection/learning/weights",
            newton_system=system,
            weights=weights,
            feature_count=weights.rows,
        )
        sql.drop(predictions, system)
        if sql.value("defending/detection/learning/largest_change", weights=weights) < TOLERANCE:
            return weights
    raise RobustSQLError(
        f"Learning did not settle in {MOST_NEWTON_STEPS} steps. "
        "Label more users, or leave out --labels."
    )
