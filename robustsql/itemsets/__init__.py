"""Frequent itemsets, level by level, with bit-parallel support counting."""

from robustsql.itemsets.apriori import Itemsets, mine_itemsets
from robustsql.itemsets.search import Baskets, Limits, Support

__all__ = ["Baskets", "Itemsets", "Limits", "Support", "mine_itemsets"]
