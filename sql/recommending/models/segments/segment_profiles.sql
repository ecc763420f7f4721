-- One row per segment and item that its members rated: how many did, and how far above their own
-- mean ratings they put it, on average.
{% from "macros/segments.sql" import exact_sum %}
{% set grain = 2 ** 40 / span %}
select
    members.scenario,
    members.segment,
    ratings.item_key,
    count(*) as raters,
    {{ exact_sum("ratings.deviation * " ~ grain) }} / {{ grain }} / (count(*) + {{ shrinkage }})
        as deviation
from {{ deviations }} as ratings
inner join {{ members }} as members
    on ratings.scenario = members.scenario and ratings.peer_key = members.user_key
group by members.scenario, members.segment, ratings.item_key
