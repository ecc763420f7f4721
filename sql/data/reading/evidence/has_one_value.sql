{% from "macros/cell_values.sql" import rating_in %}
with ratings as (
    select {{ rating_in(rating, not_rated) }} as rating from {{ rows }}
)

select coalesce(min(rating) = max(rating), false) as has_one_value from ratings
