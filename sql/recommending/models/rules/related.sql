-- One row per rule from one liked item to another, with its strength.
{% from "macros/tokens.sql" import is_like, item_of %}
select
    {{ item_of("antecedent[1]") }} as item_key,
    {{ item_of("token") }} as related_key,
    strength as score
from {{ edges }}
where len(antecedent) = 1 and {{ is_like("antecedent[1]") }} and {{ is_like("token") }}
