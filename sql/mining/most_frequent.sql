-- How many of the wanted most frequent rows there are, and the count of the last.
select count(*) as found, min(count) as least_count
from (
    select count from {{ results }}
    order by count desc
    limit {{ most }}
) as most_frequent
