-- One row per recommendation, with the item's popularity.
select
    wanted.scenario,
    wanted.user_key,
    wanted.item_key,
    1 as position,
    {% if is_baskets %}
    printf('in %d baskets', items.raters) as reason,
    {% else %}
    printf('rated by %d, liked by %d', items.raters, items.likes) as reason,
    {% endif %}
    items.raters,
    items.likes
from {{ wanted }} as wanted
inner join {{ popularity }} as items
    on wanted.scenario = items.scenario and wanted.item_key = items.item_key
