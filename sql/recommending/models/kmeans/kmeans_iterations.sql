-- One row per iteration of k-means: the mean cosine between a user and their centroid, which never
-- falls, and how many users changed segment.
{% from "macros/segments.sql" import exact_sum %}
select
    scenario,
    {{ iteration }} as iteration,
    round({{ exact_sum("cosine * 1e15") }} / 1e15 / count(*), 6) as mean_cosine,
    count(*) filter (where has_moved) as moved_users
from {{ assignment }}
group by scenario
