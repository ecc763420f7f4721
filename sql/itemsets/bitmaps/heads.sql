-- One row per item and basket that holds it, with the basket's bit in that item's bitmaps.
--
-- Each item numbers just its own baskets, so bitmaps are short and dense. Rows come out by block
-- of baskets and then by item, which keeps the joins and counts that follow within the cache.
with lines as (
    select cast(rowid as integer) as basket_key, unnest(ranks) as head_rank from {{ basket_ranks }}
),

blocks as (
    select basket_key, head_rank, basket_key // {{ block_size }} as block from lines
)

select
    basket_key,
    head_rank,
    cast(
        cast(block as bigint) * {{ block_size }} + row_number() over (
            partition by {{ "block, " if basket_ranks.rows > block_size else "" }}head_rank
        ) - 1 as bigint
    ) as position
from blocks
