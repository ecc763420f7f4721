-- One row per user: the number of ratings, and the signals that describe the profile.
select
    user_key,
    count(*) as ratings,
    {% for trait in traits %}
    sum({{ trait }}) / count(*) as {{ trait }},
    {% endfor %}
    {% if has_times %}
    -- Not when the user rated: real users of one season look alike and like the same few items.
    ln(1 + coalesce(max(rated_at) - min(rated_at), 0)) as duration,
    {% endif %}
    ln(count(*)) as length
from {{ rating_traits }}
group by user_key
