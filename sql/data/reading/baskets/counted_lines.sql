-- One row per distinct line of the source, with how often it is there.
select *, count(*) as copies
from {{ lines }}
group by all
