-- One row per key of either table: shared, new or gone, with the largest changes first.
--
-- Ids that were numbers in one run and text in the other are matched as text.
{% macro keyed(table) %}
select
    {% for key in keys %}
    {% set as_text = "cast(%s as varchar%s)" | format(key.name, "[]" if key.is_list else "") %}
    {{ key.name if key.is_alike else as_text }} as {{ key.name }},
    {{ "list_sort" if key.is_list else "" }}({{ as_text }}) as key_{{ loop.index }},
    {% endfor %}
    {% for measure in measures %}
    {{ measure.name }},
    {% endfor %}
    true as is_there
from {{ table }}
{% endmacro %}
with earlier as ({{ keyed(earlier) }}),

later as ({{ keyed(later) }}),

matched as (
    select
        case
            when earlier.is_there is null then 'new'
            when later.is_there is null then 'gone'
            else 'shared'
        end as status
        {% for key in keys %}
        , coalesce(later.{{ key.name }}, earlier.{{ key.name }}) as {{ key.name }}
        {% endfor %}
        {% for measure in measures %}
        , earlier.{{ measure.name }} as {{ measure.earlier }}
        , later.{{ measure.name }} as {{ measure.later }}
        , later.{{ measure.name }} - earlier.{{ measure.name }} as {{ measure.change }}
        {% endfor %}
    from earlier
    full join later
        on
            {% for key in keys %}
            {{ "" if loop.first else "and " -}}
            earlier.key_{{ loop.index }} is not distinct from later.key_{{ loop.index }}
            {% endfor %}
)

select *
from matched
order by
    {% for measure in measures[:1] %}
    abs({{ measure.change }}) desc nulls last,
    {% endfor %}
    status desc
    {% for key in keys %}
    , {{ key.name }} asc
    {% endfor %}
