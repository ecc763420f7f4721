-- One row per user: the number of ratings, and the signals that describe the profile.
select
    user_key,
    count(*) as ratings,
    {% for trait in traits %}
    sum({{ trait }}) / count(*) as {{ trait }},
    {% endfor %}
    ln(count(*)) as length
from {{ rating_traits }}
group by user_key
