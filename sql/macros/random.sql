{# Draws are a fixed function of a seed, a purpose and keys: no row order or thread changes them. #}

{# 63 random bits, for keys of any type. `keys` is a list of SQL expressions. #}
{% macro random_bits(seed, purpose, keys) -%}
cast(
    md5_number_lower(concat_ws(':', {{ seed }}, '{{ purpose }}', {{ keys | join(", ") }})) >> 1
    as bigint
)
{%- endmacro %}
