-- One row per edge of the Frequent Itemset Graph: from an itemset, to one with a token more.
--
-- Edges from the root, the empty itemset, stand outside the cap on the number of rules.
{% from "macros/exact.sql" import at_least %}
with rules as (
    select
        scenario,
        antecedent,
        consequent[1] as token,
        count,
        count / baskets as support,
        count / antecedent_count as confidence,
        count * baskets / (antecedent_count * consequent_count) as lift
    from {{ rules }}
),

edges as (
    select * from rules
    qualify
        row_number() over (
            partition by scenario order by lift desc, count desc, antecedent asc, token asc
        ) <= {{ top_rules }}
    union all
    select
        scenario,
        [] as antecedent,
        item_id as token,
        count,
        count / baskets as support,
        count / baskets as confidence,
        1 as lift
    from {{ items }}
    where {{ at_least("count", "baskets", min_confidence) }} and {{ min_lift }} <= 1
)

select cast(dense_rank() over (order by scenario, antecedent) as integer) as node, *
from edges
