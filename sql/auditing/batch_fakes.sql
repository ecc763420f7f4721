-- One row per fake rating that a batch uses.
with needed as (
    select group_key, campaign, target_key, max(last_key) as last_key
    from {{ batch }}
    group by group_key, campaign, target_key
)

select needed.group_key, fakes.user_key, fakes.item_key, fakes.points
from {{ fake_ratings }} as fakes
inner join needed on fakes.campaign = needed.campaign and fakes.target_key = needed.target_key
where fakes.user_key <= needed.last_key
