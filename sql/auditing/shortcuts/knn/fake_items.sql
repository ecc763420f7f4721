-- One row per scenario and item that fakes rate. `uplift` is the most that the deviations of those
-- who become neighbors can add up to.
select
    scenario,
    item_key,
    count(*) as raters,
    max(deviation) as top_deviation,
    least(sum(greatest(deviation, 0)), {{ size }} * greatest(max(deviation), 0)) as uplift
from {{ fake_raters }}
group by scenario, item_key
