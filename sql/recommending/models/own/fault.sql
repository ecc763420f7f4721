-- The first thing that is wrong with what the user's own recommender returned, if anything is.
with faults as (
    select
        case
            when user_key is null then 'user'
            when item_key is null then 'item'
            else 'score'
        end as fault,
        user_id,
        item_id,
        coalesce(cast(given_score as varchar), 'NaN') as score
    from {{ rows }} as returned
    -- NaN is above infinity. Minus infinity is the usual way to rule an item out.
    where
        user_key is null
        or item_key is null
        or coalesce(returned.score >= cast('inf' as double), true)
    union all
    select
        'repeat' as fault,
        any_value(user_id) as user_id,
        any_value(item_id) as item_id,
        null as score
    from {{ rows }}
    group by user_key, item_key
    having count(*) > 1
)

select * from faults
order by fault = 'repeat' asc, fault desc, user_id asc, item_id asc
limit 1
