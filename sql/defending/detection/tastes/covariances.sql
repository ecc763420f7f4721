-- One row per cell of the places' covariance matrix, and of an identity matrix in columns below 0.
{# Far above the rounding of the places, so that directions which coincide still have an inverse. #}
{% set RIDGE = 10 %}
{% set keys = range(1, directions + 1) %}
with products as (
    select
        {% for row in keys %}
        {% for column in keys[:row] %}
        coalesce(sum(place_{{ row }} * place_{{ column }}) / count(*), 0)
            as cell_{{ row }}_{{ column }},
        {% endfor %}
        {% endfor %}
        count(*) as ratings
    from {{ places }}
),

cells as (
    select
        unnest(range({{ directions * directions }})) as place,
        unnest([
            {% for row in keys %}
            {% for column in keys %}
            cell_{{ [row, column] | max }}_{{ [row, column] | min }}
            {{- "," if row + column < 2 * directions else "" }}
            {% endfor %}
            {% endfor %}
        ]) as cell
    from products
),

keyed as (
    select
        cast(place // {{ directions }} + 1 as integer) as row_key,
        cast(place % {{ directions }} + 1 as integer) as column_key,
        cell
    from cells
)

select row_key, column_key, cell + if(row_key = column_key, {{ RIDGE }}, 0) as cell from keyed
union all
select row_key, -column_key as column_key, cast(if(row_key = column_key, 1, 0) as double) as cell
from keyed
