{# A word is a signed BIGINT that holds 63 bits, since shifting into the sign bit overflows. #}

{% macro bit(position) -%}
(cast(1 as bigint) << {{ position }})
{%- endmacro %}

{% macro bits_above(single_bit) -%}
(-{{ single_bit }} - {{ single_bit }})
{%- endmacro %}

{% macro toggled(left, right) -%}
xor({{ left }}, {{ right }})
{%- endmacro %}

{# A bitmap is rows of (chunk, word_0, word_1, ...). These aggregate positions into it. #}
{% macro chunk_of(position, words) -%}
cast({{ position }} // {{ 63 * words }} as integer)
{%- endmacro %}

{% macro words_of(position, words) -%}
{% for word in range(words) %}
bit_or(
    case
        when {{ position }} % {{ 63 * words }} // 63 = {{ word }} then {{ bit(position ~ " % 63") }}
        else 0
    end
) as word_{{ word }}{{ "," if not loop.last else "" }}
{% endfor %}
{%- endmacro %}
