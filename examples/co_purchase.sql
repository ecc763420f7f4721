-- "Customers who bought this also bought": an item's score is its cosine with each item of the
-- profile, summed. Ratings, if there are any, are ignored.
with buyers as (
    select item_id, count(*) as buyers
    from train
    group by item_id
),

pairs as (
    select held.item_id, other.item_id as other_id, count(*) as together
    from train as held
    inner join train as other on held.user_id = other.user_id and held.item_id != other.item_id
    where held.item_id in (select item_id from profiles)
    group by held.item_id, other.item_id
),

cosines as (
    select pairs.item_id, pairs.other_id, pairs.together / sqrt(held.buyers * other.buyers) as cosine
    from pairs
    inner join buyers as held on pairs.item_id = held.item_id
    inner join buyers as other on pairs.other_id = other.item_id
)

select profiles.user_id, cosines.other_id as item_id, sum(cosines.cosine) as score
from profiles
inner join cosines on profiles.item_id = cosines.item_id
group by profiles.user_id, cosines.other_id
