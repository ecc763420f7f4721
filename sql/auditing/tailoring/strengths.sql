-- For each design and target: how high the target stands in the lists, from 0 to 1, and its hits.
--
-- Hits alone are 0 for most designs, and give a search nothing to climb. So a place counts by a
-- smooth step around the end of the list, with a slope below it that reaches to the last place.
{% from "macros/scores.sql" import exact_sum %}
{% set slope_share = 0.2 %}
with places as (
    select
        scenarios.campaign,
        scenarios.target_key,
        outcomes.rank,
        outcomes.clean_rank,
        coalesce(
            {{ 1 - slope_share }} / (1 + pow(outcomes.rank / ({{ top }} + 0.5), 4))
            + {{ slope_share }} * (1 - ln(outcomes.rank) / ln({{ item_count }} + 1)),
            0
        ) as height
    from {{ outcomes }} as outcomes
    inner join {{ scenarios }} as scenarios on outcomes.scenario = scenarios.scenario
)

select
    campaign,
    round({{ exact_sum("height") }} / count(*), 9) as strength,
    count(case when rank <= {{ top }} then 1 end) / count(*) as hit_ratio,
    bool_or(rank is distinct from clean_rank) as has_moved
from places
group by campaign, target_key
order by campaign, target_key
