"""The options of the recommenders."""

from dataclasses import dataclass
from fractions import Fraction

from robustsql.errors import RobustSQLError
from robustsql.options import (
    COUNT,
    NON_NEGATIVE,
    POSITIVE_SHARE,
    SHARE,
    Option,
    number,
    option,
    optional,
    switch,
    whole_number,
)

CORRELATION = number("X", "a number from -1 to 1", lambda x: -1 <= x <= 1)

# Thin evidence counts for less: else one fan puts an obscure item first in every list. The least
# similarity is low enough for two shared ratings, which is all that sparse data has.
DEFAULTS = {"min_similarity": Fraction(1, 100), "significance": 100}
PAPER_SETTINGS = {"min_similarity": Fraction(1, 10), "significance": 0, "shrinkage": 0}


@dataclass(kw_only=True)
class ModelOptions:
    """A mixin for the options of any command that fits a recommender."""

    paper: Option[bool] = switch("Use the robustness paper's settings, for models and attacks.")
    neighbors: Option[int | None] = optional(
        whole_number(1, 10_000),
        "kNN, slim: how many neighbors predict each item (default: 20, or 64 for slim).",
    )
    penalty: Option[Fraction] = option(
        NON_NEGATIVE, 25, "slim: the ridge penalty, to which each neighbor's count is added."
    )
    min_similarity: Option[Fraction] = option(
        CORRELATION, None, "The least similarity of a neighbor (default: 0.01; paper: 0.1)."
    )
    significance: Option[int] = option(
        whole_number(0),
        None,
        "Scale down a similarity that rests on fewer shared ratings (default: 100; paper: 0).",
    )
    shrinkage: Option[Fraction | None] = optional(
        NON_NEGATIVE,
        "Add this much neutral evidence to each estimate (default: 10 for kNN, 30 for segments, "
        "5 for capped rules; paper: 0).",
    )
    min_support: Option[Fraction | None] = optional(
        POSITIVE_SHARE, "Rules: the least support (default: chosen to suit the data)."
    )
    min_count: Option[int | None] = optional(COUNT, "Rules: the least support, as a count.")
    min_confidence: Option[Fraction] = option(SHARE, 0, "Rules: the least confidence.")
    min_lift: Option[Fraction | None] = optional(NON_NEGATIVE, "Rules: the least lift.")
    max_length: Option[int | None] = optional(
        COUNT, "Rules: the most items in a rule (default: 3, or 2 on purchases; paper: any)."
    )
    top_rules: Option[int | None] = optional(
        COUNT, "Rules: keep this many, by highest lift (default: 6000, unless capped as below)."
    )
    rules_per_antecedent: Option[int | None] = optional(
        COUNT, "Rules: keep this many of each antecedent's strongest (default: 50 on purchases)."
    )
    segments: Option[int] = option(
        whole_number(1, 200), 30, "k-means, PLSA: how many segments of users to find."
    )
    segment_neighbors: Option[int] = option(
        whole_number(1, 200), 10, "k-means, PLSA: how many segments predict each item."
    )
    iterations: Option[int | None] = optional(
        whole_number(1, 1000), "k-means, PLSA: the most iterations (default: 10, or 20 for PLSA)."
    )
    min_membership: Option[Fraction] = option(
        NON_NEGATIVE, 2, "PLSA: a member's Pr(user | segment) is above this many times 1/users."
    )

    def __post_init__(self) -> None:
        if self.min_support and self.min_count:
            raise RobustSQLError("Give --min-support or --min-count, not both.")
        for name, value in (PAPER_SETTINGS if self.paper else DEFAULTS).items():
            if getattr(self, name) is None:
                setattr(self, name, value)

    def shrinkage_or(self, default: int) -> Fraction:
        """Each model has its own default, since each weighs evidence in its own unit."""
        return Fraction(default) if self.shrinkage is None else self.shrinkage
