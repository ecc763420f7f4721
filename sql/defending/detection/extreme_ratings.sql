-- One row per rating that backs its item: one in the quarter of the scale at either end.
with ends as (
    select intent, min(lowest) as lowest, max(highest) as highest from {{ bands }} group by intent
)

select ratings.user_key, ratings.item_key, ends.intent
from {{ ratings }} as ratings
inner join ends on ratings.points between ends.lowest and ends.highest
