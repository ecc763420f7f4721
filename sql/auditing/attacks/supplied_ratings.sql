-- One row per rating of the user's own fake profiles, with what is wrong with it, if anything.
{% from "macros/ids.sql" import id_order %}
with keyed as (
    select
        lines.*,
        cast(dense_rank() over (order by {{ id_order("lines.user_id") }}) as integer) as profile,
        items.item_key,
        lines.rating * {{ scale.unit }} as points,
        count(*) over (partition by lines.user_id, lines.item_id) as repeats
    from {{ lines }} as lines
    left join {{ items }} as items on lines.item_id = cast(items.item_id as varchar)
)

select
    user_id,
    item_id,
    profile,
    item_key,
    try_cast(round(points) as bigint) as points,
    case
        when item_key is null then 'which is not in the data'
        when repeats > 1 then 'more than once'
        when
            round(keyed.points) not between {{ scale.lowest }} and {{ scale.highest }}
            or abs(keyed.points - round(keyed.points)) > 1e-6
            then printf('with %g, which is not on the scale of the data', rating)
    end as fault
from keyed
