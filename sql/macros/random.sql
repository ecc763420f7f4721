{# Draws are a fixed function of a seed, a purpose and keys: no row order or thread changes them. #}

{# 63 random bits, for keys of any type. `keys` is a list of SQL expressions. #}
{% macro random_bits(seed, purpose, keys) -%}
cast(
    md5_number_lower(concat_ws(':', {{ seed }}, '{{ purpose }}', {{ keys | join(", ") }})) >> 1
    as bigint
)
{%- endmacro %}


{#
The draws below are for integer keys, whose low 40 bits count, and are many times faster.
`purpose` is a word written in the template; draws for different purposes are independent.

The state is a number below the largest prime under 2^40. A round xors a value into it and
multiplies by a 23-bit number modulo that prime, so nothing overflows. Unlike a shift-and-xor
mixer, a round mentions the state once, so the SQL does not double in length with each.
#}
{% set PRIME = 1099511627689 %}
{% set LOW_BITS = 1099511627775 %}
{% set KEY_MULTIPLIER = 6364139 %}
{% set ROUNDS = [(679535556991, 7451873), (455432628211, 5184443), (804898360497, 8121589)] %}

{% macro _round(state, value, multiplier) -%}
(xor({{ state }}, {{ value }}) * {{ multiplier }} % {{ PRIME }})
{%- endmacro %}

{# An integer from 0 to about 2^40, to order rows by. Break its rare ties by key. #}
{% macro random_order(seed, purpose, keys) -%}
{% set mix = namespace(state="(" ~ random_bits(seed, purpose, [0]) ~ " & " ~ LOW_BITS ~ ")") %}
{% for key in keys %}
{% set low_key = "(cast(" ~ key ~ " as bigint) & " ~ LOW_BITS ~ ")" %}
{% set mix.state = _round(_round(mix.state, low_key, KEY_MULTIPLIER), *ROUNDS[0]) %}
{% endfor %}
{{ _round(_round(mix.state, *ROUNDS[1]), *ROUNDS[2]) }}
{%- endmacro %}

{# A double strictly between 0 and 1. #}
{% macro uniform(seed, purpose, keys) -%}
((cast({{ random_order(seed, purpose, keys) }} as double) + 0.5) / {{ PRIME }})
{%- endmacro %}

{# An integer from 0 to n - 1, where `n` is a SQL expression far below 2^40. #}
{% macro integer_below(n, seed, purpose, keys) -%}
({{ random_order(seed, purpose, keys) }} % ({{ n }}))
{%- endmacro %}

{# A standard normal draw, by the Box-Muller transform. #}
{% macro normal(seed, purpose, keys) -%}
(
    sqrt(-2 * ln({{ uniform(seed, purpose ~ " radius", keys) }}))
    * cos(2 * pi() * {{ uniform(seed, purpose ~ " angle", keys) }})
)
{%- endmacro %}
