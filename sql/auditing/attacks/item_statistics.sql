-- One row per item that the attacker sees rated: how often and how well, in the scale's points.
--
-- `acclaim` is high for an item that many like, and low for one that many dislike. Every
-- purchase is a like.
with sums as (
    select
        item_key,
        count(*) as ratings,
        sum(points) as total,
        sum(cast(points as hugeint) * points) as squares
    from {{ training }}
    group by item_key
),

overall as (
    select sum(ratings) as ratings, sum(total) as total, sum(squares) as squares from sums
)

select
    sums.item_key,
    sums.ratings,
    sums.total / sums.ratings as item_mean,
    sqrt(sums.ratings * sums.squares - sums.total * sums.total) / sums.ratings as item_deviation,
    overall.total / overall.ratings as global_mean,
    sqrt(overall.ratings * overall.squares - overall.total * overall.total)
    / overall.ratings as global_deviation,
    {% if is_purchases %}
    cast(sums.ratings as double) as acclaim
    {% else %}
    (sums.total * overall.ratings - overall.total * sums.ratings) / overall.ratings as acclaim
    {% endif %}
from sums
cross join overall
