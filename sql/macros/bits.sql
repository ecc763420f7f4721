{# A word is signed and leaves its sign bit alone: 63 bits in a BIGINT, 127 in a HUGEINT. #}

{% macro word_type(bits) -%}
{{ "bigint" if bits <= 63 else "hugeint" }}
{%- endmacro %}

{% macro bit(position, bits=63) -%}
(cast(1 as {{ word_type(bits) }}) << {{ position }})
{%- endmacro %}

{% macro bits_above(single_bit) -%}
(-{{ single_bit }} - {{ single_bit }})
{%- endmacro %}

{% macro toggled(left, right) -%}
xor({{ left }}, {{ right }})
{%- endmacro %}

{# How many bits two rows of words share. #}
{% macro shared_bits(left, right, words) -%}
(
    {% for word in range(words) %}
    cast(bit_count({{ left }}.word_{{ word }} & {{ right }}.word_{{ word }}) as smallint)
    {{ "+" if not loop.last else "" }}
    {% endfor %}
)
{%- endmacro %}

{# Turns rows of (itemset_key, weight, word_number, word) into rows of several words. #}
{% macro chunks_of(single_words, words, chunk_type) -%}
select
    itemset_key,
    weight,
    cast(word_number // {{ words }} as {{ chunk_type }}) as chunk,
    {% for column in range(words) %}
    bit_or(case when word_number % {{ words }} = {{ column }} then word else 0 end)
        as word_{{ column }}{{ "," if not loop.last else "" }}
    {% endfor %}
from {{ single_words }}
group by all
{%- endmacro %}
