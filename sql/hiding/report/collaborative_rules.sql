-- One row per rule in the collaborative recommendation rule set of a hidden item: a rule of the
-- original data with that item alone on its right, and no more general one that is more confident.
--
-- Each rule's confidence is handed up to the frequent itemsets that are one item larger, and so on.
{% from "macros/bits.sql" import toggled %}
with recursive targets as (
    select
        minable.*,
        {{ toggled("minable.antecedent_key", "minable.consequent_key") }} as itemset_key,
        minable.count / minable.antecedent_count as confidence
    from {{ minable }} as minable
    semi join {{ secrets }} as secrets
        on minable.consequent = secrets.consequent and secrets.kind = 'item'
    where minable.is_stated
),

members as (
    select itemset_key, unnest(items) as item_id from {{ itemsets.table }}
    where size > 2
),

edges as materialized (
    select
        {{ toggled("members.itemset_key", "items.item_code") }} as smaller_key,
        members.itemset_key as larger_key
    from members
    inner join {{ itemsets["items"] }} as items on members.item_id = items.item_id
),

reached as (
    select itemset_key, consequent_key, confidence from targets
    union all
    select edges.larger_key, reached.consequent_key, max(reached.confidence) as confidence
    from reached
    inner join edges on reached.itemset_key = edges.smaller_key
    group by edges.larger_key, reached.consequent_key
)

select
    targets.antecedent,
    targets.consequent,
    targets.count,
    targets.count / {{ baskets }} as support,
    targets.confidence
from targets
anti join reached
    on
        targets.itemset_key = reached.itemset_key
        and targets.consequent_key = reached.consequent_key
        and targets.confidence < reached.confidence
