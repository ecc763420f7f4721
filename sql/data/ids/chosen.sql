-- One row per id that the user named, with its place among them.
select row_number() over (order by min(position)) as position, id as {{ id }}
from {{ matches }}
group by id
