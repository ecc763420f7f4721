-- One row per kind of source row that was dropped or merged: why, and how many there were.
with reasons as (
    select
        case
            when basket_id is null then 'with no basket'
            when item_id is null then 'with no item'
            {% if is_grouped %}
            when group_id is null then 'with no group'
            {% endif %}
        end as gap,
        *
    from {{ lines }}
    -- A row with neither is an empty row.
    where basket_id is not null or item_id is not null
)

select
    coalesce(gap, 'repeated in their basket') as reason,
    basket_id,
    item_id,
    case when gap is null then copies - 1 else copies end as rows
from reasons
where gap is not null or copies > 1
