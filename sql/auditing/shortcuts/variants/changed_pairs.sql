-- One row per scenario and two items that share a basket, of which either has changed.
with real_holders as (
    select changed.scenario, changed.item_key, lines.user_key
    from {{ real_lines }} as lines
    inner join {{ changed }} as changed on lines.item_key = changed.item_key
),

fake_holders as (
    select changed.scenario, changed.item_key, lines.user_key
    from {{ fake_lines }} as lines
    inner join {{ changed }} as changed
        on lines.scenario = changed.scenario and lines.item_key = changed.item_key
),

listed as (
    select holders.scenario, holders.item_key, others.item_key as other_key, others.weight
    from {{ real_lines }} as others
    inner join real_holders as holders on others.user_key = holders.user_key
    union all
    select holders.scenario, holders.item_key, others.item_key as other_key, others.weight
    from {{ fake_lines }} as others
    inner join fake_holders as holders
        on others.scenario = holders.scenario and others.user_key = holders.user_key
),

counts as (
    select scenario, item_key, other_key, cast(sum(weight) as integer) as count
    from listed
    group by scenario, item_key, other_key
)

select * from counts
union all
select counts.scenario, counts.other_key as item_key, counts.item_key as other_key, counts.count
from counts
anti join {{ changed }} as changed
    on counts.scenario = changed.scenario and counts.other_key = changed.item_key
