{# A public table starts with `group_id` only when the baskets were mined in groups. #}
{% macro group_column(groups) -%}
{{ "groups.group_id," if groups else "" }}
{%- endmacro %}

{% macro join_groups(groups, alias) -%}
{% if groups %}
inner join (select scenario, group_id from {{ groups }}) as groups
    on {{ alias }}.scenario = groups.scenario
{% endif %}
{%- endmacro %}
