{# Spark's body for DuckDB's functions of text and time, named and called as in functions.sql. #}
{% from "engine/spark/functions.sql" import let %}
{% set JAVA_TIME_LETTERS = {
    "%Y": "yyyy", "%m": "M", "%b": "MMM", "%B": "MMMM", "%d": "d", "%H": "H", "%M": "m", "%S": "s",
    "%y": "yy", "%I": "h", "%p": "a"
} %}
{% set SPACES = "' \\u00a0\\u1680\\u2000\\u2001\\u2002\\u2003\\u2004\\u2005\\u2006\\u2007\\u2008"
    ~ "\\u2009\\u200a\\u202f\\u205f\\u3000'" %}
{% set DIGITS = "[0-9]+(_[0-9]+)*" %}

{# Java takes "85099F" for a number, and not "1_000". #}
{% macro number_in_text(text, type) -%}
try_cast(replace(regexp_extract(
    {{ text }},
    r'(?i)^\s*([-+]?(inf(inity)?|nan|({{ DIGITS }})?(\.({{ DIGITS }})?)?(e[-+]?{{ DIGITS }})?))\s*$'
), '_', '') as {{ type }})
{%- endmacro %}

{% macro time_in_text(text, type) -%}
try_cast(replace({{ text }}, '/', '-') as {{ type }})
{%- endmacro %}

{# Java writes an id such as 12345678.0 with an exponent. #}
{% macro double_as_text(value) -%}
if(
    abs({{ value }}) between 1e7 and 1e15 and {{ value }} % 1 = 0,
    concat(bigint({{ value }}), '.0'),
    string({{ value }})
)
{%- endmacro %}

{# DuckDB trims every kind of space. #}
{% macro trim(text, characters=SPACES) -%}
btrim({{ text }}, {{ characters }})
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
format_number(double({{ printed(value, "%.5e") }}), '0.##########')
{%- elif form.endswith("e") %}
nvl2({{ value }}, format_string('{{ form }}', double({{ value }})), null)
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

{% macro instant_seconds(time) -%}
(unix_micros({{ time }}) / 1e6)
{%- endmacro %}

{# A date, or a time with no zone, which Spark would place in the session's zone. #}
{% macro wall_clock_seconds(time) -%}
{% call let("clock", "cast(" ~ time ~ " as timestamp_ntz)") %}
(
    ((bigint(unix_date(date(clock))) * 24 + hour(clock)) * 60 + minute(clock)) * 60000000
    + bigint(extract(second from clock) * 1000000)
) / 1e6
{% endcall %}
{%- endmacro %}

{% macro pieced() -%}
concat({{ varargs | join(", ") }})
{%- endmacro %}

{% macro regexp_full_match(text, pattern) -%}
regexp_like({{ text }}, concat('\\A(?:', {{ pattern }}, ')\\z'))
{%- endmacro %}
