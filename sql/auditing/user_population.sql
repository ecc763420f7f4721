-- One row per user who may be drawn as a test user.
--
-- Only the number of ratings counts, so what a test user says never changes who is drawn.
select user_key as key, count(*) as ratings, 0 as level
from {{ ratings }}
{% if among %}
where user_key in (select user_key from {{ among }})
{% endif %}
group by user_key
