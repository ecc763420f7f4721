-- One row per item of the batch and item that shares a basket with it, itself included.
with lines as (
    select item_numbers, unnest(item_numbers) as item_number from {{ baskets }}
),

-- The remainders change nothing, but show DuckDB the range of the groups.
listed as (
    select
        cast(item_number - {{ batch.first }} as uinteger)
        % {{ batch.last - batch.first + 1 }} as item_place,
        unnest(item_numbers) as other_number
    from lines
    where item_number between {{ batch.first }} and {{ batch.last }}
),

counts as (
    select
        item_place,
        cast(other_number - {{ batch.first_other }} as uinteger)
        % {{ batch.last_other - batch.first_other + 1 }} as other_place,
        count(*) as count
    from listed
    group by all
)

select
    cast(item_place + {{ batch.first }} as integer) as item_number,
    cast(other_place + {{ batch.first_other }} as integer) as other_number,
    cast(count as integer) as count
from counts
