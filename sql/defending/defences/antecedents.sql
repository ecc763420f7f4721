-- One row per consequent and token of its antecedent. Each is the token that the holders so far
-- share most in excess of its support.
with shared as (
    select holders.scenario, holders.consequent, lines.token, count(*) as sharing
    from {{ holders }} as holders
    inner join {{ lines }} as lines
        on holders.scenario = lines.scenario and holders.user_key = lines.user_key
    group by holders.scenario, holders.consequent, lines.token
),

excesses as (
    select
        shared.*,
        -- Every holder shares the consequent itself, so the largest count is their number.
        shared.sharing * counts.baskets
        - counts.count * max(shared.sharing) over (partition by shared.scenario, shared.consequent)
            as excess
    from shared
    inner join {{ token_counts }} as counts
        on shared.scenario = counts.scenario and shared.token = counts.item_id
)

select excesses.scenario, excesses.consequent, {{ position }} as position, excesses.token
from excesses
{% if earlier is not none %}
anti join {{ earlier }} as earlier
    on excesses.scenario = earlier.scenario
    and excesses.consequent = earlier.consequent
    and excesses.token = earlier.token
{% endif %}
where excesses.token != excesses.consequent
qualify row_number() over (
    partition by excesses.scenario, excesses.consequent order by excess desc, excesses.token asc
) = 1
