-- One row per item: the name to show for it, which is its id if it has none, and its category.
--
-- Where the lookup gives an item several names, the most usual one wins.
{% from "macros/cells.sql" import id_in, without_point_zero %}
with entries as (
    select
        {{ without_point_zero("cast(" ~ id_in(item) ~ " as varchar)") }} as spelling,
        cast({{ id_in(name) if name else "null" }} as varchar) as name,
        cast({{ id_in(category) if category else "null" }} as varchar) as category,
        count(*) as copies
    from {{ lookup }}
    group by all
),

{% for field in ("name", "category") %}
usual_{{ field }} as (
    select spelling, {{ field }}
    from entries
    where {{ field }} is not null
    group by spelling, {{ field }}
    qualify row_number() over (partition by spelling order by sum(copies) desc, {{ field }} asc) = 1
),

{% endfor %}
ids as (
    select item_id, {{ without_point_zero("cast(item_id as varchar)") }} as spelling
    from {{ items }}
    where item_id is not null
    group by item_id
)

select
    ids.item_id,
    coalesce(usual_name.name, cast(ids.item_id as varchar)) as name,
    usual_category.category
from ids
left join usual_name on ids.spelling = usual_name.spelling
left join usual_category on ids.spelling = usual_category.spelling
