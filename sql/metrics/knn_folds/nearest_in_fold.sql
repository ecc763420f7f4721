-- One row per held-out rating, with the closest peers who rated the item outside its fold.
{% from "macros/pearson.sql" import closeness, greatest_few %}
with users as (
    select distinct user_key from {{ profiles }}
),

asked as (
    select * from {{ hidden }}
    where user_key in (select user_key from users)
),

both_ways as (
    select fold, user_key, peer_key, weight from {{ weights }}
    union all
    select fold, peer_key as user_key, user_key as peer_key, weight from {{ weights }}
    where peer_key in (select user_key from users)
),

closest as (
    select
        asked.scenario,
        asked.user_key,
        asked.item_key,
        {{ greatest_few(closeness("pair.weight", "peer.peer_number"), size) }} as closest
    from {{ peer_ratings }} as peer
    inner join asked on peer.scenario = asked.scenario and peer.item_key = asked.item_key
    inner join both_ways as pair
        on peer.scenario = pair.fold
        and asked.user_key = pair.user_key
        and peer.peer_key = pair.peer_key
    group by asked.scenario, asked.user_key, asked.item_key
)

select closest.*, means.mean_rating
from closest
inner join {{ means }} as means
    on closest.scenario = means.scenario and closest.user_key = means.user_key
