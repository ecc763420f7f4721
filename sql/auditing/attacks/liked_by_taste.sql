-- One row per taste and item that it likes. A taste is that of a random real user's neighbors.
--
-- Deviations and similarities are whole numbers, so that their sums are exact in any order.
{% from "macros/random.sql" import random_order %}
with deviations as materialized (
    select
        user_key,
        item_key,
        cast(round(
            100 * (points - sum(points) over own / count(*) over own)
            / {{ [scale.highest - scale.lowest, 1] | max }}
        ) as bigint) as deviation
    from {{ training }}
    window own as (partition by user_key)
),

users as (
    select user_key, sqrt(sum(deviation * deviation)) as norm
    from deviations
    group by user_key
    having sum(deviation * deviation) > 0
),

donors as (
    select
        user_key,
        row_number() over (order by {{ random_order(seed, "taste", ["user_key"]) }}, user_key) - 1
            as taste
    from users
    qualify taste < {{ tastes }}
),

products as (
    select donors.taste, other.user_key, sum(own.deviation * other.deviation) as product
    from donors
    inner join deviations as own on donors.user_key = own.user_key
    inner join deviations as other on own.item_key = other.item_key
    group by donors.taste, other.user_key
),

neighbors as (
    select
        products.taste,
        products.user_key,
        cast(round(products.product / users.norm) as bigint) as similarity
    from products
    inner join users on products.user_key = users.user_key
    where products.product > 0
    qualify
        row_number() over (
            partition by products.taste order by similarity desc, products.user_key asc
        ) <= {{ neighbors }}
)

select neighbors.taste, deviations.item_key
from neighbors
inner join deviations on neighbors.user_key = deviations.user_key
group by neighbors.taste, deviations.item_key
having sum(neighbors.similarity * deviations.deviation) > 0
