-- How many items can be recommended already, and the range of the bounds on the rest.
select
    count(case when safe_below = 0 then 1 end) as recommendable,
    min(nullif(safe_below, 0)) as lowest,
    quantile_disc(nullif(safe_below, 0), 0.5) as middle
from {{ exposure }}
