-- One row per rating value, or range of values: its share of the real and of the fake ratings.
with counts as (
    select
        ratings.rating,
        count(*) filter (where not labels.is_fake) as real_ratings,
        count(*) filter (where labels.is_fake) as fake_ratings
    from {{ ratings }} as ratings
    inner join {{ labels }} as labels on ratings.user_id = labels.user_id
    group by ratings.rating
),

banded as (
    select *, ntile({{ most_rows }}) over (order by rating) as band from counts
)

select
    min(rating) as lowest,
    max(rating) as highest,
    sum(real_ratings) / sum(sum(real_ratings)) over () as real_share,
    sum(fake_ratings) / sum(sum(fake_ratings)) over () as fake_share
from banded
group by band
order by band
