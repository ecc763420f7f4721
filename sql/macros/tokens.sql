{# A rating above its user's mean is a like, and any other is a dislike. #}

{# The mean, rounded down. Whole points are above the mean just when they are above this cut. #}
{% macro like_cut(total, ratings) -%}
cast(
    ({{ total }} - ({{ total }} % {{ ratings }} + {{ ratings }}) % {{ ratings }}) // {{ ratings }}
    as bigint
)
{%- endmacro %}

{# A token is an item and a verdict in one integer. #}
{% macro token(item_key, is_like) -%}
(2 * {{ item_key }} + cast({{ is_like }} as integer))
{%- endmacro %}

{% macro item_of(token) -%}
({{ token }} // 2)
{%- endmacro %}

{% macro is_like(token) -%}
({{ token }} % 2 = 1)
{%- endmacro %}

{# How a token is shown: "like butter". #}
{% macro token_name(item_id, is_like) -%}
(case when {{ is_like }} then 'like ' else 'dislike ' end || cast({{ item_id }} as varchar))
{%- endmacro %}
