{# The shapes of synthetic data. #}

{#
The rank, from 0 to n - 1, at a quantile of a power law: a rank's weight is (rank + head) ^ -skew.
It never falls as the quantile rises. `skew` is a Fraction; the rest are SQL expressions.
#}
{% macro power_law_rank(quantile, n, skew, head) -%}
{% set span = "(1 + cast(" ~ n ~ " as double) / " ~ head ~ ")" %}
least({{ n }} - 1, cast(floor({{ head }} * (
{% if (skew - 1) | abs < 0.000001 %}
    pow({{ span }}, {{ quantile }})
{% else %}
    pow(1 + {{ quantile }} * (pow({{ span }}, {{ 1 - skew }}) - 1), {{ 1 / (1 - skew) }})
{% endif %}
    - 1
)) as bigint))
{%- endmacro %}

{# A log-normal factor whose mean is 1, from a standard normal draw. #}
{% macro stretch(normal_draw, skew) -%}
exp({{ skew }} * {{ normal_draw }} - {{ skew * skew / 2 }})
{%- endmacro %}

{# Rounds up or down by a uniform draw, so that the mean stays the same. #}
{% macro rounded_by_chance(value, uniform_draw) -%}
cast(floor({{ value }} + {{ uniform_draw }}) as bigint)
{%- endmacro %}
