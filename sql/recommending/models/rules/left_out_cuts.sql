-- One row per rating: without it, the profile's ratings of more points than the cut are likes.
{% from "macros/tokens.sql" import like_cut %}
with rests as (
    select
        scenario,
        user_key,
        item_key,
        sum(points) over profile - points as total,
        count(*) over profile - 1 as ratings
    from {{ profiles }}
    window profile as (partition by scenario, user_key)
)

select
    scenario,
    user_key,
    item_key,
    {{ like_cut("total", "ratings") }} {{ "- 1" if is_baskets else "" }} as cut
from rests
where ratings > 0
