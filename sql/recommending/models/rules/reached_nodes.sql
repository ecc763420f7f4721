-- One row per profile and node of the graph whose tokens the profile all holds.
--
-- A profile is read once for each of its cuts between likes and dislikes.
{% from "macros/tokens.sql" import token %}
with readings as (
    select distinct scenario, user_key, cut from {{ cuts }}
),

tokens as (
    select readings.*, {{ token("profiles.item_key", "profiles.points > readings.cut") }} as token
    from {{ profiles }} as profiles
    inner join readings
        on profiles.scenario = readings.scenario and profiles.user_key = readings.user_key
)

select tokens.scenario, tokens.user_key, tokens.cut, members.node
from tokens
inner join {{ members }} as members
    on tokens.scenario = members.scenario and tokens.token = members.token
group by tokens.scenario, tokens.user_key, tokens.cut, members.node, members.size
having count(*) = members.size
union all
select readings.scenario, readings.user_key, readings.cut, members.node
from readings
inner join {{ members }} as members on readings.scenario = members.scenario
where members.size = 0
