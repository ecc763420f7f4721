-- One row per confident rule with one item on its right.
{% from "macros/exact.sql" import at_least %}
select
    links.itemset_key,
    links.item_code as consequent_key,
    links.item_code & 0 as parent_key,
    links.item_key,
    links.item_code,
    links.count
from {{ subset_links }} as links
{% if barred %}
anti join {{ barred }} as barred on links.item_id = barred.item_id
{% endif %}
inner join {{ itemsets }} as antecedent on links.subset_key = antecedent.itemset_key
where {{ at_least("links.count", "antecedent.count", min_confidence) }}
{% if most_rows %}
limit {{ most_rows }}
{% endif %}
