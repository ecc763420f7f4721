-- One row per fold and user, with the mean of the user's ratings outside the fold.
select scenario, user_key, sum(points) / count(*) / {{ unit }} as mean_rating
from {{ known }}
group by scenario, user_key
