-- One row per minable rule, and per named itemset that is frequent, whose antecedent is empty.
--
-- A rule is sensitive if it gives a secret away, and a target if hiding it is the very aim: with c
-- hidden, b => c is a target, and b => a, c is only sensitive. Where the secret is an itemset or is
-- on the rule's left, deleting it need not lower the confidence: the count must hide the rule.
{% from "macros/bits.sql" import toggled %}
{% from "hiding/macros.sql" import bar %}
with members as (
    select itemset_key, items, count, baskets, unnest(items) as item_id from {{ itemsets }}
),

holders as (
    select
        members.itemset_key,
        members.items,
        members.count,
        members.baskets,
        secrets.kind,
        secrets.antecedent,
        len(members.items) = len(secrets.consequent) as is_exact
    from members
    inner join {{ secrets }} as secrets on members.item_id = secrets.consequent[1]
    where secrets.kind = 'item' or list_has_all(members.items, secrets.consequent)
),

exposures as (
    select
        rules.antecedent_key,
        rules.consequent_key,
        holders.is_exact as is_target,
        false as is_hidden_by_count
    from {{ rules }} as rules
    inner join holders on rules.consequent_key = holders.itemset_key
    where holders.kind = 'item' or (holders.kind = 'rule' and rules.antecedent = holders.antecedent)
    {% if has_both_sides %}
    union all
    select rules.antecedent_key, rules.consequent_key, true as is_target, true as is_hidden_by_count
    from {{ rules }} as rules
    inner join holders on rules.antecedent_key = holders.itemset_key
    where holders.kind = 'item'
    {% endif %}
    {% if has_named_itemsets %}
    union all
    select rules.antecedent_key, rules.consequent_key, true as is_target, true as is_hidden_by_count
    from {{ rules }} as rules
    inner join holders
        on {{ toggled("rules.antecedent_key", "rules.consequent_key") }} = holders.itemset_key
    where holders.kind = 'itemset'
    {% endif %}
),

sensitive as (
    select
        antecedent_key,
        consequent_key,
        bool_or(is_target) as is_target,
        bool_or(is_hidden_by_count) as is_hidden_by_count
    from exposures
    group by antecedent_key, consequent_key
)

select
    rules.antecedent,
    rules.consequent,
    rules.antecedent_key,
    rules.consequent_key,
    rules.count,
    rules.antecedent_count,
    rules.consequent_count,
    sensitive.is_target is not null as is_sensitive,
    coalesce(sensitive.is_target, false) as is_target,
    coalesce(sensitive.is_hidden_by_count, false) as is_hidden_by_count,
    -- With a margin, the search went below the thresholds that the user stated.
    rules.count >= {{ bar("rules.antecedent_count", "rules.consequent_count", stated) }}
        as is_stated
from {{ rules }} as rules
left join sensitive
    on
        rules.antecedent_key = sensitive.antecedent_key
        and rules.consequent_key = sensitive.consequent_key
{% if has_named_itemsets %}
union all
select distinct
    antecedent,
    items as consequent,
    0 as antecedent_key,
    itemset_key as consequent_key,
    count,
    0 as antecedent_count,
    count as consequent_count,
    true as is_sensitive,
    true as is_target,
    true as is_hidden_by_count,
    count >= {{ stated.min_count }} as is_stated
from holders
where kind = 'itemset' and is_exact
{% endif %}
