-- One row per account, real or fake: the id that it has in the output, and the one it had.
{% from "macros/random.sql" import random_order %}
with everyone as (
    select user_key, user_id, false as is_fake from {{ users }}
    union all
    select user_key, user_id, true as is_fake from {{ fake_users }}
),

dealt as (
    select
        *,
        {% if shuffles_ids %}
        row_number() over (order by {{ random_order(seed, "id", ["user_key"]) }}, user_key)
        {% else %}
        user_key
        {% endif %}
        as id_key
    from everyone
)

select
    dealt.user_key,
    everyone.user_id,
    dealt.is_fake,
    case when not dealt.is_fake then dealt.user_id end as source_user_id
from dealt
inner join everyone on dealt.id_key = everyone.user_key
