-- One row per rating of a possible neighbor.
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
