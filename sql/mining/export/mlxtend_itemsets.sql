-- One row per itemset, under the column names of mlxtend's apriori.
select {{ "group_id," if is_grouped else "" }} support, items as itemsets
from {{ itemsets }}
