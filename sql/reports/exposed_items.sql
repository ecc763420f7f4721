-- One row per item that the fewest fake profiles could get recommended, of those that are not yet.
select item_id, safe_below, likes
from {{ exposure }}
where safe_below > 0
order by rank, item_id
limit {{ most_rows }}
