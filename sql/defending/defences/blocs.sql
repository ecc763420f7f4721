-- One row per consequent that a bloc backs: a rule whose confidence falls off a cliff when any one
-- token of its antecedent is missing. The rule is the first `length` tokens of the antecedent.
{% from "defending/detection/evidence.sql" import surprise %}
with patterns as (
    select scenario, consequent, held, count(*) as users
    from {{ holdings }}
    group by scenario, consequent, held
),

-- A token's bit, and the bits of the whole antecedent at each length.
near_misses as (
    select
        longest.scenario,
        longest.consequent,
        longest.position as length,
        (2 << longest.position) - 2 as whole,
        1 << missing.position as missing_bit
    from {{ antecedents }} as longest
    inner join {{ antecedents }} as missing
        on longest.scenario = missing.scenario and longest.consequent = missing.consequent
    where longest.position >= greatest(missing.position, 2)
),

counted as (
    select
        misses.scenario,
        misses.consequent,
        misses.length,
        sum(case when held & whole = whole then users else 0 end) as holders,
        sum(case when held & whole = whole then users * (held & 1) else 0 end) as backers,
        sum(case when held & whole = whole - missing_bit then users else 0 end) as near_holders,
        sum(case when held & whole = whole - missing_bit then users * (held & 1) else 0 end)
            as near_backers
    from near_misses as misses
    inner join patterns
        on misses.scenario = patterns.scenario and misses.consequent = patterns.consequent
    group by misses.scenario, misses.consequent, misses.length, misses.missing_bit
),

rules as (
    select
        counted.scenario,
        counted.consequent,
        counted.length,
        counted.holders,
        counted.backers,
        -- Near misses may be few, so four more vote as the users outside the rule do.
        max(
            (near_backers + 4 * (counts.count - backers + 0.5) / (counts.baskets - holders + 1))
            / (near_holders + 4)
        ) as near_confidence
    from counted
    inner join {{ token_counts }} as counts
        on counted.scenario = counts.scenario and counted.consequent = counts.item_id
    group by counted.scenario, counted.consequent, counted.length, counted.holders, counted.backers
),

weighed as (
    select
        *,
        (backers + 0.5) / (holders - backers + 0.5) * (1 - near_confidence) / near_confidence
            as odds_ratio,
        {{ surprise("backers", "holders", "near_confidence") }} as evidence
    from rules
)

select *
from weighed
where
    evidence >= {{ least_evidence }}
    and odds_ratio
    >= case when length = 2 then {{ least_odds_ratio_of_a_pair }} else {{ least_odds_ratio }} end
qualify row_number() over (partition by scenario, consequent order by evidence desc, length asc) = 1
