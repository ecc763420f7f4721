-- One row per itemset: how many baskets hold all of its items.
select items, size, count, count / baskets as support
from {{ itemsets }}
