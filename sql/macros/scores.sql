{# Scores that differ only by the noise of floating point must tie. Adding 0 clears a -0. #}
{% macro rounded(score) -%}
(round({{ score }}, 10) + 0)
{%- endmacro %}

{# Best first, and ties to the lower id. #}
{% macro best_first(score="score", item_key="item_key") -%}
{{ score }} desc, {{ item_key }} asc
{%- endmacro %}

{% macro is_recommendable(score, predicts_ratings) -%}
{{ score }} {{ "is not null" if predicts_ratings else "> 0" }}
{%- endmacro %}

{# The join condition between two tables of (scenario, user_key, item_key). #}
{% macro same_pair(left, right) -%}
{{ left }}.scenario = {{ right }}.scenario
and {{ left }}.user_key = {{ right }}.user_key
and {{ left }}.item_key = {{ right }}.item_key
{%- endmacro %}

{# Aggregates of doubles that come out the same in any row order: the whole parts and the
   fractions are each added up as integers. #}
{% macro exact_sum(value) -%}
(
    cast(sum(cast(trunc({{ value }}) as hugeint)) as double)
    + cast(sum(cast(({{ value }} - trunc({{ value }})) * 1e18 as bigint)) as double) / 1e18
)
{%- endmacro %}

{% macro exact_mean(value) -%}
({{ exact_sum(value) }} / count({{ value }}))
{%- endmacro %}

{# An empty table of scores, for batches to add to. #}
{% macro no_scores() -%}
select
    0 as scenario,
    0 as user_key,
    0 as item_key,
    cast(0 as double) as score,
    cast(0 as double) as leaning
where false
{%- endmacro %}
