-- One row per rule that a pass keeps count of: to hide it, to keep it hidden, or to spare it.
--
-- Past the budget, the rules nearest to safety are left to the next pass, which few of them reach.
{% from "macros/bits.sql" import toggled %}
{% from "hiding/macros.sql" import bar %}
with rules as (
    select antecedent_key, consequent_key, count, antecedent_count, consequent_count, is_sensitive
    from {{ minable }}
    where
        (is_stated and not is_sensitive)
        -- Hiding x => y hides x => y, z as well, unless it is the lift that hides it.
        or (
            {{ "is_sensitive" if guarded.min_lift else "is_target" }}
            {{ "and not is_hidden_by_count" if has_both_sides else "" }}
        )
    {% if has_both_sides %}
    union
    -- Such a rule is watched as its itemset, which has no left side.
    select
        0 as antecedent_key,
        {{ toggled("antecedent_key", "consequent_key") }} as consequent_key,
        count,
        0 as antecedent_count,
        count as consequent_count,
        true as is_sensitive
    from {{ minable }}
    where is_hidden_by_count
    {% endif %}
    union
    -- Deletions can raise a rule's confidence or lift, and so bring a new secret out.
    select
        touched.rest_key as antecedent_key,
        touched.item_code as consequent_key,
        touched.count,
        rest.count as antecedent_count,
        touched.item_count as consequent_count,
        true as is_sensitive
    from {{ touched }} as touched
    inner join {{ itemsets }} as rest on touched.rest_key = rest.itemset_key
    {% if not guarded.min_lift %}
    semi join {{ touched }} as other on touched.rest_key = other.itemset_key
    {% endif %}
    where touched.is_hidden_item
),

measured as (
    select
        *,
        {{ toggled("antecedent_key", "consequent_key") }} as itemset_key,
        case
            when is_sensitive
                then {{ bar("antecedent_count", "consequent_count", guarded) }} - count
            else count - {{ bar("antecedent_count", "consequent_count", stated) }}
        end as safety
    from rules
),

wholes as (
    -- As text, the items break a tie in one way whatever their type.
    select distinct on (itemset_key) itemset_key, list_sort(cast(items as varchar[])) as spelling
    from {{ touched }}
)

select measured.*
from measured
inner join wholes on measured.itemset_key = wholes.itemset_key
window by_urgency as (
    partition by measured.is_sensitive
    order by measured.safety, measured.count, wholes.spelling
)
qualify rank() over by_urgency = 1 or sum(measured.count) over by_urgency <= {{ budget }}
