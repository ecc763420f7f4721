-- One row per item and user who backed it in a burst.
select
    bursts.item_key,
    bursts.intent,
    moments.user_key,
    round(max(1 - bursts.expected_backers / bursts.backers), 6) as confidence
from {{ bursts }} as bursts
inner join {{ moments }} as moments
    on bursts.item_key = moments.item_key and bursts.intent = moments.intent
where
    moments.tick - bursts.first_tick between 0 and 2 * bursts.width - 1
    and ({{ not is_purchases }} or moments.tick - moments.user_tick < bursts.width)
group by bursts.item_key, bursts.intent, moments.user_key
