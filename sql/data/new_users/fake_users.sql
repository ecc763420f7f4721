-- One row per fake account: its key, and an id of the source's type that no real user has.
with candidates as (
    select place, name from {{ trailing_ids }}
    {% if lookalikes %}
    union all
    select place, name from {{ lookalikes }}
    {% endif %}
),

typed as (select place, try_cast(name as {{ id_type }}) as user_id from candidates),

unused as (
    select typed.user_id, min(typed.place) as place
    from typed
    anti join {{ users }} as users on typed.user_id = users.user_id
    where typed.user_id is not null
    group by typed.user_id
    order by min(typed.place)
    limit {{ count }}
)

select
    cast({{ users.rows }} + row_number() over (order by place) as integer) as user_key,
    user_id
from unused
