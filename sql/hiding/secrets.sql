-- One row per thing to hide: an item on the right of any rule, one rule, or one itemset.
{% from "hiding/macros.sql" import mined_item %}
with typed as (
    select
        unnest({{ secret_keys }}) as secret_key,
        unnest({{ kinds }}) as kind,
        unnest({{ on_left }}) as is_on_left,
        unnest({{ positions }}) as position
),

members as (
    select
        typed.secret_key,
        typed.kind,
        typed.is_on_left,
        {{ mined_item("items.item_id", as_likes) }} as item_id
    from typed
    inner join {{ items }} as items on typed.position = items.position
)

select
    secret_key,
    kind,
    coalesce(list(item_id order by item_id) filter (where is_on_left), []) as antecedent,
    list(item_id order by item_id) filter (where not is_on_left) as consequent
from members
group by secret_key, kind
order by secret_key
