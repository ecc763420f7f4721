-- Per number of implied items: the level's rows, and the candidates that they will give.
select
    bit_count(implied) as implied_items,
    count(*) as cores,
    sum(case when is_open then bit_count(later_bits) else 0 end) as candidates
from {{ level }}
group by all
