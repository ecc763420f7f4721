-- One row per watched rule, with a first guess at its price.
--
-- A rule starts from the share of its baskets that must be edited. That is then scaled so that
-- the better of those baskets score about 1, the cost of a deletion.
{% from "hiding/cover/macros.sql" import scores, total, whole %}
with rules as (
    select
        cast(row_number() over () as integer) as rule,
        rules.is_sensitive,
        whole.itemset as whole_itemset,
        left_side.itemset as left_itemset,
        {{ "right_side.itemset" if guarded.min_lift else "cast(null as integer)" }}
            as right_itemset,
        rules.antecedent_count,
        rules.consequent_count,
        case when rules.is_sensitive then greatest(1 - rules.safety, 0) / rules.count else 0 end
            as price,
        cast(0 as double) as slope
    from {{ rules }} as rules
    inner join {{ itemsets }} as whole on rules.itemset_key = whole.itemset_key
    left join {{ itemsets }} as left_side on rules.antecedent_key = left_side.itemset_key
    left join {{ itemsets }} as right_side on rules.consequent_key = right_side.itemset_key
),

{{ scores("rules", effects, itemset_count) }},

scales as (
    select
        effects.itemset,
        sqrt(max(scores.score) * {{ total(whole("scores.score")) }} / count(*)) as scale
    from {{ effects }} as effects
    inner join scores on effects.deletion = scores.deletion
    group by effects.itemset
)

select rules.* replace (coalesce(rules.price / scales.scale, 0) as price)
from rules
left join scales on rules.whole_itemset = scales.itemset
