-- How many of an earlier release's basket ids the source has too, how many of those baskets lie
-- wholly within the source's, and whether the two have an item in common.
with earlier as (
    select basket_text, item_text from {{ earlier }}
    where release = {{ release }}
),

baskets as (
    select count(*) = count(source.item_text) as is_within
    from earlier
    semi join {{ source }} as known on earlier.basket_text = known.basket_text
    left join {{ source }} as source
        on earlier.basket_text = source.basket_text and earlier.item_text = source.item_text
    group by earlier.basket_text
),

common_items as (
    select earlier.item_text from earlier
    semi join {{ source }} as source on earlier.item_text = source.item_text
)

select
    count(*) as shared,
    count(*) filter (where is_within) as within,
    (select count(*) from common_items) > 0 as has_common_item
from baskets
