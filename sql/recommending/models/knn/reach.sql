-- One row per item, with the most rows that it can bring to a profile, through its raters.
select ratings.scenario, ratings.item_key, sum(peers.ratings) * {{ rows_per_rating }} as reach
from {{ peer_ratings }} as ratings
inner join {{ peers }} as peers on ratings.peer_number = peers.peer_number
group by ratings.scenario, ratings.item_key
