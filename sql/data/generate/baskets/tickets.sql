-- One row per ticket of a lottery, in which an outcome has as many tickets as its weight.
--
-- A weighted draw is then an equality join on a uniform one.
with blocks as (
    select outcome, weight, cast(sum(weight) over (order by outcome) as bigint) as block_end
    from {{ weights }}
)

select unnest(range(block_end - weight, block_end)) as ticket, outcome
from blocks
