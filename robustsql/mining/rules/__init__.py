"""Association rules from frequent itemsets."""

from robustsql.mining.rules.generation import mine_rules
from robustsql.mining.rules.pruning import CORRECTIONS, non_redundant, tested

__all__ = ["CORRECTIONS", "mine_rules", "non_redundant", "tested"]
