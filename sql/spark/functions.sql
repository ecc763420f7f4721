{#
Spark's body for each DuckDB function that Spark lacks, or gives another meaning.

A macro is named as sqlglot names the function, and is given its arguments as Spark SQL.
#}
{% set WIDE = "decimal(38, 0)" %}
{% set JAVA_TIME_LETTERS = {
    "%Y": "yyyy", "%m": "M", "%b": "MMM", "%B": "MMMM", "%d": "d", "%H": "H", "%M": "m", "%S": "s"
} %}
{% set DIGITS = "[0-9]+(_[0-9]+)*" %}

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


{# Text. #}

{# Java takes "85099F" for a number, and not "1_000". #}
{% macro number_in_text(text, type) -%}
try_cast(replace(regexp_extract(
    {{ text }},
    r'(?i)^\s*([-+]?(inf(inity)?|nan|({{ DIGITS }})?(\.({{ DIGITS }})?)?(e[-+]?{{ DIGITS }})?))\s*$'
), '_', '') as {{ type }})
{%- endmacro %}

{% macro uuid_in_text(text) -%}
nullif(regexp_extract({{ text }}, '(?i)^[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}$', 0), '')
{%- endmacro %}

{# Rounds a double by its bits, where Java goes by its shortest digits: 0.575 is below the tie.
   Split in two, it is scaled with no error. #}
{% macro _as_stored(value, scale) -%}
{% call let("number", "double(" ~ value ~ ")") %}
{% set tie = "(floor(number * " ~ scale ~ ") + 0.5d)" %}
rint({{ tie }} + signum(
    (float(number) * {{ scale }} - {{ tie }}) + (number - float(number)) * {{ scale }}
) / 4) / {{ scale }}
{% endcall %}
{%- endmacro %}

{# One value of a printf. Java keeps the zeros of %g, and prints a null. #}
{% macro printed(value, form) -%}
{% if form == "%s" %}
cast({{ value }} as string)
{%- elif form == "%g" %}
format_number({{ value }}, '0.#####')
{%- elif form.endswith("f") %}
nvl2({{ value }}, format_string('{{ form }}', {{ _as_stored(value, "1e" ~ form[-2]) }}), null)
{%- else %}
nvl2({{ value }}, format_string('{{ form }}', bigint({{ value }})), null)
{%- endif %}
{%- endmacro %}

{% macro repeat(text, times) -%}
repeat({{ text }}, cast({{ times }} as int))
{%- endmacro %}

{# Spark has no Jaro-Winkler. Any measure will do to pick a few spellings to suggest. #}
{% macro jarowinkler_similarity(text, other) -%}
(-levenshtein({{ text }}, {{ other }}))
{%- endmacro %}

{% macro to_json(text) -%}
concat('"', {{ text }}, '"')
{%- endmacro %}

{% macro error(message) -%}
raise_error({{ message }})
{%- endmacro %}

{% macro typeof(value) -%}
replace(upper(typeof({{ value }})), 'STRING', 'VARCHAR')
{%- endmacro %}

{# The time in the first of these strptime formats that fits. #}
{% macro try_strptime(text, formats) -%}
{% set java = namespace(formats=formats) %}
{% for code, letters in JAVA_TIME_LETTERS.items() %}
{% set java.formats = java.formats | replace(code, letters) %}
{% endfor %}
get(array_compact(transform({{ java.formats }}, form -> try_to_timestamp({{ text }}, form))), 0)
{%- endmacro %}

{% macro time_to_unix(time) -%}
(unix_micros(cast({{ time }} as timestamp)) / 1e6)
{%- endmacro %}

{% macro pieced() -%}
concat({{ varargs | join(", ") }})
{%- endmacro %}
