-- One row per user and one per item, with the weight of its ratings that each factor explains.
--
-- One iteration of EM. The probabilities are the earlier masses, normalized; each rating's weight
-- is shared out by Pr(z | u, i), and one scan adds the shares up by user and by item.
{% from "macros/segments.sql" import exact_sum, per_segment %}
with user_masses as (
    select users.scenario, masses.*
    from {{ masses }} as masses
    inner join {{ users }} as users on masses.user_number = users.user_number
),

item_masses as (
    select items.scenario, masses.*
    from {{ masses }} as masses
    inner join {{ items }} as items on masses.item_number = items.item_number
),

grand_totals as (
    select scenario, {{ exact_sum(per_segment("mass_#", segments, " +")) }} as total
    from user_masses
    group by scenario
),

factor_totals as (
    select scenario, {{ per_segment(exact_sum("mass_#") ~ " as total_#", segments) }}
    from item_masses
    group by scenario
),

-- Pr(i | z)
item_probabilities as (
    select item_number, {{ per_segment("mass_# / total_# as probability_#", segments) }}
    from item_masses
    inner join factor_totals on item_masses.scenario = factor_totals.scenario
),

-- A user's mass over the grand total is Pr(z) Pr(u | z).
user_totals as (
    select user_masses.*, grand_totals.total
    from user_masses
    inner join grand_totals on user_masses.scenario = grand_totals.scenario
),

joint as (
    select
        weights.user_number,
        weights.item_number,
        weights.weight,
        users.total,
        {{ per_segment("users.mass_# * items.probability_# as joint_#", segments) }}
    from {{ weights }} as weights
    inner join user_totals as users on weights.user_number = users.user_number
    inner join item_probabilities as items on weights.item_number = items.item_number
),

expected as (
    select *, {{ per_segment("joint_#", segments, " +") }} as joint_sum
    from joint
),

-- Rounding up keeps every probability above zero.
shares as (
    select
        user_number,
        item_number,
        weight,
        round(weight * ln(joint_sum / total)) as log_likelihood,
        {{ per_segment("ceil(joint_# * (weight / joint_sum)) as share_#", segments) }}
    from expected
)

select
    user_number,
    item_number,
    sum(weight) as weight,
    sum(log_likelihood) as log_likelihood,
    {{ per_segment("sum(share_#) as mass_#", segments) }}
from shares
group by grouping sets ((user_number), (item_number))
