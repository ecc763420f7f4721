-- One row per user and item that the user rated.
select
    {{ user }} as user_id,
    {{ item }} as item_id,
    avg(cast({{ rating }} as double)) as rating,
    max(try_cast({{ time }} as double)) as rated_at
from {{ rows }}
group by all
