{# Whether part / whole reaches a share (a Fraction), with no rounding. #}
{% macro at_least(part, whole, share) -%}
{% set wide = "hugeint" if share.denominator > 10 ** 9 else "bigint" %}
cast({{ part }} as {{ wide }}) * {{ share.denominator }}
>= cast({{ whole }} as {{ wide }}) * {{ share.numerator }}
{%- endmacro %}

{# The least count that reaches a share of the whole. #}
{% macro least_count(whole, share) -%}
cast(
    (cast({{ whole }} as hugeint) * {{ share.numerator }} + {{ share.denominator - 1 }})
    // {{ share.denominator }} as bigint
)
{%- endmacro %}
