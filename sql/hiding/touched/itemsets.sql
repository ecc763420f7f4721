-- One row per frequent itemset that holds an anchor, and per subset of one.
{% from "macros/bits.sql" import toggled %}
with found as (
    select item_code as itemset_key, [item_id] as items, 1 as size, count, false as is_touched
    from {{ items }}
    union all
    select
        {{ toggled("partners.itemset_key", "anchors.item_code") }} as itemset_key,
        list_sort(partners.items || [anchors.item_id]) as items,
        partners.size + 1 as size,
        partners.count,
        true as is_touched
    from {{ partners }} as partners
    inner join {{ anchors }} as anchors on partners.scenario = anchors.scenario
    {% if counts %}
    union all
    select
        counts.itemset_key,
        any_value(partners.items) as items,
        any_value(partners.size) as size,
        counts.count,
        false as is_touched
    from {{ partners }} as partners
    inner join {{ counts }} as counts on partners.itemset_key = counts.itemset_key
    group by counts.itemset_key, counts.count
    {% endif %}
)

select 0 as scenario, *, cast({{ baskets }} as bigint) as baskets from found
