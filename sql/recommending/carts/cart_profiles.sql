-- One row per cart and item in it.
--
-- Item 0, which no model knows, stands for all that were skipped. So a cart of only those still
-- gets what a model offers to anyone.
select distinct
    0 as scenario,
    ids.user_key,
    coalesce(matches.item_key, 0) as item_key,
    cast({{ points }} as bigint) as points
from {{ matches }} as matches
inner join {{ ids }} as ids on matches.basket_id is not distinct from ids.user_id
