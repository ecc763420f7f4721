-- One row per deletion that a round makes.
--
-- The best deletions line up, and each rule pays only as many as it needs. A deletion is made
-- if it is still paid nearly all that it is owed. The first in line always is, so rounds move on.
{% from "hiding/cover/macros.sql" import chance, scores, total, whole %}
{% from "macros/random.sql" import uniform %}
with open_rules as (
    select whole_itemset as itemset, planned_need as need, {{ whole("price") }} as price
    from {{ prices }}
    where planned_need > 0
),

{{ scores(prices, effects, itemset_count, due="if(planned_need > 0, " ~ whole("price") ~ ", 0)") }},

useful as (
    select *, {{ uniform(seed, "place", ["deletion"]) }} as lot from scores
    where owed > 0
),

outlook as (
    select
        greatest({{ total(whole(chance("score", tuning))) }}, (select max(need) from open_rules))
            as deletions_left
    from useful
),

ties as (
    select score, count(*) as deletions from useful
    group by score
),

-- Where many deletions are to go, equal ones are spread along the line, so that a round takes a
-- share of them and not all or none. The draw also keeps the edits from bunching by id.
spread as (
    select
        useful.deletion,
        useful.owed,
        useful.lot,
        outlook.deletions_left,
        useful.score + {{ tuning.temperature }} * ln(useful.lot / (1 - useful.lot))
        * (1 - 1 / sqrt(least(
            ties.deletions, ceil(outlook.deletions_left / {{ tuning.deletions_per_tie }})
        ))) as merit
    from useful
    inner join ties on useful.score = ties.score
    cross join outlook
),

lined_up as (
    select
        deletion,
        cast(row_number() over (order by merit desc, lot asc, deletion asc) as integer) as place,
        owed * ({{ tuning.least_pay }} - {{ tuning.pay_per_progress * deleted }} / deletions_left)
            as least_pay
    from spread
    qualify place <= {{ tuning.least_batch + tuning.batch_per_progress * deleted }}
        + {{ tuning.batch_share }} * deletions_left
),

open_itemsets as (select distinct itemset from open_rules),

claims as (
    -- A basket leaves an itemset once, however many of its items go. So its last item stays.
    select effects.itemset, min(lined_up.place) as place
    from {{ effects }} as effects
    inner join lined_up on effects.deletion = lined_up.deletion
    inner join open_itemsets on effects.itemset = open_itemsets.itemset
    group by effects.itemset, effects.basket
),

-- Otherwise DuckDB would sort a queue once for each of its rules.
queues as materialized (
    select itemset, list_sort(list(place)) as places from claims
    group by itemset
),

payments as (
    select open_rules.price, unnest(queues.places[1:open_rules.need]) as place
    from queues
    inner join open_rules on queues.itemset = open_rules.itemset
),

pay as (
    select place, sum(price) as paid from payments
    group by place
)

select lined_up.deletion
from lined_up
inner join pay on lined_up.place = pay.place
where pay.paid >= lined_up.least_pay
