-- One row per group of fakes, probe, unrated item and fake who rated it and passes the item's bar.
--
-- A fake `is_sure` of a seat where there is a free one for every fake who rated the item.
{% from "macros/pearson.sql" import vote, weight_in %}
with profiles as (select distinct profile_number, user_key as probe_key from {{ active }}),

similar_fakes as (
    select profiles.probe_key, similarities.peer_number, similarities.closeness
    from {{ similarities }} as similarities
    inner join profiles on similarities.profile_number = profiles.profile_number
),

-- No weight passes the bar of an item that the probe has rated.
bars as (
    select user_key as probe_key, item_key, bar, free_seats from {{ tallies }}
    where user_key in (select probe_key from profiles)
    union all
    select user_key as probe_key, item_key, cast(1e13 as bigint) as bar, 0 as free_seats
    from {{ probes }}
    where user_key in (select probe_key from profiles)
)

select
    fakes.group_key,
    similar_fakes.probe_key,
    fakes.item_key,
    fakes.fake_key,
    similar_fakes.closeness,
    {{ vote(weight_in("similar_fakes.closeness"), "fakes.deviation", scale) }} as vote,
    fakes.raters <= coalesce(bars.free_seats, {{ size }}) as is_sure
from {{ fake_raters }} as fakes
inner join similar_fakes on fakes.peer_number = similar_fakes.peer_number
left join bars on similar_fakes.probe_key = bars.probe_key and fakes.item_key = bars.item_key
where bars.bar is null or {{ weight_in("similar_fakes.closeness") }} > bars.bar
