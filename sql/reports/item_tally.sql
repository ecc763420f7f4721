-- One row per item that the table holds most often.
select item_id, count(*) as occurrences
from {{ table }}
group by item_id
order by occurrences desc, item_id asc
limit {{ most_rows }}
