-- One row per watched rule, with its counts as they stand. A sensitive rule is open while its
-- `need`, the number of deletions that would hide it, is above 0. It needs at most those that
-- can be made.
{% from "hiding/macros.sql" import bar, confidence_bar %}
with holders as (
    select itemset, count(*) as deletions from {{ effects }}
    group by itemset
),

counts as (
    select
        itemsets.itemset,
        coalesce(holders.deletions, 0) // len(itemsets.deletable_items) as free_count,
        free_count{{ " + fixed.baskets" if fixed_counts else "" }} as count
    from {{ itemsets }} as itemsets
    {% if fixed_counts %}
    inner join {{ fixed_counts }} as fixed on itemsets.itemset = fixed.itemset
    {% endif %}
    left join holders on itemsets.itemset = holders.itemset
),

counted as (
    select
        rules.rule,
        rules.is_sensitive,
        rules.whole_itemset,
        rules.left_itemset,
        rules.right_itemset,
        rules.price,
        rules.slope,
        whole.count,
        whole.free_count,
        coalesce(left_side.count, rules.antecedent_count) as antecedent_count,
        coalesce(right_side.count, rules.consequent_count) as consequent_count
    from {{ prices }} as rules
    inner join counts as whole on rules.whole_itemset = whole.itemset
    left join counts as left_side on rules.left_itemset = left_side.itemset
    left join counts as right_side on rules.right_itemset = right_side.itemset
)

select
    * exclude (free_count),
    case
        when is_sensitive then least(
            free_count, count + 1 - {{ bar("antecedent_count", "consequent_count", guarded) }}
        )
    end as need,
    need as planned_need,
    case when is_sensitive then {{ guarded.min_count }} else {{ stated.min_count }} end
        as min_count,
    case
        when is_sensitive then {{ confidence_bar("consequent_count", guarded) }}
        else {{ confidence_bar("consequent_count", stated) }}
    end as min_confidence
from counted
-- Counts only fall, so a hidden rule can come back only if it is frequent and its bar can fall.
where
    not is_sensitive
    or need > 0
    or (count >= min_count and coalesce(left_itemset, right_itemset) is not null)
