-- One row per deletion that a round makes.
--
-- The best deletions line up, and each rule pays only as many as it needs. A deletion is made
-- if it is still paid nearly all that it is owed. The first in line always is, so rounds move on.
{% from "hiding/cover/macros.sql" import chance, scores, total, whole %}
with open_rules as (
    select
        whole_itemset as itemset,
        planned_need as need,
        greatest({{ whole("price") }}, 1) as price
    from {{ prices }}
    where planned_need > 0
),

{{ scores(prices, effects) }},

dues as (
    select effects.deletion, sum(open_rules.price) as owed
    from {{ effects }} as effects
    inner join open_rules on effects.itemset = open_rules.itemset
    group by effects.deletion
),

useful as (
    select scores.deletion, scores.score, dues.owed, deletions.lot
    from scores
    inner join dues on scores.deletion = dues.deletion
    inner join {{ deletions }} as deletions on scores.deletion = deletions.deletion
),

outlook as (
    select
        greatest({{ total(whole(chance("score", tuning))) }}, (select max(need) from open_rules))
            as to_go
    from useful
),

lined_up as (
    select
        useful.deletion,
        cast(row_number() over (order by useful.score desc, useful.lot asc, useful.deletion asc)
            as integer) as place,
        useful.owed
        * ({{ tuning.least_pay }} - {{ tuning.pay_per_haste * deleted }} / outlook.to_go)
            as least_pay
    from useful
    cross join outlook
    qualify place <= {{ tuning.least_batch + tuning.batch_per_haste * deleted }}
        + {{ tuning.batch_share }} * outlook.to_go
),

claims as (
    -- A basket leaves an itemset once, however many of its items go. So its last item stays.
    select effects.itemset, min(lined_up.place) as place
    from {{ effects }} as effects
    inner join lined_up on effects.deletion = lined_up.deletion
    semi join open_rules on effects.itemset = open_rules.itemset
    group by effects.itemset, effects.basket
),

queues as (
    select itemset, list_sort(list(place)) as places from claims
    group by itemset
),

payments as (
    select open_rules.price, unnest(queues.places[:open_rules.need]) as place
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
