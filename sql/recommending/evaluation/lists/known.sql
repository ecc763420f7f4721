-- One row per rating that a tested list is made from: all of its user's that are not hidden.
{% from "macros/scores.sql" import same_pair %}
with lists as (
    select distinct scenario, user_key from {{ hidden }}
),

profiles as (
    select lists.scenario, ratings.user_key, ratings.item_key, ratings.points
    from {{ split }} as ratings
    inner join lists on ratings.user_key = lists.user_key
)

select profiles.*
from profiles
anti join {{ hidden }} as hidden on {{ same_pair("profiles", "hidden") }}
