select count(bought_at) as known, count(*) filter (where isnan(bought_at)) as unreadable
from {{ lines }}
