-- One row per deletion that hides one rule: the shortest baskets that still hold both its items.
--
-- The paper rounds their number up, which is one too few when it is a whole number.
{% from "hiding/macros.sql" import bar %}
with rule as (
    select * from {{ pairs }}
    where step = {{ step }}
),

done as (
    select edits.basket_id from {{ edits }} as edits
    semi join rule on edits.item_id = rule.right_id
)

select lines.basket_id, rule.right_id as item_id, 'delete' as action
from {{ branch_lines }} as lines
inner join rule on lines.item_id = rule.left_id
anti join done on lines.basket_id = done.basket_id
qualify row_number() over (order by lines.shortness desc) >= {{ bar(
    "rule.antecedent_count", "(rule.consequent_count - (select count(*) from done))", thresholds
) }}
