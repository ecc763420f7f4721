-- The least rated item that may be a filler, or 0 if none may.
with eligible as (
    select item_key from {{ item_statistics }}
    where
        item_key in (select item_key from {{ pool }})
        {% if selected %}
        and item_key not in (select item_key from {{ selected }})
        {% endif %}
    order by ratings, item_key
    limit 1
)

select coalesce(max(item_key), 0) as item_key from eligible
