-- One row per user who rates as many of the segment's items highly as anyone does.
{% from "auditing/attacks/macros.sql" import is_high %}
select user_key
from {{ ratings }}
where list_contains({{ segment_items }}, item_key) and {{ is_high("points", scale) }}
group by user_key
qualify rank() over (order by count(*) desc) = 1
