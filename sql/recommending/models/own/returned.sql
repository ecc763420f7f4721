-- One row per row that the user's own recommender returned, less the items that a profile holds.
--
-- A key is null where its id is unknown.
{# NumPy turns whole numbers into floats, so 7.0 is the id 7. A cast would make 7 of 6.5 too. #}
{% macro as_id(column, id_type) -%}
{% if id_type.text == "VARCHAR" %}
cast({{ column }} as varchar)
{%- else %}
case
    when try_cast({{ column }} as double) = try_cast({{ column }} as {{ id_type }})
        then try_cast({{ column }} as {{ id_type }})
end
{%- endif %}
{%- endmacro %}
with held as (
    select user_key, item_key from {{ profiles }}
    where scenario = {{ scenario }}
),

asked as (
    select * from {{ aliases }}
    where user_key in (select user_key from held)
),

given as (
    select
        *,
        {{ as_id("user_id", user_type) }} as typed_user_id,
        {{ as_id("item_id", item_type) }} as typed_item_id
    from {{ result }}
),

keyed as (
    select
        {{ scenario }} as scenario,
        asked.user_key,
        items.item_key,
        try_cast(given.score as double) as score,
        given.user_id,
        given.item_id,
        given.score as given_score
    from given
    left join asked on given.typed_user_id = asked.user_id
    left join {{ items }} as items on given.typed_item_id = items.item_id
)

select keyed.*
from keyed
anti join held on keyed.user_key = held.user_key and keyed.item_key = held.item_key
