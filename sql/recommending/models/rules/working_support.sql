-- A count at which the first scenario has rules for a like, and whether they are surely few.
{% from "macros/tokens.sql" import is_like %}
with tokens as (
    select *, row_number() over (order by count desc, item_id asc) as place
    from {{ item_counts }}
    where scenario = (select min(scenario) from {{ item_counts }})
),

common_lines as (
    select lines.basket_id, lines.item_id
    from {{ lines }} as lines
    inner join tokens on lines.scenario = tokens.scenario and lines.item_id = tokens.item_id
    where tokens.place <= {{ tokens_tried }}
),

pairs as (
    select
        count(*) as count,
        {{ is_like("one.item_id") }} or {{ is_like("other.item_id") }} as has_like
    from common_lines as one
    inner join common_lines as other
        on one.basket_id = other.basket_id and one.item_id < other.item_id
    group by one.item_id, other.item_id
),

levels as (
    select count, sum(count(*)) over (order by count desc) as frequent_pairs
    from pairs
    group by count
),

chosen as (
    select
        coalesce(
            (select max(count) from pairs where has_like),
            (select max(count) from tokens where {{ is_like("item_id") }})
        ) as highest,
        (select min(count) from levels where count > 1 and frequent_pairs <= {{ pairs_wanted }})
            as ample
),

working as (
    select case when ample < highest then ample else highest end as count from chosen
)

select
    working.count,
    (select max(baskets) from tokens) as baskets,
    (select count(*) from pairs where pairs.count >= working.count) <= {{ pairs_wanted }}
    and (select count(*) from tokens where tokens.count >= working.count) <= {{ tokens_tried }}
        as is_bounded
from working
