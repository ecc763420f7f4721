-- One row per profile: its ratings of more points than the cut are likes.
{% from "macros/tokens.sql" import like_cut %}
select
    scenario,
    user_key,
    {{ "min(points) - 1" if is_baskets else like_cut("sum(points)", "count(*)") }} as cut
from {{ profiles }}
group by scenario, user_key
