-- One row per profile and one of its best new items: the scores and their ranks, in one pass.
{% from "macros/pearson.sql" import closeness, greatest_few, peer_number_in, weight_in %}
{# A profile and an item are one number, with 23 bits for the item. #}
{% set SPAN = 2 ** 23 %}
{# Scores are rounded to this many parts of 1, as in macros/scores.sql. #}
{% set PARTS = "1e10" %}
with offers as (
    select
        profiles.profile_number * {{ SPAN }} as first_pair,
        unnest(lists.item_keys) as item_key,
        unnest(lists.weights) as weight
    from {{ profiles }} as profiles
    inner join {{ lists }} as lists
        on profiles.scenario = lists.scenario and profiles.item_key = lists.neighbor_key
),

-- An item that the profile holds gets a weight that no sum can make up for.
terms as (
    select first_pair + item_key as pair, weight from offers
    union all
    select profile_number * {{ SPAN }} + item_key as pair, -1e9 as weight from {{ profiles }}
),

sums as (
    select pair, sum(weight) as score from terms
    group by pair
),

heaps as (
    select
        pair >> 23 as profile_number,
        {{ greatest_few(
            closeness("cast(round(score * " ~ PARTS ~ ") as bigint)", "(pair & " ~ (SPAN - 1) ~ ")"), top
        ) }} as best
    from sums
    where score > 0
    group by all
),

places as (
    select profile_number, generate_subscripts(best, 1) as rank, unnest(best) as packed from heaps
),

owners as (
    select distinct scenario, user_key, profile_number from {{ profiles }}
)

select
    owners.scenario,
    owners.user_key,
    places.rank,
    {{ peer_number_in("places.packed") }} as item_key,
    {{ weight_in("places.packed") }} / {{ PARTS }} as score
from places
inner join owners on places.profile_number = owners.profile_number
