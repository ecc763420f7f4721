-- One row per value of --group-by: its number, and how many baskets it has.
{% from "macros/ids.sql" import id_order %}
select
    cast(row_number() over (order by {{ id_order("group_id") }}) as integer) as scenario,
    count(distinct basket_id) as baskets,
    group_id
from {{ lines }}
group by group_id
