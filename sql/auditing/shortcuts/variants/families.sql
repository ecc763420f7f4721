-- One row per scenario, with its parent, and the number that its item keys are added to.
--
-- The parent has the family's least rated target, in whose place other targets change least.
select
    batch.*,
    first_value(batch.scenario) over (
        partition by batch.family order by coalesce(known.ratings, 0), batch.scenario
    ) as parent,
    cast((row_number() over (order by batch.scenario) - 1) * {{ span }} as integer) as first_number
from {{ batch }} as batch
left join {{ item_statistics }} as known on batch.target_key = known.item_key
