{% from "macros/scores.sql" import exact_sum %}

{# Student's t at 97.5%, as a series in 1 / degrees: within 6% of it, and never too low by 0.1%. #}
{% macro student_t(degrees) -%}
(
    1.96 + 2.372 / {{ degrees }} + 2.823 / pow({{ degrees }}, 2) + 5.55 / pow({{ degrees }}, 3)
)
{%- endmacro %}

{# An aggregate over users: half the width of the 95% interval of sum(total) / sum(cases), which is
   `mean`. A user's cases are not independent, so it is the users who count. Null for one user. #}
{% macro margin(total, cases, mean) -%}
(
    {{ student_t("nullif(count(*) - 1, 0)") }}
    * sqrt(
        {{ exact_sum("pow(" ~ total ~ " - " ~ cases ~ " * " ~ mean ~ ", 2)") }}
        * count(*) / nullif(count(*) - 1, 0)
    )
    / sum({{ cases }})
)
{%- endmacro %}
