-- One row per held-out rating that the model has a score for.
{% if scores %}
select scenario, user_key, item_key, score, leaning from {{ scores }}
{% else %}
select
    0 as scenario,
    0 as user_key,
    0 as item_key,
    cast(0 as double) as score,
    cast(0 as double) as leaning
where false
{% endif %}
