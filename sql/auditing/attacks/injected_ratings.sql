-- One row per injected rating. Every target of every attack has accounts of its own.
select
    {{ attack }} as attack,
    target_key,
    cast(
        user_key + {{ earlier_accounts }}
        + {{ profiles }} * (dense_rank() over (order by target_key) - 1) as integer
    ) as user_key,
    item_key,
    points
from {{ fake_ratings }}
