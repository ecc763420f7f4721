"""Frequent itemsets, level by level, with bit-parallel support counting."""

from robustsql.mining.itemsets.apriori import Itemsets, mine_itemsets
from robustsql.mining.itemsets.search import Limits, Support

__all__ = ["Itemsets", "Limits", "Support", "mine_itemsets"]
