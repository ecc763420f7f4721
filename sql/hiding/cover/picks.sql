-- One row per deletion that a round makes.
--
-- The best deletions line up, and each rule pays only as many as it needs. A deletion is made
-- if it is still paid nearly in full. The first in line always is, so each round moves on.
{% from "hiding/cover/macros.sql" import chance, scores, total, whole %}
with open_rules as (
    select rule, whole_itemset, planned_need as need, greatest({{ whole("price") }}, 1) as price
    from {{ prices }}
    where planned_need > 0
),

{{ scores(prices, effects) }},

useful as (
    select scores.deletion, scores.score, deletions.lot
    from scores
    inner join {{ deletions }} as deletions on scores.deletion = deletions.deletion
    where scores.deletion in (
        select effects.deletion
        from {{ effects }} as effects
        semi join open_rules on effects.itemset = open_rules.whole_itemset
    )
),

outlook as (
    select
        greatest({{ total(whole(chance("score", tuning))) }}, (select max(need) from open_rules))
            as deletions_left
    from useful
),

batch as (
    select
        {{ tuning.least_batch }}
        + {{ tuning.batch_share }} * deletions_left
        + {{ tuning.batch_per_haste * deleted }} as size,
        {{ tuning.least_pay }} - {{ tuning.pay_per_haste * deleted }} / deletions_left as least_pay
    from outlook
),

lined_up as (
    select deletion, row_number() over (order by score desc, lot asc, deletion asc) as place
    from useful
    qualify place <= (select size from batch)
),

claims as (
    select
        lined_up.deletion,
        lined_up.place,
        open_rules.rule,
        open_rules.need,
        open_rules.price,
        -- A basket leaves a rule once, however many of its items go. So its last item stays.
        lined_up.place = min(lined_up.place) over (partition by open_rules.rule, effects.basket)
            as is_first
    from {{ effects }} as effects
    inner join lined_up on effects.deletion = lined_up.deletion
    inner join open_rules on effects.itemset = open_rules.whole_itemset
),

payments as (
    select
        deletion,
        price,
        is_first
        and sum(cast(is_first as integer)) over (partition by rule order by place) <= need
            as is_paid
    from claims
)

select deletion from payments
group by deletion
having sum(price) filter (where is_paid) >= (select least_pay from batch) * sum(price)
