-- One row per user and trait: its mean over the user's ratings, and the squares around that mean.
{% for trait in traits %}
select
    user_key,
    {{ loop.index }} as trait_key,
    {{ loop.index <= choice_traits }} as is_choice,
    count(*) as ratings,
    sum({{ trait }}) / count(*) as mean,
    sum(cast({{ trait }} as bigint) * {{ trait }}) - pow(sum({{ trait }}), 2) / count(*) as squares
from {{ rating_traits }}
group by user_key
having count(*) >= {{ fewest_ratings }}
{{ "union all" if not loop.last else "" }}
{% endfor %}
