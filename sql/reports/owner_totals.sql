-- One row: the size of a table of users' or baskets' items.
select
    count(*) as lines,
    count(distinct {{ owner }}) as owners,
    count(distinct item_id) as catalogue
from {{ table }}
