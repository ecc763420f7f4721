-- One row per deletion of a pass, but for those that later ones made needless.
--
-- Each hidden rule has room to take back so many deletions and stay below its bar. Taking one back
-- never lowers a bar, so the rules can share out their room all at once.
{% from "hiding/macros.sql" import bar %}
with picks as (
    {% for picks in rounds %}
    select deletion from {{ picks }}
    {{ "union all" if not loop.last else "" }}
    {% endfor %}
),

made as (
    select effects.* from {{ effects }} as effects
    inner join picks on effects.deletion = picks.deletion
),

falls as (
    select itemset, count(distinct basket) as fall from made
    group by itemset
),

rooms as (
    select
        rules.whole_itemset as itemset,
        min({{ bar(
            "(rules.antecedent_count - coalesce(left_side.fall, 0))",
            "(rules.consequent_count - coalesce(right_side.fall, 0))",
            guarded
        ) }} - 1 - rules.count + whole.fall) as room
    from {{ standings }} as rules
    inner join falls as whole on rules.whole_itemset = whole.itemset
    left join falls as left_side on rules.left_itemset = left_side.itemset
    left join falls as right_side on rules.right_itemset = right_side.itemset
    where rules.is_sensitive
    group by rules.whole_itemset
),

all_claims as (
    select made.deletion, made.basket, made.itemset, rooms.room
    from made
    inner join rooms on made.itemset = rooms.itemset
),

indispensable as (
    select min(deletion) as deletion from all_claims
    where room <= 0
    group by basket, itemset
    having count(*) = 1
),

-- An itemset stays out of a basket while one of its deletions there does, so the others are free.
settled as (
    select all_claims.basket, all_claims.itemset
    from all_claims
    semi join indispensable on all_claims.deletion = indispensable.deletion
),

claims as (
    select all_claims.*
    from all_claims
    anti join settled on all_claims.basket = settled.basket and all_claims.itemset = settled.itemset
),

without_room as (
    select deletion from claims
    where room <= 0
),

crowded_out as (
    select unnest(list_sort(list(claims.deletion))[claims.room + 1:]) as deletion
    from claims
    anti join without_room on claims.deletion = without_room.deletion
    group by claims.itemset, claims.room
    having count(*) > claims.room
),

needed as (
    select deletion from indispensable
    union all
    select deletion from without_room
    union all
    select deletion from crowded_out
)

select deletions.basket_id, deletions.item_id
from {{ deletions }} as deletions
semi join needed on deletions.deletion = needed.deletion
