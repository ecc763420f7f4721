-- One row per item and other item that is similar enough to be its neighbor.
{% if pairs %}
with items as (
    select distinct profile_number, user_key as item_key from {{ active }}
)

select items.item_key, pairs.peer_number, pairs.shared_items as shared_users, pairs.closeness
from {{ pairs }} as pairs
inner join items on pairs.profile_number = items.profile_number
{% else %}
select
    cast(null as integer) as item_key,
    cast(null as integer) as peer_number,
    cast(null as integer) as shared_users,
    cast(null as bigint) as closeness
where false
{% endif %}
