-- One row: how many items the rules can recommend already, and what the others would take.
select
    count(*) as catalogue,
    count(*) filter (where safe_below = 0) as recommendable,
    min(safe_below) filter (where safe_below > 0) as fewest,
    quantile_disc(safe_below, 0.5) filter (where safe_below > 0) as middle,
    count(*) filter (
        where safe_below = (select min(nullif(safe_below, 0)) from {{ exposure }})
    ) as tied
from {{ exposure }}
