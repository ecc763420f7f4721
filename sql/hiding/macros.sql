{% from "macros/cells.sql" import without_point_zero %}
{% from "macros/exact.sql" import least_count %}
{% from "macros/tokens.sql" import token_name %}

{#
A rule's bar: the least count at which it is minable, given the counts of its two sides.
So count - bar + 1 deletions of its right side hide it, also where a threshold is met exactly.
#}
{% macro bar(antecedent_count, consequent_count, thresholds) -%}
greatest(
    {{ thresholds.min_count }},
    {% if thresholds.min_lift %}
    {{ least_count(
        "cast(" ~ antecedent_count ~ " as hugeint) * " ~ consequent_count,
        thresholds.min_lift / thresholds.baskets
    ) }},
    {% endif %}
    {{ least_count(antecedent_count, thresholds.min_confidence) }}
)
{%- endmacro %}

{# The least confidence at which a rule is minable. A least lift is a least confidence too. #}
{% macro confidence_bar(consequent_count, thresholds) -%}
greatest(
    {{ thresholds.min_confidence }},
    {{ (thresholds.min_lift or 0) / thresholds.baskets }} * {{ consequent_count }}
)
{%- endmacro %}

{# A basket's id as text that is the same from any file format and on any engine. `key_fields`
   names the parts of an id that has several. #}
{% macro basket_text(id, key_fields) -%}
{% if key_fields %}
concat_ws(
    chr(31)
    {% for field in key_fields %}
    , {{ basket_text("struct_extract(" ~ id ~ ", " ~ field ~ ")", []) }}
    {% endfor %}
)
{%- else %}
{{ without_point_zero("cast(" ~ id ~ " as varchar)") }}
{%- endif %}
{%- endmacro %}

{# Text as a reader who tidies it in this way takes it. #}
{% macro spelled(text, spelling) -%}
{% set trimmed = "trim(trim(" ~ text ~ "), concat(' ', chr(9), chr(10), chr(13)))" %}
{% set tidied = trimmed if spelling.is_trimmed else text %}
{% set folded = "lower(" ~ tidied ~ ")" if spelling.is_folded else tidied %}
{% if spelling.drops_zeros %}
coalesce(nullif(regexp_extract({{ folded }}, '^0+([0-9]+)$', 1), ''), nullif({{ folded }}, ''))
{%- else %}
nullif({{ folded }}, '')
{%- endif %}
{%- endmacro %}

{# The item that is mined for a line, and that a secret names. For a rating, that is its like. #}
{% macro mined_item(item, has_ratings) -%}
{{ token_name(item, "true") if has_ratings else item }}
{%- endmacro %}

{# The log of a basket's size, in whole millionths, so that sums are exact. #}
{% macro log_size(size) -%}
cast(round(ln({{ size }}) * 1e6) as bigint)
{%- endmacro %}
