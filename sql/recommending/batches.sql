-- One row per profile, with the batch that it falls in.
with loads as (
    select
        profiles.scenario,
        profiles.user_key,
        count(*) + {{ load.base }}
        {% if load.reach %}
        + least({{ load.cap }}, coalesce(sum(items.reach), 0))
        {% endif %}
        as working_rows
    from {{ profiles }} as profiles
    {% if load.reach %}
    left join {{ load.reach }} as items
        on profiles.scenario = items.scenario and profiles.item_key = items.item_key
    {% endif %}
    group by profiles.scenario, profiles.user_key
),

running as (
    select scenario, user_key, sum(working_rows) over (order by scenario, user_key) as rows_so_far
    from loads
)

select scenario, user_key, dense_rank() over (order by rows_so_far // {{ budget }}) as batch
from running
