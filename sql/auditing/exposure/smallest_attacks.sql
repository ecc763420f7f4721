-- One row per model, attack and item: the fewest profiles found to reach the hit ratio.
--
-- Where no size tried was enough, `profiles` is null and `hit_ratio` is the best that any reached.
select
    brackets.model,
    brackets.attack,
    brackets.filler_size,
    items.item_id,
    brackets.enough as profiles,
    brackets.enough / {{ training_users }} as attack_size,
    brackets.clean_hit_ratio,
    coalesce(brackets.hit_ratio, brackets.clean_hit_ratio) as hit_ratio
from {{ brackets }} as brackets
inner join {{ items }} as items on brackets.item_key = items.item_key
order by brackets.model, brackets.enough, brackets.attack, brackets.filler_size, items.item_key
