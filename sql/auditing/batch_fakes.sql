-- One row per fake rating that a batch uses.
with needed as (
    select target_key, max(last_key) as last_key from {{ batch }} group by target_key
)

select fakes.target_key, fakes.user_key, fakes.item_key, fakes.points
from {{ fake_ratings }} as fakes
inner join needed on fakes.target_key = needed.target_key and fakes.user_key <= needed.last_key
where fakes.campaign = {{ campaign_number }}
