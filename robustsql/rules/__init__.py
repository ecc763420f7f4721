"""Association rules from frequent itemsets."""

from robustsql.rules.generation import mine_rules

__all__ = ["mine_rules"]
