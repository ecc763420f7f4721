-- One row per profile and node of the graph whose tokens the profile all holds.
--
-- A profile is read once for each of its cuts between likes and dislikes. Each reading has a bit
-- in a word, so that a node of several tokens is checked against a word of readings at once.
{% from "macros/bits.sql" import bit %}
{% from "macros/tokens.sql" import token %}
{% set WORD_BITS = 63 %}
with numbered as (
    select
        scenario,
        user_key,
        cut,
        row_number() over (partition by scenario order by user_key, cut) - 1 as place
    from {{ cuts }}
    group by scenario, user_key, cut
),

readings as (
    select
        scenario,
        user_key,
        cut,
        place // {{ WORD_BITS }} as word,
        {{ bit("cast(place % " ~ WORD_BITS ~ " as integer)") }} as own_bit
    from numbered
),

tokens as (
    select readings.*, {{ token("profiles.item_key", "profiles.points > readings.cut") }} as token
    from {{ profiles }} as profiles
    inner join readings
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

select readings.scenario, readings.user_key, readings.cut, nodes.node
from node_holders as nodes
inner join readings on nodes.scenario = readings.scenario and nodes.word = readings.word
where (nodes.holders & readings.own_bit) != 0
union all
select tokens.scenario, tokens.user_key, tokens.cut, members.node
from tokens
inner join {{ members }} as members
    on tokens.scenario = members.scenario and tokens.token = members.token
where members.size = 1
union all
select readings.scenario, readings.user_key, readings.cut, members.node
from readings
inner join {{ members }} as members on readings.scenario = members.scenario
where members.size = 0
