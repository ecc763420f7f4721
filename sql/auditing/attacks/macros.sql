{# A relation of one column, from a short list of keys. #}
{% macro keys_as(name, keys) -%}
select unnest(cast({{ keys }} as integer[])) as {{ name }}
{%- endmacro %}

{# The first key of a draw of a profile's items: one for all targets, if they share fillers. #}
{% macro item_draw(target_key, shares_fillers) -%}
{{ "0" if shares_fillers else target_key }}
{%- endmacro %}

{# Whether a rating is in the top 30% of the scale: 4 or 5 stars of five. #}
{% macro is_high(points, scale) -%}
10 * ({{ points }} - {{ scale.lowest }}) >= 7 * ({{ scale.highest }} - {{ scale.lowest }})
{%- endmacro %}

{# The nearest rating that the scale allows, or the nearest of `levels` if there are any. #}
{% macro snapped(points, scale, levels) -%}
{% if levels %}
case
    {% for level in levels[:-1] %}
    when 2 * {{ points }} < {{ level + levels[loop.index] }} then {{ level }}
    {% endfor %}
    else {{ scale.highest }}
end
{%- else %}
greatest({{ scale.lowest }}, least(
    {{ scale.highest }},
    {{ scale.lowest }} + {{ scale.step }}
    * cast(floor(({{ points }} - {{ scale.lowest }}) / {{ scale.step }} + 0.5) as bigint)
))
{%- endif %}
{%- endmacro %}
