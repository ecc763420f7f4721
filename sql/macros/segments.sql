{#
A segment model has a column per segment, which is many times quicker than a row per segment.

A sum of doubles depends on the order of its rows, unless they are whole numbers and the sum stays
below 2^53. So each term of a sum is first scaled and rounded to a whole number.
#}

{# An expression once for each segment, whose number takes the place of each `#`. #}
{% macro per_segment(expression, segments, separator=",") -%}
{% for segment in range(1, segments + 1) %}
{{ expression | replace("#", segment) }}{{ separator if not loop.last else "" }}
{% endfor %}
{%- endmacro %}

{# An aggregate: the sum of whole numbers, in any order the same even past 2^53. #}
{% macro exact_sum(whole_number) -%}
cast(sum(cast({{ whole_number }} as bigint)) as double)
{%- endmacro %}

{# The length of a unit vector in k-means. A product of two is at most 2^48. #}
{% macro unit_length() -%}
16777216
{%- endmacro %}

{# The weight of a top rating in PLSA. It leaves room for 2^25 of them in one factor. #}
{% macro full_weight() -%}
268435456
{%- endmacro %}
