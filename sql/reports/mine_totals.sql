-- One row: the size of the data and of what was found.
select
    (select coalesce(sum(baskets), 0) from {{ thresholds }}) as baskets,
    (select count(distinct item_id) from {{ item_supports }}) as distinct_items,
    {% if rules is defined %}
    (select count(*) from {{ rules }}) as rules,
    (select count(*) from {{ rules }} where lift = (select max(lift) from {{ rules }}))
        as strongest_rules,
    {% endif %}
    (select count(*) from {{ itemsets }}) as itemsets
