-- One row per reading of a profile, and node of the graph whose tokens it all holds.
{% from "macros/tokens.sql" import token %}
with tokens as (
    select readings.*, {{ token("profiles.item_key", "profiles.points > readings.cut") }} as token
    from {{ profiles }} as profiles
    inner join {{ readings }} as readings
        on profiles.scenario = readings.scenario and profiles.user_key = readings.user_key
),

longer_nodes as (select * from {{ members }} where size > 1),

token_holders as (
    select scenario, word, token, bit_or(own_bit) as holders
    from tokens
    where token in (select token from longer_nodes)
    group by scenario, word, token
),

node_holders as (
    select members.scenario, tokens.word, members.node, bit_and(tokens.holders) as holders
    from longer_nodes as members
    inner join token_holders as tokens
        on members.scenario = tokens.scenario and members.token = tokens.token
    group by members.scenario, tokens.word, members.node, members.size
    having count(*) = members.size and bit_and(tokens.holders) != 0
)

select readings.reading, nodes.node
from node_holders as nodes
inner join {{ readings }} as readings
    on nodes.scenario = readings.scenario and nodes.word = readings.word
where (nodes.holders & readings.own_bit) != 0
union all
select tokens.reading, members.node
from tokens
inner join {{ members }} as members
    on tokens.scenario = members.scenario and tokens.token = members.token
where members.size = 1
union all
select readings.reading, members.node
from {{ readings }} as readings
inner join {{ members }} as members on readings.scenario = members.scenario
where members.size = 0
