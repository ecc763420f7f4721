-- One row per model and place in a tested list.
{% if ranks %}
select {{ model }} as model, scenario, user_key, rank, item_key from {{ ranks }}
{% else %}
select '' as model, 0 as scenario, 0 as user_key, 0 as rank, 0 as item_key
where false
{% endif %}
