-- One row per held-out rating, with the item's ratings by the closest peers, outside its fold.
--
-- Each fold has its own joins, which then carry one column of weights and only the similar pairs.
{% from "macros/pearson.sql" import closeness, greatest_few, pair_number %}
with
{% for fold in folds %}
pairs_{{ fold }} as (
    select user_key, peer_key, weight_{{ fold }} as weight from {{ weights }}
    union all
    select peer_key as user_key, user_key as peer_key, weight_{{ fold }} as weight
    from {{ weights }}
    where is_mutual
),
{% endfor %}

asked as (
    select * from {{ steps }}
    where user_key in (select user_key from {{ profiles }})
)

{% for fold in folds %}
select
    asked.rating_number,
    {{ greatest_few(closeness("pairs.weight", "peer.rating_number"), size) }} as closest
from {{ steps }} as peer
inner join asked on peer.item_key = asked.item_key
inner join pairs_{{ fold }} as pairs
    on {{ pair_number("peer.user_key", "asked.user_key", stride) }}
    = {{ pair_number("pairs.peer_key", "pairs.user_key", stride) }}
where asked.fold = {{ fold }} and peer.fold != {{ fold }} and pairs.weight is not null
group by asked.rating_number
{{ "union all" if not loop.last else "" }}
{% endfor %}
