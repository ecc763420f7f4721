{#
Spark's body for DuckDB's lists and aggregates, named and called as in functions.sql.

DuckDB counts places from 1, and gives a null past the end. Spark leaves nulls out when it gathers
a list, so no template may gather one.
#}
{% from "engine/spark/functions.sql" import let %}

{% macro list_length(list) -%}
cast(size({{ list }}) as bigint)
{%- endmacro %}

{% macro list_extract(list, place) -%}
try_element_at({{ list }}, nullif(cast({{ place }} as int), 0))
{%- endmacro %}

{# A slice that includes both ends. A negative `last` counts from the end. #}
{% macro list_part(list, first, last) -%}
slice({{ list }}, int({{ first }}), int(greatest(
    0, if({{ last }} < 0, size({{ list }}) + 1, 0) + {{ last }} - {{ first }} + 1
)))
{%- endmacro %}

{% macro list_select(list, places) -%}
transform({{ places }}, place -> element_at({{ list }}, cast(place as int)))
{%- endmacro %}

{% macro list_position(list, value) -%}
nullif(array_position({{ list }}, {{ value }}), 0)
{%- endmacro %}

{% macro list_has_all(list, wanted) -%}
(size(array_except({{ wanted }}, {{ list }})) = 0)
{%- endmacro %}

{% macro array_overlaps(list, other) -%}
arrays_overlap({{ list }}, {{ other }})
{%- endmacro %}

{% macro array_sort(list, nulls_first=none) -%}
sort_array({{ list }})
{%- endmacro %}

{% macro list_resize(list, size) -%}
transform(sequence(0, cast({{ size }} as int) - 1), place -> get({{ list }}, place))
{%- endmacro %}

{% macro list_reduce(list, function) -%}
reduce(slice({{ list }}, 2, size({{ list }})), get({{ list }}, 0), {{ function }})
{%- endmacro %}

{% macro list_sum(list) -%}
reduce({{ list }}, 0d, (total, term) -> total + term)
{%- endmacro %}

{% macro list_bit_or(list) -%}
reduce({{ list }}, 0l, (bits, word) -> bits | word)
{%- endmacro %}

{# Spark's sequence would count down. #}
{% macro series(first, last) -%}
if({{ first }} > {{ last }}, array(), sequence(bigint({{ first }}), bigint({{ last }})))
{%- endmacro %}

{% macro subscripts(list) -%}
transform({{ list }}, (member, place) -> bigint(place + 1))
{%- endmacro %}


{# Aggregates. `only` is a filter clause, or empty. A list of no rows is null. #}

{% macro gathered(value, only, is_distinct) -%}
nullif({{ "collect_set" if is_distinct else "collect_list" }}({{ value }}) {{ only }}, array())
{%- endmacro %}

{# `keys` are (expression, is_descending), and a descending one is a number. Nulls go last. #}
{% macro gathered_in_order(value, only, keys) -%}
nullif(sort_array(collect_list(struct(
    {% for key, is_descending in keys %}
    ({{ key }}) is null as gap_{{ loop.index }},
    {{ "-" if is_descending else "" }}({{ key }}) as key_{{ loop.index }},
    {% endfor %}
    {{ value }} as value
)) {{ only }}).value, array())
{%- endmacro %}

{% macro greatest_few(value, size) -%}
nullif(slice(sort_array(collect_list({{ value }}), false), 1, {{ size }}), array())
{%- endmacro %}

{# At this accuracy it is exact. Unlike percentile_disc, it keeps the type. #}
{% macro percentile_disc(value, share) -%}
percentile_approx({{ value }}, {{ share }}, {{ 2 ** 31 - 1 }})
{%- endmacro %}

{% macro _middle(sorted) -%}
((get({{ sorted }}, int((size({{ sorted }}) - 1) / 2)) + get({{ sorted }}, int(size({{ sorted }}) / 2))) / 2)
{%- endmacro %}

{# The median distance from the median. #}
{% macro mad(value) -%}
{% call let("sorted", "sort_array(collect_list(double(" ~ value ~ ")))") %}
{% call let("gaps", "sort_array(transform(sorted, one -> abs(one - " ~ _middle("sorted") ~ ")))") %}
{{ _middle("gaps") }}
{% endcall %}
{% endcall %}
{%- endmacro %}

{% macro joined(list, separator) -%}
array_join({{ list }}, {{ separator }})
{%- endmacro %}

{% macro exact_mean(value) -%}
(double(sum({{ value }})) / nullif(count({{ value }}), 0))
{%- endmacro %}

{% macro list_inner_product(list, other) -%}
{{ list_sum("zip_with(" ~ list ~ ", " ~ other ~ ", (first, second) -> first * second)") }}
{%- endmacro %}
