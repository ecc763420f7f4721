-- One row per user: their taste group, how generously they rate, and how many items they rated.
{% from "macros/random.sql" import integer_below, normal, uniform %}
{% from "macros/shapes.sql" import rounded_by_chance, stretch %}
{% set spread = stretch(normal(seed, "stretch", ["user_id"]), length_skew) %}
select
    cast(user_id as integer) as user_id,
    1 + {{ integer_below(groups, seed, "taste group", ["user_id"]) }} as taste_group,
    round(0.35 * {{ normal(seed, "generosity", ["user_id"]) }}, 3) as generosity,
    least({{ items }}, {{ least_length }} + {{ rounded_by_chance(
        spread ~ " * " ~ mean_extra, uniform(seed, "round length", ["user_id"])
    ) }}) as ratings
from range(1, {{ users }} + 1) as users (user_id)
