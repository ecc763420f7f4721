-- One row per distinct line that is repeated or incomplete, with how often it is there.
--
-- A repeated item is first found at an earlier place than its own. That search is quadratic, so a
-- long basket is opened only if it has fewer distinct items than lines.
{% from "engine/macros.sql" import distinct_count with context %}
{% set basket = "group_id, basket_id" if is_grouped else "basket_id" %}
with searched as (
    select
        {{ basket }},
        numbers,
        unnest(numbers) as item_number,
        generate_subscripts(numbers, 1) as place
    from {{ baskets }}
    where len(numbers) between 2 and {{ longest_searched }}
),

opened as (
    select {{ basket }}, unnest(numbers) as item_number
    from {{ baskets }}
    where
        case
            when len(numbers) > {{ longest_searched }}
                then {{ distinct_count("numbers", items.rows) }} < len(numbers)
        end
),

repeats as (
    select {{ basket }}, item_number, count(*) + 1 as copies
    from searched
    where list_position(numbers, item_number) < place
    group by all
    union all
    select {{ basket }}, item_number, count(*) as copies
    from opened
    group by all
    having count(*) > 1
)

select {{ basket }}, items.item_id, repeats.copies, true as is_complete
from repeats
inner join {{ items }} as items on repeats.item_number = items.item_number
union all
select {{ basket }}, item_id, count(*) as copies, false as is_complete
from {{ lines }}
where basket_id is null or item_id is null {{ "or group_id is null" if is_grouped else "" }}
group by all
