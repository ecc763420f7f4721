{# Prices and chances are summed as whole numbers of this unit, so no order changes a sum. #}
{% set ONE = 16777216 %}

{% macro whole(value) -%}
cast(({{ value }}) * {{ ONE }} as bigint)
{%- endmacro %}

{% macro total(value) -%}
(cast(sum({{ value }}) as double) / {{ ONE }})
{%- endmacro %}

{% macro logistic(value) -%}
(1 / (1 + exp(-greatest({{ value }}, -50))))
{%- endmacro %}

{#
Two CTEs. `scores` is what each deletion earns at these prices, where it costs 1. A deletion earns
a rule's price if it lowers the rule's count, and pays some back if it lowers the rule's bar too.
It is `owed` the sum of `due` over the rules whose count it lowers.
#}
{% macro scores(prices, effects, due="0") -%}
weights as (
    select itemset, cast(sum(weight) as bigint) as weight, cast(sum(due) as bigint) as due
    from (
        select
            unnest([whole_itemset, left_itemset]) as itemset,
            unnest([{{ whole("price") }}, {{ whole("-price * slope") }}]) as weight,
            unnest([{{ due }}, 0]) as due
        from {{ prices }}
    ) as sides
    where itemset is not null and weight != 0
    group by itemset
),

scores as (
    select effects.deletion, {{ total("weights.weight") }} as score, sum(weights.due) as owed
    from {{ effects }} as effects
    inner join weights on effects.itemset = weights.itemset
    group by effects.deletion
)
{%- endmacro %}

{# How likely a deletion with this score is to be made: a soft "score above 1". #}
{% macro chance(score, tuning) -%}
{{ logistic("(" ~ score ~ " - 1) / " ~ tuning.temperature) }}
{%- endmacro %}
