-- One row per range of lengths, each twice as wide as the one before.
with lengths as (
    select count(*) as length
    from {{ table }}
    group by {{ owner }}
)

select cast(2 ** floor(log2(length)) as bigint) as shortest, count(*) as owners
from lengths
group by shortest
order by shortest
