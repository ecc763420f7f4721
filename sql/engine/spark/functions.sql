{#
Spark's body for each DuckDB function that Spark lacks, or gives another meaning.

A macro is named as sqlglot names the function, and is given its arguments as Spark SQL.
#}
{% set WIDE = "decimal(38, 0)" %}

{# Gives a value a name, so that a body may use it often and Spark works it out once. #}
{% macro let(name, value) -%}
transform(array({{ value }}), {{ name }} -> {{ caller() | trim }})[0]
{%- endmacro %}


{# Numbers. Spark has no integer of 128 bits, and a decimal of 38 digits stands in for one. #}

{% macro quotient(top, bottom) -%}
(cast({{ top }} as double) / cast({{ bottom }} as double))
{%- endmacro %}

{# DuckDB gives an infinity or a NaN where Spark stops. #}
{% macro quotient_by_any(top, bottom) -%}
if({{ bottom }} = 0, {{ top }} * double('inf'), {{ quotient(top, bottom) }})
{%- endmacro %}

{# `div` gives 64 bits at most. #}
{% macro wide_int_div(top, bottom) -%}
cast(({{ top }} - {{ top }} % {{ bottom }}) / {{ bottom }} as {{ WIDE }})
{%- endmacro %}

{# Any number, with room for a sum of many. A double stays one. #}
{% macro widened(value) -%}
({{ value }} + cast(0 as {{ WIDE }}))
{%- endmacro %}

{# DuckDB scales the double, where Spark would round its decimal digits. #}
{% macro round(value, digits=0) -%}
(round(cast({{ value }} as double) * 1e{{ digits }}) / 1e{{ digits }})
{%- endmacro %}

{% macro floor(value) -%}
cast(floor({{ value }}) as double)
{%- endmacro %}

{% macro ceil(value) -%}
cast(ceil({{ value }}) as double)
{%- endmacro %}

{# Null for a null, which Spark's isnan is not. #}
{% macro is_nan(value) -%}
({{ value }} = double('nan'))
{%- endmacro %}

{% macro trunc(value) -%}
({{ value }} - {{ value }} % 1)
{%- endmacro %}

{# Euclid's algorithm, which takes at most 92 steps on 64 bits. #}
{% macro gcd(first, second) -%}
reduce(
    sequence(1, 92),
    array(cast(abs({{ first }}) as bigint), cast(abs({{ second }}) as bigint)),
    (two, step) -> if(two[1] = 0, two, array(two[1], two[0] % two[1]))
)[0]
{%- endmacro %}

{# Stirling's series, taken ten further up, where it is good to 1e-12. #}
{% macro lgamma(value) -%}
{% call let("up", "cast(" ~ value ~ " as double) + 10") %}
(up - 0.5d) * ln(up) - up + ln(2 * pi()) / 2
+ 1 / (12 * up) - 1 / (360 * pow(up, 3)) + 1 / (1260 * pow(up, 5)) - 1 / (1680 * pow(up, 7))
- ln({% for step in range(1, 11) %}(up - {{ step }}) * {% endfor %}1)
{% endcall %}
{%- endmacro %}


{# Bits. The two engines give these operators different ranks. #}

{% macro bitwise_and(left, right) -%}
({{ left }} & {{ right }})
{%- endmacro %}

{% macro bitwise_or(left, right) -%}
({{ left }} | {{ right }})
{%- endmacro %}

{% macro bitwise_xor(left, right) -%}
({{ left }} ^ {{ right }})
{%- endmacro %}

{% macro bitwise_left_shift(word, places) -%}
shiftleft(cast({{ word }} as bigint), cast({{ places }} as int))
{%- endmacro %}

{% macro bitwise_right_shift(word, places) -%}
shiftright({{ word }}, cast({{ places }} as int))
{%- endmacro %}

{# The last eight bytes of the digest, lowest first. Spark's word is signed. #}
{% macro md5_number_lower(text) -%}
bigint(conv(
    regexp_replace(substr(md5({{ text }}), 17), '{{ "(..)" * 8 }}', '$8$7$6$5$4$3$2$1'), 16, -10
))
{%- endmacro %}

{% macro hex(number) -%}
conv(string({{ number }}), 10, 16)
{%- endmacro %}

{% macro hash() -%}
(xxhash64({{ varargs | join(", ") }}) & {{ 2 ** 63 - 1 }})
{%- endmacro %}
