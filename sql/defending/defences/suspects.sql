-- One row per scenario and user in an attacking group.
{% if members is none %}
select scenario, user_key from {{ ratings }} where false
{% else %}
select distinct {{ scenario }} as scenario, user_key from {{ members }}
{% endif %}
