"""The thresholds that every command that mines rules takes."""

from dataclasses import dataclass
from fractions import Fraction

from robustsql.commands.base import EngineOptions
from robustsql.errors import RobustSQLError
from robustsql.mining.itemsets import Limits, Support
from robustsql.mining.itemsets.search import MAX_ITEMSETS, MAX_RULES
from robustsql.options import (
    COUNT,
    NON_NEGATIVE,
    POSITIVE_SHARE,
    SHARE,
    Option,
    option,
    optional,
)


@dataclass(kw_only=True)
class ThresholdOptions(EngineOptions):
    min_support: Option[Fraction | None] = optional(
        POSITIVE_SHARE, "The least share of baskets that hold a frequent itemset."
    )
    min_count: Option[int | None] = optional(COUNT, "The same, as a number of baskets.")
    min_confidence: Option[Fraction | None] = optional(SHARE, "The least confidence of a rule.")
    min_lift: Option[Fraction | None] = optional(NON_NEGATIVE, "The least lift of a rule.")
    max_length: Option[int | None] = optional(COUNT, "The most items in an itemset or a rule.")
    max_itemsets: Option[int] = option(COUNT, MAX_ITEMSETS, "Refuse to find more itemsets.")
    max_rules: Option[int] = option(COUNT, MAX_RULES, "Refuse to find more rules.")

    def check(self) -> None:
        super().check()
        if self.min_support and self.min_count and not self.takes_share_and_count:
            raise RobustSQLError("Give --min-support or --min-count, not both.")

    @property
    def takes_share_and_count(self) -> bool:
        return False

    @property
    def support(self) -> Support | None:
        """The support that the user gave, if any."""
        if self.min_support is None and self.min_count is None:
            return None
        return Support(self.min_support or Fraction(0), self.min_count or 1)

    @property
    def limits(self) -> Limits:
        return Limits(self.max_itemsets, self.max_rules)
