-- One row per user: how much more their items lean one way than as many drawn by popularity would.
--
-- `leaning` is Hotelling's statistic for the sum of the items' places, over its degrees of freedom:
-- about 1 for a profile with no taste. `usual_leaning` is that of a typical one as long.
-- An item counts as far as a profile of that length could have lacked it: whoever holds most of the
-- catalogue had little to choose.
{% from "defending/detection/tastes/macros.sql" import per_direction %}
{% set keys = range(1, directions + 1) %}
{% macro squared_length(name) -%}
{% for row in keys %}
{{ name }}_{{ row }} * ({{ per_direction("cell_" ~ row ~ "_# * " ~ name ~ "_#", directions, " +") }})
{{ "+" if not loop.last else "" }}
{% endfor %}
{%- endmacro %}
with inverse as (
    select
        {% for row in keys %}
        {{ per_direction(
            "max(case when row_key = " ~ row ~ " and column_key = # then cell end) as cell_" ~ row ~ "_#",
            directions
        ) }}{{ "," if not loop.last else "" }}
        {% endfor %}
    from {{ inverse }}
),

lengths as (select user_key, count(*) as ratings from {{ places }} group by user_key),

choices as (
    select
        places.*,
        greatest(1 - lengths.ratings * places.raters / {{ [places.rows, 1] | max }}, 0) as choice
    from {{ places }} as places
    inner join lengths on places.user_key = lengths.user_key
),

sums as (
    select
        user_key,
        count(*) as ratings,
        sum(round(1000 * choice)) / 1000 as choices,
        {{ per_direction("sum(place_#) as sum_#", directions) }},
        sum(round(1000 * choice * ({{ squared_length("place") }}))) / 1000 as by_chance
    from choices
    cross join inverse
    group by user_key
),

leanings as (
    select
        user_key,
        ratings,
        choices,
        cast(floor(round(2 * log2(ratings), 9)) as integer) as length_band,
        round(({{ squared_length("sum") }}) / by_chance, 4) as leaning
    from sums
    cross join inverse
    where by_chance > 0 and choices > 0
),

-- It grows with each choice. One rate for all lengths is not swayed by fakes who fill one of them.
usual as (
    select coalesce(median((leaning - 1) / choices), 0) as rate
    from leanings
    where ratings >= {{ fewest_ratings }}
)

select leanings.*, round(1 + greatest(usual.rate, 0) * leanings.choices, 4) as usual_leaning
from leanings
cross join usual
