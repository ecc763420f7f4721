-- One row per cart, with a key above those of the training users.
{% from "macros/ids.sql" import id_order %}
select
    cast({{ last_key }} + row_number() over (order by {{ id_order("basket_id") }}) as integer)
        as user_key,
    basket_id as user_id
from {{ lines }}
group by basket_id
