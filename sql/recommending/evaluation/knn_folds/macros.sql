{# Three whole numbers in one, the first lowest. `bits` has the width of each. #}
{% macro packed(first, second, third, bits) -%}
{{ first }} + {{ second }} * {{ 2 ** bits[0] }} + {{ third }} * {{ 2 ** (bits[0] + bits[1]) }}
{%- endmacro %}

{# The three again, as columns of doubles. Every name ends in the fold. #}
{% macro unpacked(word, names, bits, fold) -%}
{% for name in names %}
cast(
    ({{ word }}_{{ fold }} >> {{ bits[:loop.index0] | sum }}) & {{ 2 ** bits[loop.index0] - 1 }}
    as double
) as {{ name }}_{{ fold }}{{ "," if not loop.last else "" }}
{% endfor %}
{%- endmacro %}

{# An aggregate: the sum over the rows with this bit of `learners`. Multiplying by the bit as it
   stands is quicker than testing it, and a power of two divides out exactly. #}
{% macro fold_sum(terms, position) -%}
cast(sum({{ terms }} * (learners & {{ 2 ** position }})) / {{ 2 ** position }} as bigint)
{%- endmacro %}
