-- One row per fold and user, with the mean of the user's points outside the fold.
{% from "macros/pearson.sql" import pair_number %}
select
    {{ pair_number("scenario", "user_key", stride) }} as profile_number,
    sum(points) / count(*) as mean_points
from {{ training }}
group by scenario, user_key
