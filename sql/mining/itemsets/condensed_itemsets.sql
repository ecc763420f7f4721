-- One row per closed itemset (no superset has its count) or maximal one (none is frequent).
select itemsets.*
from {{ itemsets }} as itemsets
anti join {{ subset_links }} as supersets
    on itemsets.itemset_key = supersets.subset_key
    {% if kind == "closed" %}
    and itemsets.count = supersets.count
    {% endif %}
