-- The first typed value that stands for no id, or for several.
select text, list(cast(id as varchar) order by id) filter (where id is not null) as ids
from {{ matches }}
group by position, text
having count(id) != 1
order by position
limit 1
