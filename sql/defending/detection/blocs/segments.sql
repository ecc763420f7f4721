-- One row per target worth a closer look: its segment, the popular items that its fans share.
--
-- A taste fades from item to item. A template ends: past its segment, the fans are like anyone.
with ranked as (
    select
        *,
        row_number() over (
            partition by target_key, is_in_segment order by surprise desc, item_key asc
        ) as place
    from {{ companions }}
),

segments as (
    select
        target_key,
        count(*) filter (where is_in_segment) as segment_items,
        round(avg(case when is_in_segment then surprise end), 3) as strength,
        round(
            sum(case when not is_in_segment and place <= {{ tail_items }} then surprise else 0 end)
            / {{ tail_items }},
            3
        ) as tail
    from ranked
    group by target_key
)

select *
from segments
where
    -- One that takes in nearly all the popular items has no end to show.
    segment_items between {{ fewest_items }} and {{ most_items }}
    and strength - {{ least_drop }} * tail >= {{ least_evidence }}
order by strength * segment_items desc, target_key asc
limit {{ most_leads }}
