-- One row per band of ratings that an attacker could give a target: each end of the scale, and the
-- quarter of the scale at that end.
{% set quarter = [(scale.highest - scale.lowest) // 4, scale.step] | max %}
{% set reach = [quarter, (scale.highest - scale.lowest) // 3] | min %}
with bands (band_key, intent, lowest, highest) as (
    values
    (1, 'push', {{ scale.highest }}, {{ scale.highest }}),
    (2, 'push', {{ scale.highest - reach }}, {{ scale.highest }}),
    (3, 'nuke', {{ scale.lowest }}, {{ scale.lowest }}),
    (4, 'nuke', {{ scale.lowest }}, {{ scale.lowest + reach }})
),

point_counts as (
    select points, count(*) as ratings from {{ ratings }} group by points
)

select
    bands.*,
    sum(point_counts.ratings) / (select count(*) from {{ ratings }}) as share
from bands
inner join point_counts on point_counts.points between bands.lowest and bands.highest
-- Where every rating is the same, an item can be pushed but not nuked.
where bands.intent = 'push' or bands.highest < {{ scale.highest }}
group by bands.band_key, bands.intent, bands.lowest, bands.highest
