{% from "macros/bits.sql" import bit %}

{# A column for each word of a mask. One of them has the bit of the row's `partner_place`. #}
{% macro partner_words(masks) -%}
{% for word in range(masks.words) %}
case
    when least(partner_place // {{ masks.word_bits }}, {{ masks.words - 1 }}) = {{ word }}
        then {{ bit("cast(partner_place % " ~ masks.word_bits ~ " as integer)", masks.word_bits) }}
    else 0
end as word_{{ word }},
{% endfor %}
{%- endmacro %}
