-- One row per held-out rating, with the closest peers who rated the item outside its fold.
--
-- The heap skips null weights. A `where` on them would be pushed into the join, and slow it.
{% from "macros/pearson.sql" import closeness, greatest_few, pair_number %}
with users as (
    select distinct user_key from {{ profiles }}
),

asked as (
    select * from {{ hidden }}
    where user_key in (select user_key from users)
),

both_ways as (
    select {{ pair_number("peer_key", "user_key", stride) }} as pair_number, *
    from {{ weights }}
    union all
    select {{ pair_number("user_key", "peer_key", stride) }} as pair_number, *
    from {{ weights }}
    where peer_key in (select user_key from users)
),

offers as (
    select
        asked.scenario,
        asked.user_key,
        asked.item_key,
        peer.peer_number,
        case asked.scenario
            {% for fold in folds %}
            when {{ fold }} then pair.weight_{{ fold }}
            {% endfor %}
        end as weight
    from {{ peer_ratings }} as peer
    inner join asked on peer.scenario = asked.scenario and peer.item_key = asked.item_key
    inner join both_ways as pair
        on {{ pair_number("peer.peer_key", "asked.user_key", stride) }} = pair.pair_number
),

closest as (
    select
        scenario,
        user_key,
        item_key,
        {{ greatest_few(closeness("weight", "peer_number"), size) }} as closest
    from offers
    group by scenario, user_key, item_key
)

select closest.*, means.mean_rating
from closest
inner join {{ means }} as means
    on closest.scenario = means.scenario and closest.user_key = means.user_key
