-- One row per rating of a possible neighbor.
--
-- Read in this order, a peer's rows all meet the same few groups, which stay in the cache.
{% from "macros/pearson.sql" import summable %}
select
    ratings.scenario,
    ratings.peer_key,
    peers.peer_number,
    ratings.item_key,
    {{ summable("ratings.points", is_wide) }} as points,
    ratings.deviation
from {{ peer_ratings }} as ratings
inner join {{ peers }} as peers
    on ratings.scenario = peers.scenario and ratings.peer_key = peers.peer_key
order by peers.peer_number
