-- One row per rating of an item that a training user rated, unless it is its profile's only one.
with ratings as (
    select scenario, user_key, item_key
    from {{ profiles }}
    qualify count(*) over (partition by scenario, user_key) > 1
)

select ratings.*, items.score, items.leaning
from ratings
inner join {{ popularity }} as items
    on ratings.scenario = items.scenario and ratings.item_key = items.item_key
