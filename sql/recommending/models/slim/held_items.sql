-- One row per item of a profile, and one for item 0, through which it gets the base weights.
select scenario, user_key, item_key from {{ profiles }}
where item_key != 0
union all
select scenario, user_key, 0 as item_key from {{ profiles }}
group by scenario, user_key
{% if is_left_out %}
-- Without its only item, there is no profile to score.
having count(*) > 1
{% endif %}
