-- One row per minable rule x => y for the hidden item y, in the order of the frequency list.
{% from "hiding/macros.sql" import bar %}
with deleted as (
    select item_id, count(*) as count from {{ edits }}
    group by item_id
),

together as (
    select item_id, count(*) as count from {{ branch_lines }}
    group by item_id
),

pairs as (
    select
        together.item_id as left_id,
        hidden.item_id as right_id,
        frequencies.item_rank,
        together.count,
        frequencies.count - coalesce(deleted.count, 0) as antecedent_count,
        -- Every one of these baskets holds the hidden item.
        max(together.count) over () as consequent_count
    from together
    cross join {{ hidden }} as hidden
    inner join {{ frequency_list }} as frequencies on together.item_id = frequencies.item_id
    left join deleted on together.item_id = deleted.item_id
)

select *, row_number() over (order by item_rank) as step
from pairs
where left_id != right_id and count >= {{ bar("antecedent_count", "consequent_count", thresholds) }}
