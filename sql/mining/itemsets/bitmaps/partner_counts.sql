-- The needed pairs' heads, the most partners in one scenario, and those of the mean pair's head.
with heads as (
    select count(*) as partners, max(partner_place) as last_place from {{ pairs }}
    group by head_rank
)

select
    count(*) as heads,
    max(last_place) + 1 as partners,
    sum(partners * partners) / sum(partners) as usual_partners
from heads
