-- One row per fake account: its key, and an id of the source's type that no real user has.
with candidates as (
    select place, name from {{ trailing }}
    {% if lookalikes %}
    union all
    select place, name from {{ lookalikes }}
    {% endif %}
),

typed as (
    select place, try(cast_to_type(name, example.user_id)) as user_id
    from candidates
    cross join (select user_id from {{ users }} limit 1) as example
),

unused as (
    select user_id, min(place) as place
    from typed
    anti join {{ users }} using (user_id)
    where user_id is not null
    group by user_id
    order by min(place)
    limit {{ count }}
)

select
    cast({{ users.rows }} + row_number() over (order by place) as integer) as user_key,
    user_id
from unused
