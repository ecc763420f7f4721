-- One row per item, with how many ratings its raters gave: the most rows it brings to a profile.
select ratings.scenario, ratings.item_key, sum(peers.ratings) as reach
from {{ peer_ratings }} as ratings
inner join {{ peers }} as peers on ratings.peer_number = peers.peer_number
group by ratings.scenario, ratings.item_key
