-- One row per item and item whose score it adds to.
--
-- A rare item may be nobody's neighbor. It then gets the items that add to its own score.
select neighbor_key as item_key, item_key as related_key, weight as score
from {{ weights }}
union all
select weights.item_key, weights.neighbor_key as related_key, weights.weight as score
from {{ weights }} as weights
anti join {{ weights }} as given on weights.item_key = given.neighbor_key
