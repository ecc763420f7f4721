-- One row per training user and frequent token that the user holds.
select lines.scenario, lines.basket_id as user_key, lines.item_id as token
from {{ lines }} as lines
inner join {{ token_counts }} as counts
    on lines.scenario = counts.scenario and lines.item_id = counts.item_id
where counts.count >= counts.min_count
