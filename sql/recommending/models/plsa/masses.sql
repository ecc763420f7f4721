-- One row per user and one per item, with the weight of its ratings that each factor explains.
--
-- One iteration of EM. A user's mass is in proportion to Pr(z) Pr(u | z), and an item's share of a
-- factor's mass is Pr(i | z). Each rating's weight is shared out by Pr(z | u, i), and one scan adds
-- the shares up by user and by item.
{% from "macros/segments.sql" import per_segment %}
with factor_totals as (
    select scenario, {{ per_segment("sum(mass_#) as total_#", segments) }}
    from {{ masses }}
    where item_number is not null
    group by scenario
),

-- Otherwise DuckDB would divide after the join, once for each rating.
item_probabilities as materialized (
    select masses.item_number, {{ per_segment("mass_# / total_# as probability_#", segments) }}
    from {{ masses }} as masses
    inner join factor_totals on masses.scenario = factor_totals.scenario
    where masses.item_number is not null
),

joint as (
    select
        users.scenario,
        weights.user_number,
        weights.item_number,
        weights.weight,
        {{ per_segment("users.mass_# * items.probability_# as joint_#", segments) }}
    from {{ weights }} as weights
    inner join {{ masses }} as users on weights.user_number = users.user_number
    inner join item_probabilities as items on weights.item_number = items.item_number
),

scaled as (
    select *, weight / ({{ per_segment("joint_#", segments, " +") }}) as to_share
    from joint
),

shares as (
    select
        scenario,
        user_number,
        item_number,
        weight,
        round(weight * ln(weight / to_share)) as weighted_log_joint,
        -- Rounding up keeps every probability above zero.
        {{ per_segment("ceil(joint_# * to_share) as share_#", segments) }}
    from scaled
)

select
    min(scenario) as scenario,
    user_number,
    item_number,
    sum(weight) as weight,
    sum(weighted_log_joint) as weighted_log_joint,
    {{ per_segment("sum(share_#) as mass_#", segments) }}
from shares
group by grouping sets ((user_number), (item_number))
