-- At most one row: the most confident minable rule x => y not yet tried, by a scan of all lines.
{% from "hiding/macros.sql" import bar %}
with holders as (
    select lines.basket_id from {{ lines }} as lines
    semi join {{ hidden }} as hidden on lines.item_id = hidden.item_id
),

counts as (
    select lines.item_id, count(holders.basket_id) as count, count(*) as antecedent_count
    from {{ lines }} as lines
    left join holders on lines.basket_id = holders.basket_id
    group by lines.item_id
),

pairs as (
    select
        counts.item_id as left_id,
        hidden.item_id as right_id,
        frequencies.item_rank,
        counts.count,
        counts.antecedent_count,
        max(counts.count) over () as consequent_count
    from counts
    cross join {{ hidden }} as hidden
    inner join {{ frequency_list }} as frequencies on counts.item_id = frequencies.item_id
)

select pairs.*
from pairs
{% if tried %}
anti join {{ tried }} as tried on pairs.left_id = tried.left_id
{% endif %}
where
    pairs.left_id != pairs.right_id
    and pairs.count >= {{ bar("pairs.antecedent_count", "pairs.consequent_count", thresholds) }}
order by pairs.count / pairs.antecedent_count desc, pairs.item_rank asc
limit 1
