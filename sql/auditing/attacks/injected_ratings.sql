-- One row per injected rating. Every target of every attack has accounts of its own.
--
-- A campaign that is spread over its targets takes their profiles in turn, up to its size.
with numbered as (
    select *, dense_rank() over (order by user_key, target_key) as turn from {{ fake_ratings }}
)

select
    {{ attack }} as attack,
    target_key,
    cast({{ last_key }} + dense_rank() over (order by target_key, user_key) as integer) as user_key,
    item_key,
    points
from numbered
where turn <= {{ most_accounts }}
