-- Whether every line is complete and stands once. Equal hashes cost only a closer look.
select
    count(distinct hash({{ "group_id, " if is_grouped else "" }}basket_id, item_id)) = count(*)
    and count(basket_id) = count(*)
    and count(item_id) = count(*)
    {{ "and count(group_id) = count(*)" if is_grouped else "" }} as is_clean
from {{ lines }}
