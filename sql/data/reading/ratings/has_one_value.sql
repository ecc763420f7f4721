-- Whether the ratings, or the first of them, all have one value.
{% from "macros/cell_values.sql" import rating_in %}
with ratings as (
    select {{ rating_in(rating, not_rated) }} as rating
    from {{ rows }}
    {% if most %}
    limit {{ most }}
    {% endif %}
)

select coalesce(min(rating) = max(rating), {{ most is not none }}) as has_one_value from ratings
