-- One row per target and rating of the user's own profiles, with what is wrong with it, if any.
{% from "auditing/attacks/macros.sql" import keys_as %}
{% from "macros/ids.sql" import id_order %}
with named_targets as ({{ keys_as("target_key", named_targets) }}),

aimed as (
    {% if has_targets %}
    select lines.*, targets.item_key as target_key
    from {{ lines }} as lines
    left join {{ items }} as targets on lines.target_id = cast(targets.item_id as varchar)
    {% if named_targets %}
    where targets.item_key in (select target_key from named_targets)
    {% endif %}
    {% else %}
    select lines.*, '' as target_id, named_targets.target_key
    from {{ lines }} as lines
    cross join named_targets
    {% endif %}
),

keyed as (
    select
        aimed.*,
        items.item_key,
        {% if scale.lowest == scale.highest %}
        {{ scale.highest }} as exact_points,
        {% else %}
        aimed.rating * {{ scale.unit }} as exact_points,
        {% endif %}
        dense_rank() over (
            partition by aimed.target_key order by {{ id_order("aimed.user_id") }}
        ) as profile,
        count(*) over (partition by aimed.target_key, aimed.user_id, aimed.item_id) as repeats
    from aimed
    left join {{ items }} as items on aimed.item_id = cast(items.item_id as varchar)
)

select
    user_id,
    target_key,
    cast(profile as integer) as profile,
    item_key,
    try_cast(round(exact_points) as bigint) as points,
    case
        when target_key is null then printf('aims at item %s, which is not in the data', target_id)
        when item_key is null then printf('rates item %s which is not in the data', item_id)
        when repeats > 1 then printf('rates item %s more than once', item_id)
        when
            round(exact_points) not between {{ scale.lowest }} and {{ scale.highest }}
            or abs(exact_points - round(exact_points)) > 1e-6
            then printf(
                'rates item %s with %g, which is not on the scale of the data',
                item_id, exact_points / {{ scale.unit }}
            )
    end as fault
from keyed
