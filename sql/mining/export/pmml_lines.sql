-- One row per line of a PMML 4.4 association model.
{% macro attribute(name, value) -%}
' {{ name }}="' || cast({{ value }} as varchar) || '"'
{%- endmacro %}
{# A parser would turn a bare tab or line break in an attribute into a space. #}
{% macro escaped(column) -%}
{% set so_far = namespace(text="cast(%s as varchar)" | format(column)) %}
{% for code in (38, 60, 62, 34, 9, 10, 13) %}
{% set so_far.text = "replace(%s, chr(%d), '&#%d;')" | format(so_far.text, code, code) %}
{% endfor %}
{{ so_far.text }}
{%- endmacro %}
with sides as (
    select antecedent as items from {{ rules }}
    union
    select consequent as items from {{ rules }}
),

itemsets as (select items, row_number() over (order by items) as number from sides),

members as (select number, unnest(items) as item_id from itemsets),

items as (
    select item_id, row_number() over (order by item_id) as number from members
    group by item_id
),

totals as (
    select
        *,
        (select count(*) from items) as items,
        (select count(*) from itemsets) as itemsets,
        (select count(*) from {{ rules }}) as rules
    from {{ thresholds }}
),

head as (
    select
        1 as part,
        0 as number,
        '<?xml version="1.0" encoding="UTF-8"?>
<PMML xmlns="http://www.dmg.org/PMML-4_4" version="4.4">
<Header><Application name="robustsql"' || {{ attribute("version", version) }} || '/></Header>
<DataDictionary numberOfFields="2">
<DataField name="basket_id" optype="categorical" dataType="string"/>
<DataField name="item_id" optype="categorical" dataType="string"/>
</DataDictionary>
<AssociationModel functionName="associationRules"'
        || {{ attribute("numberOfTransactions", "baskets") }}
        || {{ attribute("minimumSupport", "min_count / baskets") }}
        || {{ attribute("minimumConfidence", "min_confidence") }}
        || {{ attribute("numberOfItems", "items") }}
        || {{ attribute("numberOfItemsets", "itemsets") }}
        || {{ attribute("numberOfRules", "rules") }} || '>
<MiningSchema>
<MiningField name="basket_id" usageType="group"/>
<MiningField name="item_id" usageType="active"/>
</MiningSchema>' as line
    from totals
),

{% if has_names %}
names as (
    select unnest(antecedent) as item_id, unnest(antecedent_names) as name from {{ rules }}
    union
    select unnest(consequent) as item_id, unnest(consequent_names) as name from {{ rules }}
),
{% endif %}

item_lines as (
    select
        2 as part,
        number,
        '<Item' || {{ attribute("id", "number") }}
        || {{ attribute("value", escaped("items.item_id")) }}
        {% if has_names %}
        || {{ attribute("mappedValue", escaped("name")) }}
        {% endif %}
        || '/>' as line
    from items
    {% if has_names %}
    inner join names on items.item_id = names.item_id
    {% endif %}
),

itemset_lines as (
    select
        3 as part,
        members.number,
        '<Itemset' || {{ attribute("id", "members.number") }}
        || {{ attribute("numberOfItems", "count(*)") }} || '>'
        || string_agg('<ItemRef itemRef="' || items.number || '"/>', '' order by items.number)
        || '</Itemset>' as line
    from members
    inner join items on members.item_id = items.item_id
    group by members.number
),

rule_lines as (
    select
        4 as part,
        row_number() over (order by antecedent.number, consequent.number) as number,
        '<AssociationRule' || {{ attribute("antecedent", "antecedent.number") }}
        || {{ attribute("consequent", "consequent.number") }}
        || {{ attribute("support", "rules.support") }}
        || {{ attribute("confidence", "rules.confidence") }}
        || {{ attribute("lift", "rules.lift") }}
        || {{ attribute("leverage", "rules.leverage") }}
        || {{ attribute("affinity", "rules.jaccard") }} || '/>' as line
    from {{ rules }} as rules
    inner join itemsets as antecedent on rules.antecedent = antecedent.items
    inner join itemsets as consequent on rules.consequent = consequent.items
),

lines as (
    select * from head
    union all
    select * from item_lines
    union all
    select * from itemset_lines
    union all
    select * from rule_lines
    union all
    select 5 as part, 0 as number, '</AssociationModel></PMML>' as line
)

select line from lines
order by part, number
