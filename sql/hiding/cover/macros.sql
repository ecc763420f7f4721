{# Prices and chances are summed as whole numbers of this unit, so no order changes a sum. Doubles
   add up faster than integers, and are exact to 2^29 units: one deletion that serves 250,000 rules,
   all at the top price. #}
{% set ONE = 16777216 %}

{% macro whole(value) -%}
cast(cast(({{ value }}) * {{ ONE }} as bigint) as double)
{%- endmacro %}

{% macro total(value) -%}
(sum({{ value }}) / {{ ONE }})
{%- endmacro %}

{# Below this the curve is 0 to any precision that matters, and exp() must not overflow. #}
{% set LEAST_LOGIT = -50 %}

{% macro logistic(value) -%}
(1 / (1 + exp(-greatest({{ value }}, {{ LEAST_LOGIT }}))))
{%- endmacro %}

{# The same number from 0 to `most`, in a range that DuckDB can see. It then joins by an array,
   several times as fast as by hashing. #}
{% macro bounded(number, most) -%}
{{ number }} % {{ most + 1 }}
{%- endmacro %}

{#
Two CTEs. `scores` is what each deletion earns at these prices, where it costs 1. A deletion earns
a rule's price if it lowers the rule's count, and pays some back if it lowers the rule's bar too.
It is `owed` the sum of `due` over the rules whose count it lowers.
#}
{% macro scores(prices, effects, itemset_count, due="0") -%}
weights as (
    select itemset, sum(weight) as weight, sum(due) as due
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
    inner join weights on effects.itemset = {{ bounded("weights.itemset", itemset_count) }}
    group by effects.deletion
)
{%- endmacro %}

{# How likely a deletion with this score is to be made: a soft "score above 1". #}
{% macro chance(score, tuning) -%}
{{ logistic("(" ~ score ~ " - 1) / " ~ tuning.temperature) }}
{%- endmacro %}
