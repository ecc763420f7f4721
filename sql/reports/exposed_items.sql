-- One row per item that the fewest fake profiles could get recommended, of those that are not yet.
select item_id, safe_below, likes
from {{ exposure }}
where safe_below > 0
order by safe_below asc, likes desc, item_id asc
limit {{ most_rows }}
