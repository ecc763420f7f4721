-- One row per user: the number of ratings, and the signals that describe the profile.
{% from "defending/detection/evidence.sql" import duration_of %}
select
    user_key,
    count(*) as ratings,
    {% for trait in traits %}
    sum({{ trait }}) / count(*) as {{ trait }},
    {% endfor %}
    {% if has_times %}
    -- Not when the user rated: real users of one season look alike and like the same few items.
    {{ duration_of("rated_at") }} as duration,
    {% endif %}
    ln(count(*)) as length
from {{ rating_traits }}
group by user_key
