-- One row per scenario, probe and item that fakes could change, and that could outrank the target.
--
-- Fakes never lower an item's sum of weights. So it scores no more than its real neighbors'
-- positive votes, and its fakes' at the weight of the closest fake, over the clean sum. Where
-- `has_room`, every fake who rated it can be a neighbor, with no real one put out. Then only
-- the deviations above the target's can make up what the clean score lacks.
{% from "macros/pearson.sql" import weight_in %}
{# Far above what the rounding of votes and scores can amount to. #}
{% set margin = 0.0001 * (scale.highest - scale.lowest) / scale.unit %}
with reached as (
    select
        scored.scenario,
        scored.probe_key,
        scored.target_key,
        scored.score - means.mean_rating - {{ margin }} as needed,
        max({{ weight_in("fakes.closeness") }}) as closest
    from {{ similar_fakes }} as fakes
    inner join {{ scored }} as scored
        on fakes.group_key = scored.group_key and fakes.probe_key = scored.probe_key
    inner join {{ batch }} as batch on scored.scenario = batch.scenario
    inner join {{ means }} as means on scored.probe_key = means.probe_key
    where scored.score is not null and fakes.fake_key <= batch.last_key
    group by all
),

-- No weight passes the bar of an item that the probe has rated.
bars as (
    select user_key as probe_key, item_key, bar, room, weights, deviation, uplift
    from {{ tallies }}
    where user_key in (select probe_key from {{ scored }})
    union all
    select
        user_key as probe_key,
        item_key,
        cast(1e13 as bigint) as bar,
        0 as room,
        0 as weights,
        0 as deviation,
        0 as uplift
    from {{ probes }}
    where user_key in (select probe_key from {{ scored }})
)

select
    reached.scenario,
    reached.probe_key,
    items.item_key,
    bars.bar,
    items.raters <= coalesce(bars.room, {{ size }}) as has_room
from {{ fake_items }} as items
inner join reached on items.scenario = reached.scenario
left join bars on reached.probe_key = bars.probe_key and items.item_key = bars.item_key
where
    items.item_key != reached.target_key
    and (bars.bar is null or reached.closest > bars.bar)
    {% if has_only_positive_weights %}
    and reached.closest * items.uplift
    >= (reached.needed - coalesce(bars.uplift, 0))
    * (coalesce(bars.weights, 0) + {{ shrinkage }} * 1e12)
    and (
        not has_room
        or greatest(items.top_deviation - reached.needed, 0) * reached.closest * items.raters
        > (reached.needed - coalesce(bars.deviation, 0))
        * (coalesce(bars.weights, 0) + {{ shrinkage }} * 1e12)
    )
    {% endif %}
