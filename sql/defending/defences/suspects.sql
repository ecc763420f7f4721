-- One row per scenario and user in a group that attacks an item.
{% if attackers is none %}
select scenario, user_key from {{ ratings }} where false
{% else %}
select {{ scenario }} as scenario, user_key from {{ attackers }}
{% endif %}
